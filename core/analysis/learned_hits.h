/* What the plays of one action have taught of its hits. */
#ifndef SPI_ANALYSIS_LEARNED_HITS_H
#define SPI_ANALYSIS_LEARNED_HITS_H

#include "core/analysis/learned_strokes.h"
#include "core/hits/find_hits.h"
#include "core/model/hit_list.h"

/* Seconds by which the plays of one animation differ in length, as their frames fall. */
#define SPI_SAME_LENGTH 0.15f

/* A point in a world's life. */
typedef struct spi_moment {
    uint64_t tick;
    double time; /* on a character's clock */
} spi_moment;

/* Zeroed, it knows nothing. */
typedef struct spi_learned_hits {
    spi_hit_list *list;    /* held; NULL while they are unknown */
    spi_hit_list *earlier; /* held; the one before */
    spi_moment since;      /* when the one became the other */
    spi_stretch seen;      /* of the play that showed them */
    float confidence;
    uint8_t whole_plays; /* that were traced since the hits were last put in doubt; at most 2 */
} spi_learned_hits;

/* Whether no more plays need be traced. One whole play is not enough: it may have been an odd one.
 */
static inline bool spi_learned_hits_are_settled(const spi_learned_hits *hits) {
    return hits->whole_plays >= 2;
}

void spi_learned_hits_free(spi_learned_hits *hits);

/* Those for a play that asks at this moment, or NULL. The SDK hears of new ones only in the reply,
 * so that both tell the same hits, they do not count in the frame that taught them. */
spi_hit_list *spi_learned_hits_at(const spi_learned_hits *hits, spi_moment now);

/* Takes these for the action's hits. Returns whether they differ from those that it had. If memory
 * runs out, it keeps the old ones. */
bool spi_learned_hits_set(spi_learned_hits *hits, const spi_hit *items, uint32_t count,
                          spi_moment now, const spi_allocator *allocator);

/* Learns from a trace that has samples, if that can show more than is known. Returns as above. */
bool spi_learn_hits(spi_learned_hits *hits, const spi_trace *trace, spi_moment now,
                    const spi_allocator *allocator);

/* A play has covered this stretch. If that goes beyond what was seen, the next is traced. */
void spi_learned_hits_note_play(spi_learned_hits *hits, spi_stretch covered);

/* The animation has changed: the next play is traced, and believed. */
void spi_learned_hits_doubt(spi_learned_hits *hits);

#endif
