#include "proto/wire/any_field.h"

bool spi_wire_read_any_varint(spi_wire_reader *reader, uint64_t *value) {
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

static bool read_tag(spi_wire_reader *reader, uint64_t *tag) {
    return spi_wire_read_any_varint(reader, tag) && *tag >= SPI_WIRE_TAG(1, 0) &&
           *tag <= UINT32_MAX;
}

/* Of any type but a group. */
static bool read_value(spi_wire_reader *reader, spi_wire_field *field) {
    const uint8_t *start = reader->next;
    switch (field->tag & 7) {
    case SPI_WIRE_VARINT: {
        bool whole = spi_wire_read_any_varint(reader, &field->number);
        field->content = (spi_wire_reader){start, reader->next};
        return whole;
    }
    case SPI_WIRE_DELIMITED:
        return spi_wire_read_any_varint(reader, &field->number) &&
               spi_wire_read_bytes(reader, field->number, &field->content);
    case SPI_WIRE_32_BITS:
        return spi_wire_read_bytes(reader, 4, &field->content);
    case SPI_WIRE_64_BITS:
        return spi_wire_read_bytes(reader, 8, &field->content);
    default:
        return false;
    }
}

SPI_RARE const uint8_t *spi_wire_past_group(spi_wire_reader rest, uint64_t tag) {
    uint64_t open[SPI_WIRE_MAX_GROUP_DEPTH]; /* the groups' numbers */
    open[0] = tag >> 3;
    for (size_t depth = 1; depth > 0;) {
        spi_wire_field field;
        if (!read_tag(&rest, &field.tag)) {
            return NULL;
        }
        if (spi_wire_is_group(&field) && depth < SPI_WIRE_MAX_GROUP_DEPTH) {
            open[depth++] = field.tag >> 3;
        } else if (field.tag == SPI_WIRE_TAG(open[depth - 1], SPI_WIRE_GROUP_END)) {
            depth--;
        } else if (!read_value(&rest, &field)) {
            return NULL;
        }
    }
    return rest.next;
}

bool spi_wire_read_any_field(spi_wire_reader *reader, spi_wire_field *field) {
    if (!read_tag(reader, &field->tag)) {
        return false;
    }
    if (!spi_wire_is_group(field)) {
        return read_value(reader, field);
    }
    const uint8_t *end = spi_wire_past_group(*reader, field->tag);
    return end && spi_wire_read_bytes(reader, (size_t)(end - reader->next), &field->content);
}

bool spi_wire_find_varint(spi_wire_reader message, int number, uint64_t *value) {
    *value = 0;
    for (spi_wire_field field = {0}; message.next != message.end;) {
        if (!spi_wire_read_any_field(&message, &field)) {
            return false;
        }
        if (field.tag == SPI_WIRE_TAG(number, SPI_WIRE_VARINT)) {
            *value = field.number;
        }
    }
    return true;
}
