/* A pose as a game sent it, and the checks that the SDK and the server share. */
#ifndef SPI_MODEL_SNAPSHOT_H
#define SPI_MODEL_SNAPSHOT_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#include "core/model/number.h"
#include "core/model/profile.h"
#include "core/model/watermark.h"

/* Where the parts of the component's transform start, and its length. */
enum {
    SPI_COMPONENT_POSITION = 0,
    SPI_COMPONENT_ROTATION = 3,
    SPI_COMPONENT_SCALE = 7,
    SPI_COMPONENT_COUNT = 10,
};

/* It borrows its arrays. Their counts are of numbers, not of bones; 0 means the default. */
typedef struct spi_snapshot {
    double time;
    const char *const *bone_names;
    size_t bone_name_count;
    const spi_loose_float *positions;
    size_t position_count;
    const spi_loose_float *rotations;
    size_t rotation_count;
    const spi_loose_float *scales;
    size_t scale_count;
    const spi_loose_double *component;
    size_t component_count;
    float applied_rate;
    sp_footing footing;
} spi_snapshot;

/* Where each required bone is in a snapshot that names its bones. */
typedef struct spi_bone_map {
    uint16_t index[SPI_MAX_REQUIRED_BONES];
} spi_bone_map;

/* Refuses a snapshot for the first rule that it breaks, in the order of docs/protocol.md.
 * `map` is filled only if bones are named. */
sp_status spi_snapshot_check(const spi_snapshot *snapshot, const spi_profile *profile,
                             const spi_watermark *watermark, spi_bone_map *map, spi_error *error);

/* Where required bone `bone` is in a snapshot that passed the check. */
static inline size_t spi_snapshot_bone(const spi_snapshot *snapshot, const spi_bone_map *map,
                                       size_t bone) {
    return snapshot->bone_name_count ? map->index[bone] : bone;
}

/* The magnitude of the component's scale along the up axis, in a snapshot that passed the check. */
float spi_snapshot_scale(const spi_snapshot *snapshot, const spi_profile *profile);

/* Refuses, as SP_MISSING_BONE, a pose that lacks required bone `bone`, and says who needs it. */
sp_status spi_refuse_missing_bone(const spi_profile *profile, size_t bone, spi_error *error);

#endif
