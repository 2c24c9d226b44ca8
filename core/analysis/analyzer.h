/* One character's analyzer: poses and boundaries in, events out. It reads no clock, and its
 * memory is fixed once it is open: what an action needs besides, its world lends it. */
#ifndef SPI_ANALYSIS_ANALYZER_H
#define SPI_ANALYSIS_ANALYZER_H

#include "core/analysis/boundary_queue.h"
#include "core/analysis/continuity.h"
#include "core/analysis/feet.h"
#include "core/analysis/learned_actions.h"
#include "core/analysis/play.h"
#include "core/analysis/track.h"
#include "core/model/hit_windows.h"

/* What the analyzers of one world share. */
typedef struct spi_analysis_host {
    spi_sink sink;
    spi_window_store store;
    spi_learned_actions learned;
    spi_boundary_room *spare_rooms;
    spi_play *spare_plays;
    spi_tracings tracings;
    uint64_t ticks; /* that have ended */
} spi_analysis_host;

/* Four regions. */
typedef struct spi_region_bank {
    spi_lanes gains; /* from units to body heights, times the sensitivity */
    spi_velocity_filter filters;
    spi_stages stages;
} spi_region_bank;

typedef struct spi_analyzer {
    spi_analysis_host *host;
    spi_profile *profile;
    uint64_t character;
    uint64_t responses; /* reported so far */
    spi_pose next;      /* the one that spi_analyzer_analyze will take */
    spi_pose last;      /* the one that it took; its time is SPI_NO_WATERMARK until then */
    spi_continuity continuity;
    spi_region_bank *banks;
    spi_track *tracks;
    spi_region_set cycling;  /* the regions in which a cycle runs */
    spi_region_set unseeded; /* those for which the next pose is only a baseline */
    spi_feet feet;
    spi_windows windows;
    spi_boundary_queue boundaries;
} spi_analyzer;

/* The most events that one analysis, and then the end of the session, can make. */
static inline size_t spi_analyzer_most_events(const spi_profile *profile) {
    size_t stages = 2 * SPI_MAX_MARKS + 2; /* of two readings, between two ends of a cycle */
    size_t forecasts = 3 * (size_t)SPI_MAX_STRIKES; /* withdrawn, foretold, and withdrawn again */
    /* Of a play that ends, and of one that is joined and then cut short. */
    size_t hits = SP_MAX_HITS * (size_t)(SPI_MOST_HIT_EVENTS + 1 + 2);
    return profile->region_count * (stages + forecasts + hits) + (size_t)3 * profile->foot_count;
}

/* Its analyzers must have been forgotten. */
void spi_analysis_host_free(spi_analysis_host *host);

static inline spi_forecaster spi_forecaster_of(const spi_analyzer *analyzer) {
    return (spi_forecaster){&analyzer->host->sink, &analyzer->host->store.contexts,
                            analyzer->profile, analyzer->character};
}

/* Takes the analyzer's arrays from `block`. Once that has zeroed memory, the analyzer is open.
 * It borrows the host and the profile. */
void spi_analyzer_lay_out(spi_analyzer *analyzer, spi_analysis_host *host, spi_profile *profile,
                          uint64_t character, spi_block *block);

/* Queues a checked boundary. It takes effect at the next analysis, or sooner if the queue fills.
 * Fails with SP_OVER_LIMIT or SP_NO_MEMORY. */
sp_status spi_analyzer_queue_boundary(spi_analyzer *analyzer, const spi_boundary_spec *boundary,
                                      spi_region_set regions, spi_error *error);

/* Applies the queued boundaries, then follows the motion to `next`, which is later than `last`
 * unless that had a wild time. Events come in the order of the regions, and then of the feet. */
void spi_analyzer_analyze(spi_analyzer *analyzer);

/* Drops boundaries, windows, measurements and the last pose without an event. Call it before the
 * memory goes. */
void spi_analyzer_forget(spi_analyzer *analyzer);

#endif
