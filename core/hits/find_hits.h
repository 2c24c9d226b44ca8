/* Which parts of an action's motion are hits. `sixphase calibrate` asks it of a clip, and a world
 * of a play that it has traced. The same trace gives the same bits on every platform. */
#ifndef SPI_HITS_FIND_HITS_H
#define SPI_HITS_FIND_HITS_H

#include "core/model/profile.h"

/* Where an action's regions were, at any rate of 10 to some hundreds of samples a second. It
 * borrows all that it points to, and every number in it is finite. */
typedef struct spi_trace {
    const spi_profile *profile;
    const char *name;       /* of the clip, or the play's context */
    spi_region_set regions; /* that the action moves; the others may be playing something else */
    size_t count;
    const float *times; /* seconds into the action, rising */
    /* For each sample, a point for each of the profile's regions, in component space and at scale
     * 1. One with no points has the component's travel since the first sample. */
    const float (*points)[3];
    float blend_in_end;    /* before this, the motion is partly that of a blend */
    float blend_out_start; /* and so it is after this */
    bool joined_late;      /* the action began before the first sample */
    /* It goes on after the last. A stroke that still gathers speed is then no hit, but one that is
     * past its peak can be: games cut a swing short as soon as it lands. */
    bool cut_short;
} spi_trace;

typedef struct spi_verdict {
    spi_hit hits[SP_MAX_HITS]; /* in order; they close after they open, and that is not before 0 */
    uint32_t count;            /* 0: it is no attack */
    float confidence;          /* from 0 to 1, in all of that */
} spi_verdict;

/* Returns false when memory runs out. It keeps none. */
bool spi_find_hits(const spi_trace *trace, const spi_allocator *allocator, spi_verdict *verdict);

#endif
