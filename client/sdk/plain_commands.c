#include "client/sdk/plain_commands.h"

#include "proto/wire/write.h"

/* The numbers in this file are those of the fields in proto/sixphase/v1. */

enum {
    ROOM = 9 * SPI_WIRE_MAX_FIELD, /* for all of a command but what its arrays hold */
    BONE_SIZE = (3 + 4 + 3) * sizeof(float),
    COMPONENT_SIZE = SPI_COMPONENT_COUNT * sizeof(double),
};

/* Only a number with no bit set is left out, so that -0 arrives as it was given. */
static inline uint8_t *put_number(uint8_t *out, uint8_t tag, const void *number, size_t size) {
    uint64_t bits = 0;
    memcpy(&bits, number, size);
    if (bits == 0) {
        return out;
    }
    *out = tag;
    memcpy(out + 1, &bits, size);
    return out + 1 + size;
}

static inline uint8_t *put_float(uint8_t *out, int field, float value) {
    return put_number(out, SPI_WIRE_TAG(field, SPI_WIRE_32_BITS), &value, sizeof value);
}

/* The required bones' part of an array that has `width` numbers for each bone. */
static inline uint8_t *put_bones(uint8_t *out, int field, const spi_request *request,
                                 const float *numbers, size_t width) {
    size_t bones = request->profile->bone_count;
    size_t bone_size = width * sizeof *numbers;
    if (!numbers || bones == 0) {
        return out;
    }
    if (request->snapshot.pose->bone_name_count == 0) {
        return spi_wire_put_bytes(out, field, numbers, bones * bone_size);
    }
    *out = SPI_WIRE_TAG(field, SPI_WIRE_DELIMITED);
    out = spi_wire_write_varint(out + 1, bones * bone_size);
    for (size_t bone = 0; bone < bones; bone++, out += bone_size) {
        memcpy(out, numbers + width * request->snapshot.map->index[bone], bone_size);
    }
    return out;
}

bool spi_write_snapshot(spi_buffer *tick, const spi_request *request) {
    const spi_snapshot *pose = request->snapshot.pose;
    size_t bones = request->profile->bone_count;
    uint8_t *out = spi_buffer_reserve(tick, ROOM + COMPONENT_SIZE + bones * BONE_SIZE);
    if (!out) {
        return false;
    }
    uint8_t *command = spi_wire_begin_message(out, 3);
    uint8_t *start = spi_wire_begin_message(spi_wire_put_varint(command, 1, request->character), 4);
    out = put_number(start, SPI_WIRE_TAG(1, SPI_WIRE_64_BITS), &pose->time, sizeof pose->time);
    out = put_bones(out, 3, request, pose->positions, 3);
    out = put_bones(out, 4, request, pose->rotations, 4);
    out = put_bones(out, 5, request, pose->scales, 3);
    if (pose->component_count > 0) {
        out = spi_wire_put_bytes(out, 6, pose->component, COMPONENT_SIZE);
    }
    out = put_float(out, 7, pose->applied_rate);
    out = spi_wire_end_message(command, spi_wire_end_message(start, out));
    tick->size = (size_t)(out - tick->bytes);
    return true;
}

bool spi_write_locomotion(spi_buffer *tick, const spi_request *request) {
    const spi_locomotion *locomotion = &request->locomotion;
    uint8_t *out = spi_buffer_reserve(tick, ROOM);
    if (!out) {
        return false;
    }
    uint8_t *command = spi_wire_begin_message(out, 3);
    uint8_t *start = spi_wire_begin_message(spi_wire_put_varint(command, 1, request->character), 6);
    out = put_float(start, 1, locomotion->speed);
    out = put_float(out, 2, locomotion->gait);
    out = put_float(out, 3, locomotion->crouch);
    out = put_float(out, 4, locomotion->scale);
    out = spi_wire_end_message(command, spi_wire_end_message(start, out));
    tick->size = (size_t)(out - tick->bytes);
    return true;
}
