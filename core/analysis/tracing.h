/* Writes down where a play's regions were, so that its hits can be found. That takes kilobytes, so
 * a world traces only a few plays at once, and only of actions whose hits it is not sure of. */
#ifndef SPI_ANALYSIS_TRACING_H
#define SPI_ANALYSIS_TRACING_H

#include "base/buffer.h"
#include "core/hits/find_hits.h"
#include "core/model/contexts.h"
#include "core/model/pose.h"

/* Seconds of an action. What is longer is an idle or a cutscene. */
#define SPI_LONGEST_TRACE 10.0f

typedef struct spi_tracing {
    spi_vec travel;
    struct spi_tracing *next;
    struct spi_tracing **holder; /* which is set to NULL if it is taken away */
    const spi_profile *profile;
    spi_context context;
    double fed_at; /* on the game's clock */
    spi_buffer times;
    spi_buffer points;
} spi_tracing;

/* Zeroed, it has none. */
typedef struct spi_tracings {
    spi_tracing *lent;
    spi_tracing *spares;
    uint32_t spare_count;
} spi_tracings;

/* Sets `*holder` to an empty one, unless enough plays are traced already or memory runs out. */
void spi_tracings_lend(spi_tracings *tracings, spi_tracing **holder, const spi_profile *profile,
                       spi_context context, double now, const spi_allocator *allocator);

/* Does nothing for NULL. */
void spi_tracings_take_back(spi_tracings *tracings, spi_tracing *tracing);

/* For when no more plays are likely to be traced soon. */
void spi_tracings_free_spares(spi_tracings *tracings);

/* Adds a pose so many seconds into the action, which the component has reached by `travel` in the
 * world's axes. Of one that only repeats the last, the travel alone counts. Returns false if it can
 * take no more. */
bool spi_tracing_add(spi_tracing *tracing, float position, const spi_pose *pose, spi_vec travel,
                     bool repeats);

/* Its profile and samples, which it borrows. The caller fills in the rest. */
spi_trace spi_tracing_trace(const spi_tracing *tracing);

/* Whether the region that went farthest is back near where it began, as at an action's end. */
bool spi_trace_comes_back(const spi_trace *trace);

#endif
