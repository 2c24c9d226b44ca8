/* A character's windows, run as a world runs them but as the game speaks: for its hits and the
 * forecasts of pinned strikes, and to open them again in another world. It reads no stages, so an
 * explicit action that has settled stays for its 5 seconds. */
#ifndef SPI_SDK_TIMELINE_H
#define SPI_SDK_TIMELINE_H

#include "client/sdk/event_queue.h"
#include "client/sdk/lessons.h"
#include "core/model/windows.h"
#include "core/world/command.h"

/* What the timelines of one client share. It must not move once it is initialized. */
typedef struct spi_timeline_host {
    spi_window_store store;
    spi_lessons lessons;
    spi_event_queue events; /* that they have told, and that wait to be polled */
    spi_sink sink;          /* into that */
} spi_timeline_host;

typedef struct spi_timeline {
    spi_windows windows;
    spi_windows ended; /* since the last analysis, with hits that the next may show to have come */
    spi_timeline_host *host;
    spi_forecaster forecaster;
    double analyzed_at;
    double latest; /* the time of the last snapshot, which in a preview may still wait */
    bool preview;
    bool has_pose;   /* of that snapshot, in `next` */
    uint8_t waiting; /* boundaries in the world's queue */
    bool teleported; /* since the last analysis */
    /* Read only while there are hits to tell. With no room for them, it tells none. */
    spi_pose last;
    spi_pose next;
} spi_timeline;

void spi_timeline_host_init(spi_timeline_host *host, const spi_allocator *allocator);

/* Its timelines must have been freed. */
void spi_timeline_host_free(spi_timeline_host *host);

/* For one that is zeroed but for its poses. Returns false when memory runs out. What it is given
 * must outlive it. */
bool spi_timeline_init(spi_timeline *timeline, const spi_profile *profile, uint64_t character,
                       bool preview, spi_timeline_host *host);
void spi_timeline_free(spi_timeline *timeline);

/* Makes room for whatever following the command may keep or tell, so that this cannot fail.
 * Fails with SP_OVER_LIMIT or SP_NO_MEMORY. */
sp_status spi_timeline_prepare(spi_timeline *timeline, const spi_command *command,
                               spi_error *error);

/* What a command cuts short is withdrawn and closed at once. What a boundary starts, or gives a new
 * rate, waits for the next analysis, which has the time. One that a world's limits refuse is
 * ignored. */
void spi_timeline_follow(spi_timeline *timeline, const spi_command *command);

/* The world says that a region's cycle settled at this time, while those in `cycling` go on. */
void spi_timeline_settled(spi_timeline *timeline, spi_region_set region, spi_region_set cycling,
                          double time);

/* The start that opens one of its windows again, as that will stand in a snapshot of this time. It
 * borrows its context. Returns false for a window that no longer matters. */
bool spi_timeline_resume(const spi_window *window, const spi_contexts *contexts,
                         const spi_profile *profile, double time, spi_boundary_spec *start);

#endif
