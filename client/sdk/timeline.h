/* A character's windows, run as the server runs them but as the game speaks: for the forecasts of
 * pinned strikes, and to open them again on another server. It knows nothing of the stream or of
 * poses, so an explicit action that has settled goes on foretelling for its 5 seconds. */
#ifndef SPI_SDK_TIMELINE_H
#define SPI_SDK_TIMELINE_H

#include "client/sdk/tidings.h"
#include "core/model/boundary.h"

/* One character's open windows. A character that has no signals has none: every function
 * below takes NULL, and then does nothing. */
typedef struct spi_timeline spi_timeline;

/* Gives NULL for a profile without signals, and fails only when memory runs out. `profile` and
 * `tidings`, to which the forecasts go, must outlive it. */
bool spi_timeline_create(spi_profile *profile, uint64_t character, bool preview,
                         spi_tidings *tidings, spi_timeline **timeline);
void spi_timeline_destroy(spi_timeline *timeline);

/* Makes room for whatever the next of the calls below may keep or yield, so that it cannot fail:
 * the second for spi_timeline_boundary, the first for any other. Each fails with SP_OVER_LIMIT or
 * SP_NO_MEMORY. */
sp_status spi_timeline_prepare(spi_timeline *timeline, spi_error *error);
sp_status spi_timeline_prepare_boundary(spi_timeline *timeline, const spi_boundary_spec *boundary,
                                        spi_error *error);

/* What a boundary cuts short is withdrawn at once. What it starts, or gives a new rate, waits for
 * the next analysis, which has the time. One that the server's limits refuse is ignored. */
void spi_timeline_boundary(spi_timeline *timeline, const spi_boundary_spec *boundary,
                           spi_region_set regions);

void spi_timeline_snapshot(spi_timeline *timeline, double time);
void spi_timeline_advance(spi_timeline *timeline, double time);

/* Withdraws every strike to come, closes the windows, and lets time go back. */
void spi_timeline_reset(spi_timeline *timeline);

/* The server says that a region's cycle settled at this time, while those in `cycling` go on. */
void spi_timeline_settled(spi_timeline *timeline, spi_region_set region, spi_region_set cycling,
                          double time);

/* What opens a window again. It borrows its context until the timeline next changes. */
typedef struct spi_resumption {
    spi_boundary_spec start; /* its play_rate is 0 if it is paused */
    spi_region_set regions;
    bool blends_out;
} spi_resumption;

size_t spi_timeline_count(const spi_timeline *timeline);

/* One of those windows, oldest first, as it will stand in a snapshot of this time. Returns false
 * for one that no longer matters. */
bool spi_timeline_resume(const spi_timeline *timeline, size_t index, double time,
                         spi_resumption *resumption);

#endif
