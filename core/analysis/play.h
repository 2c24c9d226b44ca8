/* One play of an action: the strikes that it was told to expect, and the strokes that it makes.
 * A world lends plays to its sessions and takes them back, so that a steady frame allocates none.
 */
#ifndef SPI_ANALYSIS_PLAY_H
#define SPI_ANALYSIS_PLAY_H

#include "core/analysis/learned_strokes.h"
#include "core/analysis/stages.h"
#include "core/analysis/tracing.h"

enum {
    SPI_PLAY_CLOCKS = 8
};

typedef struct spi_play {
    struct spi_play *next_spare;

    /* The action's clock at its last changes of rate, newest first. A stage is known some time
     * after it happened, and a hit-stop comes just then. */
    spi_clock clocks[SPI_PLAY_CLOCKS];
    uint32_t clock_count;
    bool learns;
    bool counted;
    bool joined_late;
    bool out_of_sight; /* since a gap in the poses */

    /* For its trace, in seconds of the action. */
    float began_at;
    float blend_in;
    float blend_out_start;
    spi_tracing *tracing; /* NULL unless it is traced */

    /* A copy, so that they keep their numbers while other plays teach the world. */
    spi_buffer strikes;

    double from_time;  /* when the blend-in is over */
    double until_time; /* when the blend-out began */
    spi_buffer strokes;
    float from; /* the stretch that it teaches begins here; NaN until it is known */
    spi_region_set awaiting_end; /* their last stroke has peaked, and not yet braked */
    uint32_t region_room;
    float stroke_starts[]; /* of the stroke that each region is in, or NaN */
} spi_play;

/* A play of so many regions at the start of its clock, from the list of spares if that has one; or
 * NULL. A spare that is too small is replaced, so in time all fit the world's largest profile. */
spi_play *spi_play_borrow(spi_play **spares, const spi_allocator *allocator, uint32_t region_count,
                          spi_clock start, float blend_in);
void spi_play_give_back(spi_play **spares, spi_play *play);
void spi_play_free_spares(spi_play **spares);

void spi_play_change_rate(spi_play *play, spi_clock clock);

/* Seconds into the action at a time of the game that is not long ago. */
float spi_play_position_at(const spi_play *play, double time);

/* What follows time `now` is the blend's. */
void spi_play_blend_out(spi_play *play, double now);

/* Forgets its strokes, which have been learned from, and notes those from time `now` on. */
void spi_play_begin_again(spi_play *play, double now);

/* Nothing after time `now` is noted, and nothing that was still to be reported is missed. */
void spi_play_lose_sight(spi_play *play, double now, float rate);

/* Notes the stages that a region entered. Their speeds are `gain` times their strengths at rate 1.
 */
void spi_play_note(spi_play *play, uint32_t region, const spi_marks *marks, float gain);

/* What the play has shown of these regions by time `now`. It borrows the play's strokes. */
spi_seen_play spi_play_seen(const spi_play *play, spi_region_set regions, double now);

#endif
