/* The commands of every frame, written by hand: the bytes that nanopb would write, at a small part
 * of its cost. Each writes one field of a Tick where the caller has made room, and returns where
 * the next goes. What they are given has passed the model's checks. */
#ifndef SPI_SDK_FAST_COMMANDS_H
#define SPI_SDK_FAST_COMMANDS_H

#include "core/model/boundary.h"
#include "core/model/rate.h"
#include "core/model/snapshot.h"
#include "proto/wire/write.h"

enum {
    SPI_COMMAND_ROOM = 12 * SPI_WIRE_MAX_FIELD /* for all but what its arrays and strings hold */
};

/* It needs SPI_WIRE_MAX_FIELD. */
uint8_t *spi_write_sequence(uint8_t *out, uint64_t sequence);

static inline size_t spi_snapshot_room(const spi_profile *profile) {
    return SPI_COMMAND_ROOM + SPI_COMPONENT_COUNT * sizeof(double) +
           profile->bone_count * sizeof(float[3 + 4 + 3]);
}

/* It is sent as just the required bones, in their order and with no names. */
uint8_t *spi_write_snapshot(uint8_t *out, uint64_t character, const spi_profile *profile,
                            const spi_snapshot *pose, const spi_bone_map *map);

/* It needs SPI_COMMAND_ROOM. */
uint8_t *spi_write_locomotion(uint8_t *out, uint64_t character, const spi_locomotion *locomotion);

static inline size_t spi_boundary_room(const spi_profile *profile) {
    return SPI_COMMAND_ROOM +
           (1 + (size_t)profile->region_count) * (SPI_WIRE_MAX_FIELD + SPI_MAX_NAME_SIZE);
}

/* Names each of `regions` once, however often the game did, and none where all are meant. */
uint8_t *spi_write_boundary(uint8_t *out, uint64_t character, const spi_profile *profile,
                            const spi_boundary_spec *boundary, spi_region_set regions);

#endif
