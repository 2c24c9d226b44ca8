/* The bones that the world needs, read from a Skeleton3D into component space. */
#ifndef SPI_GODOT_POSE_H
#define SPI_GODOT_POSE_H

#include "client/godot/extension/variant.h"
#include "sixphase.h"

typedef struct spi_gd_bone {
    int64_t index; /* in the skeleton */
    bool turns;    /* its rotation is needed too */
} spi_gd_bone;

/* A zeroed one can be freed. */
typedef struct spi_gd_pose {
    spi_gd_object skeleton;
    spi_gd_transform to_component; /* from the skeleton's space */
    spi_gd_transform to_skeleton;

    const char *const *names; /* the character's required bones */
    size_t count;
    spi_gd_bone *bones;
    spi_gd_vector *positions;
    spi_gd_turn *rotations;
} spi_gd_pose;

/* Set the skeleton, `to_component`, the names and their count first. */
bool spi_gd_pose_open(spi_gd_pose *pose, const sp_profile *profile, spi_error *error);

/* The place of a bone among the required ones, or -1. `name` may be NULL. */
int spi_gd_pose_find(const spi_gd_pose *pose, const char *name);

void spi_gd_pose_read(spi_gd_pose *pose);

/* The component in the world, as it is drawn. */
spi_gd_transform spi_gd_pose_component(const spi_gd_pose *pose);

void spi_gd_pose_free(spi_gd_pose *pose);

#endif
