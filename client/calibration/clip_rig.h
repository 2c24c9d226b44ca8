/* The character that a set's clips share, as a profile: its size, axes, regions and feet. */
#ifndef SPI_CALIBRATION_CLIP_RIG_H
#define SPI_CALIBRATION_CLIP_RIG_H

#include "client/calibration/limbs.h"
#include "client/clips/motion/performance.h"
#include "core/model/profile_spec.h"

/* It points into itself and into the set, so it is never copied and the set outlives it. */
typedef struct spi_clip_rig {
    sp_profile profile;   /* with explicit regions and feet, and no locomotion settings */
    spi_body_hints hints; /* for opening any of the clips as this character */
    bool named;           /* the bones' names told the rig; else their motion did */

    spi_humanoid humanoid;
    sp_point torso;
    sp_point points[SPI_MAX_LIMBS][2];
    sp_region regions[SPI_MAX_REGIONS];
    sp_foot feet[SPI_MAX_FEET];
} spi_clip_rig;

/* Every clip has a say, so that one in which the character lies or crawls does not mislead. */
bool spi_clip_rig_find(spi_clip_rig *rig, const spi_clip_set *set, spi_error *error);

/* The first bone of that name in any case, which is the one that the core takes; or -1. */
int spi_clip_rig_bone(const spi_skeleton *skeleton, const char *name);

#endif
