/* What the plays of one action have taught: its strokes, and from those its strikes. */
#ifndef SPI_ANALYSIS_LEARNED_STROKES_H
#define SPI_ANALYSIS_LEARNED_STROKES_H

#include "base/buffer.h"
#include "core/model/hit_list.h"
#include "core/model/profile.h"

/* A stroke of one play, in seconds of the action. Its start or end is NaN if the play missed it. */
typedef struct spi_seen_stroke {
    float start;
    float peak;
    float end;
    float strength;
    uint8_t region;
} spi_seen_stroke;

/* What one play showed of some regions. It says nothing of what lies outside its stretch. */
typedef struct spi_seen_play {
    spi_region_set regions;
    float from;
    float to;
    const spi_seen_stroke *strokes; /* at most SPI_MAX_STRIKES a region; of others too */
    size_t stroke_count;
} spi_seen_play;

/* Seconds of an action. It is empty unless `to` is the later. */
typedef struct spi_stretch {
    float from;
    float to;
} spi_stretch;

/* Set the buffer's allocator, and zero the rest. */
typedef struct spi_learned_strokes {
    spi_buffer items;
    spi_stretch known[SPI_MAX_REGIONS]; /* of each region, the longest that plays have covered */
} spi_learned_strokes;

/* If memory runs out, it learns less. */
void spi_learn_strokes(spi_learned_strokes *strokes, const spi_seen_play *play);

/* For one that has no strokes yet: takes another world's strikes as those of a first play. */
void spi_learn_strikes(spi_learned_strokes *strokes, const spi_strike *strikes, size_t count);

/* Fills `strikes`, which has room for SPI_MAX_STRIKES a region, in the action's order. Returns how
 * many there are. `hits` may be NULL. */
size_t spi_learned_strikes(const spi_learned_strokes *strokes, const spi_hit_list *hits,
                           spi_strike *strikes);

#endif
