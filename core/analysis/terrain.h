/* What the component's rise and fall say: whether the body is in the air, and whether its animation
 * climbs with it. Lengths are body heights in component space, and seconds are the game's. */
#ifndef SPI_ANALYSIS_TERRAIN_H
#define SPI_ANALYSIS_TERRAIN_H

#include "core/analysis/soles.h"
#include "sixphase.h"

/* Zeroed, it is level ground. */
typedef struct spi_terrain {
    float climb;    /* the component's upward speed in the last step */
    float lost;     /* metres a second that it has lost of that, in a row of steps, as if falling */
    spi_flat grade; /* the rise of its recent travel, for each length along x and y */
    float agreement; /* above 0, feet that push back follow that grade, as in a clip for stairs */
    uint8_t falling; /* steps in that row */
    bool airborne;
    bool uneven; /* something above would change in a level step */
} spi_terrain;

/* The component's motion in one step. */
typedef struct spi_travel {
    spi_flat flat;
    float rise;
    float seconds;
} spi_travel;

static inline bool spi_terrain_is_level(const spi_terrain *terrain, const spi_travel *travel) {
    return travel->rise == 0 && !terrain->uneven;
}

/* For a step that is not level. `height` is the body's, in metres. */
void spi_terrain_follow(spi_terrain *terrain, const spi_travel *travel, float height);

/* Then, for each bank: its points have moved by so much, with z up. */
void spi_terrain_compare(spi_terrain *terrain, const spi_travel *travel, spi_lanes3 moved);

/* The grade over which the feet's heights are measured. A clip for level ground has none. */
static inline spi_flat spi_terrain_slope(const spi_terrain *terrain) {
    return terrain->agreement > 0 ? terrain->grade : (spi_flat){0};
}

#endif
