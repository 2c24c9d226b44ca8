/* What a world makes of the plays of one action: when it believes them, and what it then knows.
 *
 * A strike is only the fastest stroke that was seen, so a feint's wind-up would pass for one, and
 * so would the recovery of a play that is joined late. Nothing is foretold until some play was
 * ended or held a hit, or three have come to rest. */
#ifndef SPI_ANALYSIS_LESSON_H
#define SPI_ANALYSIS_LESSON_H

#include "core/analysis/learned_actions.h"
#include "core/model/event.h"

/* All that one play has to say. */
typedef struct spi_showing {
    spi_seen_play strokes;
    spi_trace trace;     /* with no samples if it was not traced; `cut_short` is not set */
    spi_stretch covered; /* from its first pose to its last */
    bool ended;          /* it played to the action's end, and was in sight all the way */
    bool after_rest;     /* it has been learned from before, up to where it came to rest */
    spi_moment now;
} spi_showing;

/* Whether a play that begins at this time is to be studied. Of a crowd's plays of an action that is
 * well known, a few a second tell as much as all. */
bool spi_lesson_wants_play(spi_learned_action *action, double time);

/* Whether a play that begins so many seconds in has missed a part. `action` may be NULL. */
bool spi_lesson_is_joined_late(const spi_learned_action *action, float position);

void spi_lesson_study(spi_learned_action *action, const spi_showing *showing);

/* Gives the sink the lesson, if that has changed since it last took it. */
void spi_lesson_tell(spi_learned_action *action, const spi_sink *sink, uint64_t character);

/* For an action that is new to this world: takes over what another has learned. */
void spi_lesson_inherit(spi_learned_action *action, const spi_lesson *lesson);

/* It borrows from the action, until that learns more. */
spi_lesson spi_lesson_of(const spi_learned_action *action);

#endif
