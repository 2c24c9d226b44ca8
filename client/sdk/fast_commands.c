#include "client/sdk/fast_commands.h"

/* The numbers in this file are those of the fields in proto/sixphase/v1. */

/* Only a number with no bit set is left out, so that -0 arrives as it was given. */
static inline bool has_bits(const void *number, size_t size) {
    uint64_t bits = 0;
    memcpy(&bits, number, size);
    return bits != 0;
}

static inline uint8_t *put_number(uint8_t *out, uint8_t tag, const void *number, size_t size) {
    if (!has_bits(number, size)) {
        return out;
    }
    *out = tag;
    memcpy(out + 1, number, size);
    return out + 1 + size;
}

static inline uint8_t *put_float(uint8_t *out, int field, float value) {
    return put_number(out, SPI_WIRE_TAG(field, SPI_WIRE_32_BITS), &value, sizeof value);
}

static uint8_t *put_text(uint8_t *out, int field, const char *text) {
    return text ? spi_wire_put_string(out, field, text) : out;
}

/* Begins an array or a message whose size is known. */
static inline uint8_t *put_length(uint8_t *out, int field, size_t size) {
    *out = SPI_WIRE_TAG(field, SPI_WIRE_DELIMITED);
    return spi_wire_write_varint(out + 1, size);
}

static inline size_t varint_size(uint64_t value) {
    size_t size = 1;
    for (; value >= 0x80; value >>= 7) {
        size++;
    }
    return size;
}

static inline size_t delimited_size(size_t content) {
    return 1 + varint_size(content) + content;
}

uint8_t *spi_write_sequence(uint8_t *out, uint64_t sequence) {
    return spi_wire_put_varint(out, 1, sequence);
}

/* A snapshot is too long to be written first and then moved up behind its length. */
static inline size_t snapshot_size(const spi_snapshot *pose, size_t bones) {
    size_t size = has_bits(&pose->time, sizeof(double)) ? 1 + sizeof(double) : 0;
    if (bones > 0) {
        size += delimited_size(bones * sizeof(float[3]));
        size += pose->rotations ? delimited_size(bones * sizeof(float[4])) : 0;
        size += pose->scales ? delimited_size(bones * sizeof(float[3])) : 0;
    }
    size += pose->component_count > 0 ? delimited_size(sizeof(double[SPI_COMPONENT_COUNT])) : 0;
    return size + (has_bits(&pose->applied_rate, sizeof(float)) ? 1 + sizeof(float) : 0);
}

/* The required bones' part of an array. `map` is NULL if that is all of it, in order. */
static inline uint8_t *put_bones(uint8_t *out, int field, const spi_loose_float *numbers,
                                 size_t width, size_t bones, const spi_bone_map *map) {
    size_t bone_size = width * sizeof *numbers;
    if (!numbers) {
        return out;
    }
    out = put_length(out, field, bones * bone_size);
    if (!map) {
        return (uint8_t *)memcpy(out, numbers, bones * bone_size) + bones * bone_size;
    }
    for (size_t bone = 0; bone < bones; bone++, out += bone_size) {
        memcpy(out, numbers + width * map->index[bone], bone_size);
    }
    return out;
}

uint8_t *spi_write_snapshot(uint8_t *out, uint64_t character, const spi_profile *profile,
                            const spi_snapshot *pose, const spi_bone_map *map) {
    size_t bones = profile->bone_count;
    size_t size = snapshot_size(pose, bones);
    out = put_length(out, 3, (character ? 1 + varint_size(character) : 0) + delimited_size(size));
    out = put_length(spi_wire_put_varint(out, 1, character), 4, size);
    out = put_number(out, SPI_WIRE_TAG(1, SPI_WIRE_64_BITS), &pose->time, sizeof pose->time);
    if (bones > 0) {
        map = pose->bone_name_count > 0 ? map : NULL;
        out = put_bones(out, 3, pose->positions, 3, bones, map);
        out = put_bones(out, 4, pose->rotations, 4, bones, map);
        out = put_bones(out, 5, pose->scales, 3, bones, map);
    }
    if (pose->component_count > 0) {
        out = spi_wire_put_bytes(out, 6, pose->component, sizeof(double[SPI_COMPONENT_COUNT]));
    }
    return put_float(out, 7, pose->applied_rate);
}

uint8_t *spi_write_locomotion(uint8_t *out, uint64_t character, const spi_locomotion *locomotion) {
    uint8_t *command = spi_wire_begin_message(out, 3);
    uint8_t *start = spi_wire_begin_message(spi_wire_put_varint(command, 1, character), 6);
    out = put_float(start, 1, locomotion->speed);
    out = put_float(out, 2, locomotion->gait);
    out = put_float(out, 3, locomotion->crouch);
    out = put_float(out, 4, locomotion->scale);
    return spi_wire_end_message(command, spi_wire_end_message(start, out));
}

uint8_t *spi_write_boundary(uint8_t *out, uint64_t character, const spi_profile *profile,
                            const spi_boundary_spec *boundary, spi_region_set regions) {
    uint8_t *command = spi_wire_begin_message(out, 3);
    uint8_t *start = spi_wire_begin_message(spi_wire_put_varint(command, 1, character), 5);
    out = spi_wire_put_varint(start, 1, boundary->kind);
    out = put_text(out, 2, boundary->context);
    out = spi_wire_put_varint(out, 3, boundary->montage);
    out = put_float(out, 4, boundary->play_rate);
    for (spi_region_set left = regions == spi_profile_all_regions(profile) ? 0 : regions; left;) {
        out = put_text(out, 5, profile->regions[spi_pop_bit(&left)].name);
    }
    out = put_float(out, 6, boundary->blend_in);
    out = put_float(out, 7, boundary->position);
    out = spi_wire_put_varint(out, 8, boundary->hold_open);
    return spi_wire_end_message(command, spi_wire_end_message(start, out));
}
