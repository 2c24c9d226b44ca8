#include "server/services/fast_tick.h"

#include "server/services/tick_field.h"

/* The numbers in this file are those of the fields in proto/sixphase/v1. */

SPI_APART bool spi_fast_tick_read(const uint8_t *bytes, size_t size, spi_fast_tick *tick) {
    *tick = (spi_fast_tick){0};
    spi_wire_reader reader = {bytes, size ? bytes + size : bytes};
    if (!spi_wire_varint_field(&reader, 1, &tick->sequence)) {
        return false;
    }
    tick->commands = reader;
    size_t count = 0;
    for (spi_wire_reader command; spi_wire_take_tag(&reader, SPI_TICK_COMMAND_TAG); count++) {
        if (!spi_wire_read_delimited(&reader, &command)) {
            return false;
        }
    }
    tick->command_count = count;
    return reader.next == reader.end;
}

static bool read_snapshot(spi_wire_reader reader, spi_snapshot *snapshot) {
    spi_wire_array positions = {0};
    spi_wire_array rotations = {0};
    spi_wire_array scales = {0};
    spi_wire_array component = {0};
    snapshot->time = 0;
    snapshot->applied_rate = 0;
    uint64_t footing = 0;
    bool plain = spi_wire_double_field(&reader, 1, &snapshot->time) &&
                 spi_wire_array_field(&reader, 3, sizeof(float), &positions) &&
                 spi_wire_array_field(&reader, 4, sizeof(float), &rotations) &&
                 spi_wire_array_field(&reader, 5, sizeof(float), &scales) &&
                 spi_wire_array_field(&reader, 6, sizeof(double), &component) &&
                 spi_wire_float_field(&reader, 7, &snapshot->applied_rate) &&
                 spi_wire_varint_field(&reader, 8, &footing);
    snapshot->footing = (sp_footing)footing;
    snapshot->bone_names = NULL;
    snapshot->bone_name_count = 0;
    snapshot->positions = positions.numbers;
    snapshot->position_count = positions.count;
    snapshot->rotations = rotations.numbers;
    snapshot->rotation_count = rotations.count;
    snapshot->scales = scales.numbers;
    snapshot->scale_count = scales.count;
    snapshot->component = component.numbers;
    snapshot->component_count = component.count;
    return plain && reader.next == reader.end;
}

static bool read_locomotion(spi_wire_reader reader, spi_locomotion *locomotion) {
    *locomotion = (spi_locomotion){0};
    return spi_wire_float_field(&reader, 1, &locomotion->speed) &&
           spi_wire_float_field(&reader, 2, &locomotion->gait) &&
           spi_wire_float_field(&reader, 3, &locomotion->crouch) &&
           spi_wire_float_field(&reader, 4, &locomotion->scale) && reader.next == reader.end;
}

bool spi_fast_command_read(spi_wire_reader bytes, spi_command *command) {
    command->character = 0;
    if (!spi_wire_varint_field(&bytes, 1, &command->character)) {
        return false;
    }
    spi_wire_reader kind;
    if (spi_wire_take_tag(&bytes, SPI_WIRE_TAG(4, SPI_WIRE_DELIMITED))) {
        command->kind = SPI_COMMAND_SNAPSHOT;
        return spi_wire_read_delimited(&bytes, &kind) && bytes.next == bytes.end &&
               read_snapshot(kind, &command->snapshot);
    }
    command->kind = SPI_COMMAND_LOCOMOTION;
    return spi_wire_take_tag(&bytes, SPI_WIRE_TAG(6, SPI_WIRE_DELIMITED)) &&
           spi_wire_read_delimited(&bytes, &kind) && bytes.next == bytes.end &&
           read_locomotion(kind, &command->locomotion);
}
