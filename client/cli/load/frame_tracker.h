/* One connection's account of its frames: when each is due, and which of its ticks are answered.
 * The SDK sends a large frame as several ticks, all of which were due with the frame. Times are
 * seconds on the caller's clock. */
#ifndef SPI_CLI_FRAME_TRACKER_H
#define SPI_CLI_FRAME_TRACKER_H

#include <stdbool.h>
#include <stdint.h>

#include "client/cli/load/histogram.h"

enum {
    SPI_FRAME_TRACKER_MAX_WINDOW = 256
};

/* Set the first three fields and zero the rest. */
typedef struct spi_frame_tracker {
    double first_due;
    double period;
    uint32_t window; /* frames that may be unanswered at once; from 1 to the maximum */

    uint64_t frames_sent;
    uint64_t frames_answered;
    uint64_t ticks_sent;
    uint64_t ticks_answered;
    uint32_t ticks_a_frame; /* in the last one sent */
    double unblocked_at;    /* when a full window last got room */
    /* ticks of each frame in the window, as a ring */
    uint32_t unanswered[SPI_FRAME_TRACKER_MAX_WINDOW];
} spi_frame_tracker;

/* When to send the next frame: when it is due, or later if the server kept the window full, or
 * INFINITY while it does. To send after that is the sender's own fault. */
double spi_frame_tracker_next_send(const spi_frame_tracker *tracker);

/* The next frame has left, as one tick or more. */
void spi_frame_tracker_send(spi_frame_tracker *tracker, uint32_t ticks);

/* The oldest unanswered tick has its reply. Adds the time since it was due to `latency`. */
void spi_frame_tracker_answer(spi_frame_tracker *tracker, double now, spi_histogram *latency);

/* The ticks of the first `frames` frames that have no answer. A frame that was never sent counts as
 * many as the last that was, or as one. */
uint64_t spi_frame_tracker_lost(const spi_frame_tracker *tracker, uint64_t frames);

/* Adds to `latency` how long each of those has waited by `now`, so that a stall which never ended
 * shows too. The tracker is left as if they had been answered. */
void spi_frame_tracker_give_up(spi_frame_tracker *tracker, uint64_t frames, double now,
                               spi_histogram *latency);

#endif
