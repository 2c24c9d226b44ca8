#include "server/services/tick_field.h"

enum {
    GROUP_START = 3,
    GROUP_END = 4,
};

/* Also one that is longer than it need be. */
static bool read_any_varint(spi_wire_reader *reader, uint64_t *value) {
    *value = 0;
    for (int shift = 0; shift < 64 && reader->next != reader->end; shift += 7) {
        uint8_t byte = *reader->next++;
        *value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return true;
        }
    }
    return false;
}

static bool read_value(spi_wire_reader *reader, uint64_t tag, spi_wire_reader *content,
                       size_t *open_groups) {
    uint64_t number = 0;
    switch (tag & 7) {
    case SPI_WIRE_VARINT:
        return read_any_varint(reader, &number);
    case SPI_WIRE_DELIMITED:
        return read_any_varint(reader, &number) && spi_wire_read_bytes(reader, number, content);
    case SPI_WIRE_32_BITS:
        return spi_wire_read_bytes(reader, 4, content);
    case SPI_WIRE_64_BITS:
        return spi_wire_read_bytes(reader, 8, content);
    case GROUP_START:
        ++*open_groups;
        return true;
    case GROUP_END:
        return (*open_groups)-- > 0;
    default:
        return false;
    }
}

spi_tick_field spi_tick_field_take(spi_wire_reader *tick) {
    spi_tick_field field = {.whole = *tick};
    size_t open_groups = 0;
    bool sound = read_any_varint(tick, &field.tag) &&
                 read_value(tick, field.tag, &field.content, &open_groups);
    for (uint64_t tag = 0; sound && open_groups > 0;) {
        sound = read_any_varint(tick, &tag) && read_value(tick, tag, &field.content, &open_groups);
    }
    if (!sound) {
        field.tag = 0;
        tick->next = tick->end;
    }
    field.whole.end = tick->next;
    return field;
}
