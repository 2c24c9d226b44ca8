#include "client/sdk/fast_commands.h"

/* The numbers in this file are those of the fields in proto/sixphase/v1. */

static uint8_t *put_text(uint8_t *out, int field, const char *text) {
    return text ? spi_wire_put_string(out, field, text) : out;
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
    size_t size = spi_wire_has_bits(&pose->time, sizeof(double)) ? 1 + sizeof(double) : 0;
    if (bones > 0) {
        size += delimited_size(bones * sizeof(float[3]));
        size += pose->rotations ? delimited_size(bones * sizeof(float[4])) : 0;
        size += pose->scales ? delimited_size(bones * sizeof(float[3])) : 0;
    }
    size += pose->component_count > 0 ? delimited_size(sizeof(double[SPI_COMPONENT_COUNT])) : 0;
    return size + (spi_wire_has_bits(&pose->applied_rate, sizeof(float)) ? 1 + sizeof(float) : 0);
}

/* The required bones' part of an array. `map` is NULL if that is all of it, in order. */
static inline uint8_t *put_bones(uint8_t *out, int field, const spi_loose_float *numbers,
                                 size_t width, size_t bones, const spi_bone_map *map) {
    size_t bone_size = width * sizeof *numbers;
    if (!numbers) {
        return out;
    }
    out = spi_wire_put_length(out, field, bones * bone_size);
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
    out = spi_wire_put_length(out, 3,
                              (character ? 1 + varint_size(character) : 0) + delimited_size(size));
    out = spi_wire_put_length(spi_wire_put_varint(out, 1, character), 4, size);
    out = spi_wire_put_double(out, 1, pose->time);
    if (bones > 0) {
        map = pose->bone_name_count > 0 ? map : NULL;
        out = put_bones(out, 3, pose->positions, 3, bones, map);
        out = put_bones(out, 4, pose->rotations, 4, bones, map);
        out = put_bones(out, 5, pose->scales, 3, bones, map);
    }
    if (pose->component_count > 0) {
        out = spi_wire_put_bytes(out, 6, pose->component, sizeof(double[SPI_COMPONENT_COUNT]));
    }
    return spi_wire_put_float(out, 7, pose->applied_rate);
}

uint8_t *spi_write_locomotion(uint8_t *out, uint64_t character, const spi_locomotion *locomotion) {
    uint8_t *command = spi_wire_begin_message(out, 3);
    uint8_t *start = spi_wire_begin_message(spi_wire_put_varint(command, 1, character), 6);
    out = spi_wire_put_float(start, 1, locomotion->speed);
    out = spi_wire_put_float(out, 2, locomotion->gait);
    out = spi_wire_put_float(out, 3, locomotion->crouch);
    out = spi_wire_put_float(out, 4, locomotion->scale);
    return spi_wire_end_message(command, spi_wire_end_message(start, out));
}

uint8_t *spi_write_boundary(uint8_t *out, uint64_t character, const spi_profile *profile,
                            const spi_boundary_spec *boundary, spi_region_set regions) {
    uint8_t *command = spi_wire_begin_message(out, 3);
    uint8_t *start = spi_wire_begin_message(spi_wire_put_varint(command, 1, character), 5);
    out = spi_wire_put_varint(start, 1, boundary->kind);
    out = put_text(out, 2, boundary->context);
    out = spi_wire_put_varint(out, 3, boundary->montage);
    out = spi_wire_put_float(out, 4, boundary->play_rate);
    for (spi_region_set left = regions == spi_profile_all_regions(profile) ? 0 : regions; left;) {
        out = put_text(out, 5, profile->regions[spi_pop_bit(&left)].name);
    }
    out = spi_wire_put_float(out, 6, boundary->blend_in);
    out = spi_wire_put_float(out, 7, boundary->position);
    out = spi_wire_put_varint(out, 8, boundary->hold_open);
    return spi_wire_end_message(command, spi_wire_end_message(start, out));
}
