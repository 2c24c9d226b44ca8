#include "client/sdk/remote/fast_commands.h"

#include "proto/wire/profile.h"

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

/* A snapshot is too long to be written first and then moved up behind its length. */
static inline size_t snapshot_size(const spi_snapshot *pose, size_t bones) {
    size_t size = spi_wire_has_bits(&pose->time, sizeof(double)) ? 1 + sizeof(double) : 0;
    if (bones > 0) {
        size += delimited_size(bones * sizeof(float[3]));
        size += pose->rotations ? delimited_size(bones * sizeof(float[4])) : 0;
        size += pose->scales ? delimited_size(bones * sizeof(float[3])) : 0;
    }
    size += pose->component_count > 0 ? delimited_size(sizeof(double[SPI_COMPONENT_COUNT])) : 0;
    size += pose->footing ? 2 : 0;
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

static uint8_t *write_snapshot(uint8_t *out, const spi_command *command) {
    const spi_snapshot *pose = &command->snapshot;
    uint64_t character = command->character;
    size_t bones = command->checked_for->bone_count;
    size_t size = snapshot_size(pose, bones);
    out = spi_wire_put_length(out, 3,
                              (character ? 1 + varint_size(character) : 0) + delimited_size(size));
    out = spi_wire_put_length(spi_wire_put_varint(out, 1, character), 4, size);
    out = spi_wire_put_double(out, 1, pose->time);
    if (bones > 0) {
        const spi_bone_map *map = pose->bone_name_count > 0 ? command->bones : NULL;
        out = put_bones(out, 3, pose->positions, 3, bones, map);
        out = put_bones(out, 4, pose->rotations, 4, bones, map);
        out = put_bones(out, 5, pose->scales, 3, bones, map);
    }
    if (pose->component_count > 0) {
        out = spi_wire_put_bytes(out, 6, pose->component, sizeof(double[SPI_COMPONENT_COUNT]));
    }
    out = spi_wire_put_float(out, 7, pose->applied_rate);
    return spi_wire_put_varint(out, 8, pose->footing);
}

static uint8_t *write_locomotion(uint8_t *out, const spi_locomotion *locomotion) {
    out = spi_wire_put_float(out, 1, locomotion->speed);
    out = spi_wire_put_float(out, 2, locomotion->gait);
    out = spi_wire_put_float(out, 3, locomotion->crouch);
    return spi_wire_put_float(out, 4, locomotion->scale);
}

static uint8_t *write_boundary(uint8_t *out, const spi_command *command) {
    const spi_boundary_spec *boundary = &command->boundary;
    const spi_profile *profile = command->checked_for;
    out = spi_wire_put_varint(out, 1, boundary->kind);
    out = put_text(out, 2, boundary->context);
    out = spi_wire_put_varint(out, 3, boundary->montage);
    out = spi_wire_put_float(out, 4, boundary->play_rate);
    bool all = command->regions == spi_profile_all_regions(profile);
    for (spi_region_set left = all ? 0 : command->regions; left;) {
        out = put_text(out, 5, profile->regions[spi_pop_bit(&left)].name);
    }
    out = spi_wire_put_float(out, 6, boundary->blend_in);
    out = spi_wire_put_float(out, 7, boundary->position);
    out = spi_wire_put_varint(out, 8, boundary->hold_open);
    return spi_wire_put_float(out, 9, boundary->loop_length);
}

static uint8_t *write_open(uint8_t *out, const spi_open *open) {
    out = put_text(out, 1, open->profile);
    out = put_text(out, 2, open->name);
    out = spi_wire_put_varint(out, 3, open->preview);
    out = spi_wire_put_float(out, 4, open->ground_speed);
    return spi_wire_put_float(out, 5, open->confidence);
}

SPI_RARE static uint8_t *write_rare(uint8_t *out, const spi_command *command) {
    switch (command->kind) {
    case SPI_COMMAND_OPEN:
        return write_open(out, &command->open);
    case SPI_COMMAND_BOUNDARY:
        return write_boundary(out, command);
    case SPI_COMMAND_ADVANCE:
        return spi_wire_put_double(out, 1, command->advance_time);
    case SPI_COMMAND_POSE_SOURCE:
        return spi_wire_put_varint(out, 1, command->pose_source_bound);
    case SPI_COMMAND_CLIENT_REFUSAL:
        out = spi_wire_put_varint(out, 3, command->client_refusal.status);
        return put_text(out, 4, command->client_refusal.message);
    case SPI_COMMAND_LESSON:
        return out + spi_write_lesson(command->lesson, out);
    default:
        return out;
    }
}

size_t spi_command_room(const spi_command *command) {
    size_t numbers = 12 * (size_t)SPI_WIRE_MAX_FIELD;
    switch (command->kind) {
    case SPI_COMMAND_SNAPSHOT:
        return numbers + sizeof(double[SPI_COMPONENT_COUNT]) +
               command->checked_for->bone_count * sizeof(float[3 + 4 + 3]);
    case SPI_COMMAND_LOCOMOTION:
        return numbers;
    case SPI_COMMAND_BOUNDARY:
        return numbers + (1 + (size_t)command->checked_for->region_count) *
                             (SPI_WIRE_MAX_FIELD + SPI_MAX_NAME_SIZE);
    case SPI_COMMAND_LESSON:
        return numbers + spi_write_lesson(command->lesson, NULL);
    default:
        return numbers + sizeof(spi_error); /* a message, or two names */
    }
}

uint8_t *spi_write_command(uint8_t *out, const spi_command *command) {
    if (command->kind == SPI_COMMAND_SNAPSHOT) {
        return write_snapshot(out, command);
    }
    uint8_t *whole = spi_wire_begin_message(out, 3);
    out = spi_wire_put_varint(whole, 1, command->character);
    if (command->kind == SPI_COMMAND_LOCOMOTION) {
        uint8_t *start = spi_wire_begin_message(out, SPI_COMMAND_LOCOMOTION);
        out = spi_wire_end_message(start, write_locomotion(start, &command->locomotion));
    } else {
        uint8_t *start = spi_wire_begin_message(out, (int)command->kind);
        out = spi_wire_end_message(start, write_rare(start, command));
    }
    return spi_wire_end_message(whole, out);
}
