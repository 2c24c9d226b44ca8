/* Which of a foot's contacts make a sound, and what sound.
 *
 * A foot that bounces, skims or slides touches and leaves the ground without a step. So a lift-off
 * is told only once it has proved real, with the time at which it began. A landing is told at once.
 */
#ifndef SPI_ANALYSIS_FOOTFALLS_H
#define SPI_ANALYSIS_FOOTFALLS_H

#include "core/analysis/contact.h"
#include "sixphase.h"

/* Zeroed, the foot is up. Its units are those of soles.h. */
typedef struct spi_footfalls {
    float since;   /* seconds since the last footfall */
    float peak;    /* its greatest clearance since it left the ground */
    float dragged; /* seconds for which it has gone against a gait without rising */
    bool down;     /* as the game was last told */
    bool told;     /* until then, the game has been told nothing */
} spi_footfalls;

/* What all feet share in one step. */
typedef struct spi_stride {
    const spi_soles *soles;
    const spi_ground *ground;
    const spi_support *support; /* as the last step left it */
    float rate;                 /* the clip's seconds in one of the game's */
} spi_stride;

/* Returns whether a footfall is due. */
bool spi_footfalls_step(spi_footfalls *falls, const spi_contact *contact, float clearance,
                        spi_sole sole, const spi_stride *stride);

/* Gives its `down`, `kind` and `strength`. A landing was made by this point. */
sp_footfall spi_footfalls_tell(spi_footfalls *falls, const spi_contact *contact, uint32_t point,
                               const spi_stride *stride);

/* After every foot's step. `fall` is the component's downward speed. */
void spi_support_step(spi_support *support, bool supported, const spi_soles *soles, float fall);

#endif
