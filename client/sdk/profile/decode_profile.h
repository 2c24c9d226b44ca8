/* A serialized sixphase.v1.Profile as a spec, for the model to check. */
#ifndef SPI_SDK_DECODE_PROFILE_H
#define SPI_SDK_DECODE_PROFILE_H

#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "core/model/limits.h"
#include "core/model/profile_spec.h"

enum {
    /* In all of a profile's actions. With more, the server might have no room to decode it. */
    SPI_MAX_PINNED_STRIKES = 128 * SPI_MAX_ACTIONS
};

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
    sp_stage stages[SP_STAGE_SETTLE];
    sp_curve_key keys[3][SPI_MAX_CURVE_KEYS];
    spi_als_keys als_keys;
    spi_action_spec actions[SPI_MAX_ACTIONS];
    spi_buffer strikes; /* of every action in turn; its owner sets it up and frees it */
    bool out_of_memory;
} spi_profile_parts;

/* Adds a strike to those of the action that is being read. Fails past the limit, or sets
 * `out_of_memory`. Strikes move as they are added, so the actions do not point to them yet. */
bool spi_profile_parts_add_strike(spi_profile_parts *parts, spi_strike_spec strike,
                                  spi_error *error);

/* Once all are read, points each action to its strikes, and the spec to the actions. */
void spi_profile_parts_link_actions(spi_profile_parts *parts);

/* Fills `parts`, whose strings then lie in `bytes`, which it changes. Fails if the bytes are
 * malformed, or hold more of something than there is room for. */
bool spi_decode_profile(uint8_t *bytes, size_t size, spi_profile_parts *parts, spi_error *error);

#endif
