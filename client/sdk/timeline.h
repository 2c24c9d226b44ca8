/* A character's windows, run as a world runs them but as the game speaks: for the forecasts of
 * pinned strikes, and to open them again in another world. It knows nothing of poses, so an
 * explicit action that has settled goes on foretelling for its 5 seconds. */
#ifndef SPI_SDK_TIMELINE_H
#define SPI_SDK_TIMELINE_H

#include "client/sdk/event_queue.h"
#include "core/model/windows.h"
#include "core/world/command.h"

typedef struct spi_timeline {
    spi_windows windows;
    spi_window_store *store;
    spi_sink sink; /* whose user is the queue of forecasts */
    spi_forecaster forecaster;
    double analyzed_at;
    double latest; /* the time of the last snapshot, which in a preview may still wait */
    bool preview;
    uint32_t boundaries; /* since the last analysis */
} spi_timeline;

/* Returns false when memory runs out. What it is given must outlive it, and it must not move. */
bool spi_timeline_init(spi_timeline *timeline, const spi_profile *profile, uint64_t character,
                       bool preview, spi_window_store *store, spi_event_queue *forecasts);
void spi_timeline_free(spi_timeline *timeline);

/* Makes room for whatever following the command may keep or foretell, so that this cannot fail.
 * Fails with SP_OVER_LIMIT or SP_NO_MEMORY. */
sp_status spi_timeline_prepare(spi_timeline *timeline, const spi_command *command,
                               spi_error *error);

/* What a command cuts short is withdrawn at once. What a boundary starts, or gives a new rate,
 * waits for the next analysis, which has the time. One that a world's limits refuse is ignored. */
void spi_timeline_follow(spi_timeline *timeline, const spi_command *command);

/* The world says that a region's cycle settled at this time, while those in `cycling` go on. */
void spi_timeline_settled(spi_timeline *timeline, spi_region_set region, spi_region_set cycling,
                          double time);

/* The start that opens one of its windows again, as that will stand in a snapshot of this time. It
 * borrows its context. Returns false for a window that no longer matters. */
bool spi_timeline_resume(const spi_timeline *timeline, const spi_window *window, double time,
                         spi_boundary_spec *start);

#endif
