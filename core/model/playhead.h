/* How far an action has played. */
#ifndef SPI_MODEL_PLAYHEAD_H
#define SPI_MODEL_PLAYHEAD_H

#include <math.h>

#include "core/model/action.h"
#include "core/model/watermark.h"

typedef struct spi_playhead {
    double time;       /* on the game's clock, at which it stood where it does */
    double played_to;  /* seconds into the action, which run on through the laps of a loop */
    float rate;        /* 0 while it is paused */
    float started_at;  /* seconds into the action */
    float loop_length; /* 0 if it does not loop */
    bool fresh;        /* no analysis has followed its start, so its time is -INFINITY */
    uint8_t doubts;    /* snapshots since a leap that it has not followed yet */
    bool hold_open;
} spi_playhead;

/* Seconds on its own clock since it started. */
static inline double spi_playhead_played(const spi_playhead *head) {
    return head->played_to - head->started_at;
}

/* Where the lap began that has this point of the play. */
static inline double spi_playhead_lap_start(const spi_playhead *head, double played_to) {
    return head->loop_length > 0 ? floor(played_to / head->loop_length) * head->loop_length : 0;
}

/* Where that lap will end. */
static inline double spi_playhead_lap_end(const spi_playhead *head, double played_to) {
    return head->loop_length > 0 ? spi_playhead_lap_start(head, played_to) + head->loop_length
                                 : INFINITY;
}

/* Seconds into the action, or into its lap. */
static inline float spi_playhead_position(const spi_playhead *head) {
    return spi_narrow(spi_max(head->played_to - spi_playhead_lap_start(head, head->played_to), 0));
}

/* For one that is not fresh. */
static inline spi_clock spi_playhead_clock(const spi_playhead *head) {
    return (spi_clock){head->time, spi_playhead_position(head), head->rate};
}

/* Runs it to a time that is believed, which may be earlier than the last. */
static inline void spi_playhead_run_to(spi_playhead *head, double time) {
    double played = head->fresh ? 0 : (time - head->time) * head->rate;
    head->played_to = spi_max(head->played_to + played, head->started_at);
    head->time = time;
    head->fresh = false;
    head->doubts = 0;
}

#endif
