/* An action as games and the wire have it, with its regions by name: its checks, and the way to an
 * spi_action and back. `profile` has explicit regions. */
#ifndef SPI_MODEL_ACTION_SPEC_H
#define SPI_MODEL_ACTION_SPEC_H

#include "base/error.h"
#include "core/model/action.h"
#include "core/model/profile_spec.h"

/* A lesson, unchecked. */
typedef struct spi_lesson_spec {
    const char *profile;
    sp_pinned_action action;
    uint32_t flags; /* SPI_LESSON_* */
} spi_lesson_spec;

enum {
    SPI_LESSON_PROVISIONAL = 1 << 0
};

/* Room for any action in either form. */
typedef struct spi_action_room {
    spi_strike strikes[SPI_MAX_ACTION_STRIKES];
    spi_hit hits[SP_MAX_HITS];
} spi_action_room;

typedef struct spi_action_spec_room {
    sp_strike strikes[SPI_MAX_ACTION_STRIKES];
    sp_hit hits[SP_MAX_HITS];
} spi_action_spec_room;

bool spi_action_spec_check(const sp_pinned_action *spec, const sp_profile *profile,
                           spi_error *error);

/* Each fills the arrays, which have room for the action's strikes and hits. What it returns borrows
 * those, the context, and the profile's names. The spec has been checked. */
spi_action spi_action_from_spec(const sp_pinned_action *spec, const sp_profile *profile,
                                spi_strike *strikes, spi_hit *hits);
sp_pinned_action spi_action_to_spec(const spi_action *action, const sp_profile *profile,
                                    sp_strike *strikes, sp_hit *hits);

/* The same for a lesson. The first checks it, and returns false if it does not fit the profile. */
bool spi_lesson_from_spec(const spi_lesson_spec *spec, const sp_profile *profile,
                          spi_action_room *room, spi_lesson *lesson, spi_error *error);
spi_lesson_spec spi_lesson_to_spec(const spi_lesson *lesson, const sp_profile *profile,
                                   spi_action_spec_room *room);

#endif
