/* The feet and other limbs of any body, from its skeleton and its bones' stats. It needs no names.
 */
#ifndef SPI_CALIBRATION_LIMBS_H
#define SPI_CALIBRATION_LIMBS_H

#include "client/calibration/bone_stats.h"
#include "core/model/limits.h"

enum {
    SPI_MAX_LIMBS = SPI_MAX_REGIONS - 2 /* beside the root and the torso */
};

/* Bones are indexes into the skeleton. */
typedef struct spi_limb {
    int bone;        /* that stands for it: an ankle, a hand, the end of a tail */
    int tip;         /* of a foot, the toe; it may be `bone` itself */
    float offset[3]; /* to the far end of a limb of one bone, in that bone's space; else 0 */
} spi_limb;

typedef struct spi_limbs {
    spi_limb limbs[SPI_MAX_LIMBS]; /* the feet in the skeleton's order, then the longest others */
    size_t count;
    size_t foot_count; /* 0 for a body that stands on nothing like legs */
} spi_limbs;

/* The feet of legs that have joints. */
spi_limbs spi_find_feet(const spi_skeleton *skeleton, const spi_bone_stats *stats);

/* Adds the ends of the chains that are no part of a limb in `found`. */
void spi_add_other_limbs(const spi_skeleton *skeleton, const spi_bone_stats *stats,
                         spi_limbs *found);

#endif
