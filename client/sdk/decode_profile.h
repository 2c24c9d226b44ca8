/* A serialized sixphase.v1.Profile as a spec, for the model to check. */
#ifndef SPI_SDK_DECODE_PROFILE_H
#define SPI_SDK_DECODE_PROFILE_H

#include <stdint.h>

#include "base/error.h"
#include "core/model/limits.h"
#include "core/model/profile_spec.h"

/* A spec with room for the largest arrays that it may have: too much for a fiber's stack. */
typedef struct spi_profile_parts {
    spi_profile_spec spec;
    const char *skeleton[SPI_MAX_BONES];
    spi_region_spec regions[SPI_MAX_REGIONS];
    spi_point_spec region_points[SPI_MAX_REGIONS][SPI_MAX_POINTS];
    float region_offsets[SPI_MAX_REGIONS][SPI_MAX_POINTS][3];
    spi_foot_spec feet[SPI_MAX_FEET];
    spi_point_spec foot_points[SPI_MAX_FEET][SPI_MAX_POINTS];
    float foot_offsets[SPI_MAX_FEET][SPI_MAX_POINTS][3];
    spi_stage stages[SPI_STAGE_SETTLE];
    spi_curve_key keys[3][SPI_MAX_CURVE_KEYS];
    spi_als_keys als_keys;
} spi_profile_parts;

/* Fills `parts`, whose strings then lie in `bytes`, which it changes. Fails if the bytes are
 * malformed, or hold more of something than there is room for. */
bool spi_decode_profile(uint8_t *bytes, size_t size, spi_profile_parts *parts, spi_error *error);

#endif
