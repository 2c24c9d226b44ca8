/* The points of a character that a comparison of slides follows: those of its feet in their order,
 * and then the hip and the knee of each foot that has them. */
#ifndef SPI_CLI_LEGS_H
#define SPI_CLI_LEGS_H

#include "client/clips/motion/geometry.h"
#include "client/clips/motion/performance.h"
#include "core/model/profile.h"

enum {
    SPI_MAX_SOLE_POINTS = SPI_MAX_FEET * SPI_MAX_POINTS,
    SPI_MAX_LEG_POINTS = SPI_MAX_SOLE_POINTS + 2 * SPI_MAX_FEET,
};

typedef struct spi_legs {
    const spi_profile *profile; /* borrowed */
    size_t point_count;
    int bones[SPI_MAX_LEG_POINTS]; /* in the skeleton */
    vec3s offsets[SPI_MAX_LEG_POINTS];
    bool jointed[SPI_MAX_FEET]; /* the profile names its hip and knee, and the skeleton has them */
} spi_legs;

/* The skeleton has the profile's required bones. */
spi_legs spi_legs_find(const spi_profile *profile, const spi_skeleton *skeleton);

/* Where a point is, in component space. */
vec3s spi_legs_locate(const spi_legs *legs, size_t point, const spi_performance *performance,
                      double time);

/* Opens a character whose required bones are these points, their offsets applied. Hips and knees
 * count only if it plants its feet. `settings` gives a name, flags, and all about rates. */
sp_status spi_legs_open(const spi_legs *legs, sp_client *client, uint64_t character,
                        const sp_profile *settings);

#endif
