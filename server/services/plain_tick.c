#include "server/services/plain_tick.h"

/* The numbers in this file are those of the fields in proto/sixphase/v1. */

static const uint8_t command_tag = SPI_WIRE_TAG(3, SPI_WIRE_DELIMITED);

bool spi_plain_tick_read(const uint8_t *bytes, size_t size, spi_plain_tick *tick) {
    *tick = (spi_plain_tick){0};
    spi_wire_reader reader = {bytes, size ? bytes + size : bytes};
    if (!spi_wire_varint_field(&reader, 1, &tick->sequence)) {
        return false;
    }
    tick->commands = reader;
    size_t count = 0;
    for (spi_wire_reader command; spi_wire_take_tag(&reader, command_tag); count++) {
        if (!spi_wire_read_delimited(&reader, &command)) {
            return false;
        }
    }
    tick->command_count = count;
    return reader.next == reader.end;
}

spi_wire_reader spi_plain_tick_next(spi_plain_tick *tick) {
    spi_wire_reader command = {0};
    tick->commands.next++;
    spi_wire_read_delimited(&tick->commands, &command);
    return command;
}

#define PACKED_FIELD(reader, field, array, count)                                                  \
    spi_wire_packed_field(reader, field, array, sizeof((array)[0]), SPI_COUNT(array), count)

static bool read_snapshot(spi_wire_reader reader, spi_snapshot *snapshot, spi_snapshot_room *room) {
    *snapshot = (spi_snapshot){.positions = room->positions,
                               .rotations = room->rotations,
                               .scales = room->scales,
                               .component = room->component};
    return spi_wire_double_field(&reader, 1, &snapshot->time) &&
           PACKED_FIELD(&reader, 3, room->positions, &snapshot->position_count) &&
           PACKED_FIELD(&reader, 4, room->rotations, &snapshot->rotation_count) &&
           PACKED_FIELD(&reader, 5, room->scales, &snapshot->scale_count) &&
           PACKED_FIELD(&reader, 6, room->component, &snapshot->component_count) &&
           spi_wire_float_field(&reader, 7, &snapshot->applied_rate) && reader.next == reader.end;
}

static bool read_locomotion(spi_wire_reader reader, spi_locomotion *locomotion) {
    *locomotion = (spi_locomotion){0};
    return spi_wire_float_field(&reader, 1, &locomotion->speed) &&
           spi_wire_float_field(&reader, 2, &locomotion->gait) &&
           spi_wire_float_field(&reader, 3, &locomotion->crouch) &&
           spi_wire_float_field(&reader, 4, &locomotion->scale) && reader.next == reader.end;
}

bool spi_plain_command_read(spi_wire_reader bytes, spi_command *command, spi_snapshot_room *room) {
    command->character = 0;
    if (!spi_wire_varint_field(&bytes, 1, &command->character)) {
        return false;
    }
    spi_wire_reader kind;
    if (spi_wire_take_tag(&bytes, SPI_WIRE_TAG(4, SPI_WIRE_DELIMITED))) {
        command->kind = SPI_COMMAND_SNAPSHOT;
        return spi_wire_read_delimited(&bytes, &kind) && bytes.next == bytes.end &&
               read_snapshot(kind, &command->snapshot, room);
    }
    command->kind = SPI_COMMAND_LOCOMOTION;
    return spi_wire_take_tag(&bytes, SPI_WIRE_TAG(6, SPI_WIRE_DELIMITED)) &&
           spi_wire_read_delimited(&bytes, &kind) && bytes.next == bytes.end &&
           read_locomotion(kind, &command->locomotion);
}
