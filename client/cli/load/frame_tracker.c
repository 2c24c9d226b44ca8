#include "client/cli/load/frame_tracker.h"

#include <assert.h>
#include <math.h>

static double due(const spi_frame_tracker *tracker, uint64_t frame) {
    return tracker->first_due + (double)frame * tracker->period;
}

static bool is_full(const spi_frame_tracker *tracker) {
    return tracker->frames_sent - tracker->frames_answered == tracker->window;
}

double spi_frame_tracker_next_send(const spi_frame_tracker *tracker) {
    return is_full(tracker) ? INFINITY
                            : fmax(due(tracker, tracker->frames_sent), tracker->unblocked_at);
}

void spi_frame_tracker_send(spi_frame_tracker *tracker, uint32_t ticks) {
    assert(ticks > 0 && !is_full(tracker));
    tracker->unanswered[tracker->frames_sent++ % SPI_FRAME_TRACKER_MAX_WINDOW] = ticks;
    tracker->ticks_sent += ticks;
    tracker->ticks_a_frame = ticks;
}

void spi_frame_tracker_answer(spi_frame_tracker *tracker, double now, spi_histogram *latency) {
    assert(tracker->ticks_answered < tracker->ticks_sent);
    spi_histogram_add(latency, now - due(tracker, tracker->frames_answered));
    tracker->ticks_answered++;
    if (--tracker->unanswered[tracker->frames_answered % SPI_FRAME_TRACKER_MAX_WINDOW] == 0) {
        if (is_full(tracker)) {
            tracker->unblocked_at = now;
        }
        tracker->frames_answered++;
    }
}

static uint32_t likely_ticks(const spi_frame_tracker *tracker) {
    return tracker->ticks_a_frame ? tracker->ticks_a_frame : 1;
}

uint64_t spi_frame_tracker_lost(const spi_frame_tracker *tracker, uint64_t frames) {
    assert(frames >= tracker->frames_sent);
    return tracker->ticks_sent - tracker->ticks_answered +
           (frames - tracker->frames_sent) * likely_ticks(tracker);
}

void spi_frame_tracker_give_up(spi_frame_tracker *tracker, uint64_t frames, double now,
                               spi_histogram *latency) {
    while (tracker->frames_answered < frames) {
        if (tracker->frames_answered == tracker->frames_sent) {
            spi_frame_tracker_send(tracker, likely_ticks(tracker));
        }
        spi_frame_tracker_answer(tracker, now, latency);
    }
}
