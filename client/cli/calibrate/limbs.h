/* The feet and other limbs of any body, from its skeleton and its bones' stats. No name counts. */
#ifndef SPI_CLI_LIMBS_H
#define SPI_CLI_LIMBS_H

#include "client/cli/calibrate/bone_stats.h"
#include "core/model/limits.h"

enum {
    SPI_MAX_LIMBS = SPI_MAX_REGIONS - 2 /* beside the root and the torso */
};

/* Bones are indexes into the skeleton. */
typedef struct spi_limb {
    int bone; /* that stands for it: an ankle, a hand, the end of a tail */
    int tip;  /* of a foot, the toe; it may be `bone` itself */
} spi_limb;

typedef struct spi_limbs {
    spi_limb limbs[SPI_MAX_LIMBS]; /* the feet in the skeleton's order, then the longest others */
    size_t count;
    size_t foot_count; /* 0 for a body that stands on nothing like legs */
} spi_limbs;

spi_limbs spi_find_limbs(const spi_skeleton *skeleton, const spi_bone_stats *stats);

#endif
