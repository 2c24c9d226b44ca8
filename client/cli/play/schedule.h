/* When a setup's poses and boundaries are sent: once or several times over, on one clock. */
#ifndef SPI_CLI_SCHEDULE_H
#define SPI_CLI_SCHEDULE_H

#include "client/cli/play/clip_setup.h"

enum {
    SPI_MAX_PLAYS = 100
};

/* It borrows its texts from the setup. */
typedef struct spi_schedule {
    double first_time;
    double hertz;
    size_t ticks_per_play;
    size_t tick_count;
    spi_run_action actions[SPI_MAX_PLAYS]; /* in order of time, and not overlapping */
    size_t action_count;
    bool rehearsed; /* it is first played unseen, so that the world knows its actions */
} spi_schedule;

/* One tick. In the first play its two times are the same. */
typedef struct spi_moment {
    double time;
    double clip_time;
    bool rewound; /* the clip has just jumped back to its start */
} spi_moment;

/* Each of `repeats` plays is a montage that has the clip's name and times, or one lap of such a
 * montage if the clip loops. With 0 the clip plays once: as such a montage if the profile pins it,
 * and else with the setup's own actions, which are rehearsed. Fails if that takes too many ticks.
 */
bool spi_schedule_make(spi_schedule *schedule, const spi_clip_setup *setup, double hertz,
                       size_t repeats, spi_error *error);

spi_moment spi_schedule_moment(const spi_schedule *schedule, size_t tick);

#endif
