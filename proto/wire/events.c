#include "proto/wire/events.h"

#include "base/hints.h"
#include "proto/wire/write.h"

/* ---- Writing --------------------------------------------------------------------------------- */

#define PUT_TEXT(number, name) spi_wire_put_string(out, number, it->name)
#define PUT_NUMBER(number, name) spi_wire_put_varint(out, number, it->name)
#define PUT_FLAG PUT_NUMBER
#define PUT_FLOAT(number, name) spi_wire_put_float(out, number, it->name)
#define PUT_DOUBLE(number, name) spi_wire_put_double(out, number, it->name)
#define PUT_VECTOR(number, name) spi_wire_put_bytes(out, number, it->name, sizeof it->name)
#define PUT_OPTIONAL(number, name)                                                                 \
    it->has_##name ? spi_wire_put_fixed(out, number, &it->name, sizeof it->name) : out
#define PUT(number, type, name) out = PUT_##type(number, name);

#define WRITER(kind, member, number, FIELDS)                                                       \
    static uint8_t *write_##member(uint8_t *out, const sp_event *event) {                          \
        const sp_##member *it = &event->member;                                                    \
        uint8_t *start = spi_wire_begin_message(out, number);                                      \
        out = spi_wire_put_varint(start, 1, event->character);                                     \
        FIELDS(PUT)                                                                                \
        return spi_wire_end_message(start, out);                                                   \
    }
SPI_EVENTS(WRITER)

#define WRITE_CASE(kind, member, number, FIELDS)                                                   \
    case kind:                                                                                     \
        return write_##member(out, event);

uint8_t *spi_write_event(uint8_t *out, const sp_event *event) {
    switch (event->kind) {
        SPI_EVENTS(WRITE_CASE)
    default:
        return out; /* the core reports no other kind */
    }
}

/* ---- Reading --------------------------------------------------------------------------------- */

enum {
    MOST_FIELDS = 31 /* the highest number in an event */
};

/* A string follows its length, which has been read. Moving it onto that makes room for its NUL. */
static inline bool take_text(spi_wire_reader *in, int field, const char **text) {
    spi_wire_reader bytes = {0};
    if (!spi_wire_take_tag(in, SPI_WIRE_TAG(field, SPI_WIRE_DELIMITED))) {
        return true;
    }
    if (!spi_wire_read_delimited(in, &bytes) || memchr(bytes.next, '\0', spi_wire_left(bytes))) {
        return false;
    }
    char *moved = memmove((char *)bytes.next - 1, bytes.next, spi_wire_left(bytes));
    moved[spi_wire_left(bytes)] = '\0';
    *text = moved;
    return true;
}

/* Of a wider number it keeps the low bits, as protobuf has it. */
static inline bool take_number(spi_wire_reader *in, int field, void *value, size_t size) {
    uint64_t wide = 0;
    if (!spi_wire_take_tag(in, SPI_WIRE_TAG(field, SPI_WIRE_VARINT))) {
        return true;
    }
    bool read = spi_wire_read_varint(in, &wide);
    memcpy(value, &wide, size);
    return read;
}

static inline bool take_flag(spi_wire_reader *in, int field, uint32_t *flag) {
    uint64_t wide = *flag;
    bool read = spi_wire_varint_field(in, field, &wide);
    *flag = wide != 0;
    return read;
}

/* An array may come in parts, packed or not. `filled` counts the bytes of those before this one. */
static inline bool take_vector(spi_wire_reader *in, int field, void *numbers, size_t size,
                               size_t number_size, size_t *filled) {
    spi_wire_array part = {0};
    uint64_t unpacked = 0;
    if (!spi_wire_array_field(in, field, number_size, &part)) {
        return false;
    }
    if (SPI_LIKELY(part.count * number_size == size && *filled == 0)) {
        memcpy(numbers, part.numbers, size);
        *filled = size;
        return true;
    }
    if (part.count == 0 && spi_wire_take_fixed(in, field, &unpacked, number_size)) {
        part = (spi_wire_array){&unpacked, 1};
    }
    if (part.count * number_size > size - *filled) {
        return false;
    }
    if (part.count > 0) {
        memcpy((char *)numbers + *filled, part.numbers, part.count * number_size);
        *filled += part.count * number_size;
    }
    return true;
}

/* What a row of calls has left over is unknown, or out of order. This skips the fields past `last`
 * that come next, or one of any number if the row, which began at `row`, has taken none. */
static inline bool skip_unknown(spi_wire_reader *in, const uint8_t *row, uint64_t last) {
    spi_wire_field field;
    for (spi_wire_reader rest = *in; in->next != in->end; *in = rest) {
        if (!spi_wire_read_field(&rest, &field)) {
            return false;
        }
        if (field.tag >> 3 <= last && in->next != row) {
            break;
        }
    }
    return true;
}

#define TAKE_TEXT(number, name) take_text(&in, number, &it->name)
#define TAKE_NUMBER(number, name) take_number(&in, number, &it->name, sizeof it->name)
#define TAKE_FLAG(number, name) take_flag(&in, number, &it->name)
#define TAKE_FLOAT(number, name) spi_wire_float_field(&in, number, &it->name)
#define TAKE_DOUBLE(number, name) spi_wire_double_field(&in, number, &it->name)
#define TAKE_VECTOR(number, name)                                                                  \
    take_vector(&in, number, it->name, sizeof it->name, sizeof *it->name, &filled[number])
#define TAKE_OPTIONAL(number, name)                                                                \
    (it->has_##name |= spi_wire_take_fixed(&in, number, &it->name, sizeof it->name), true)
#define TAKE(number, type, name) &&TAKE_##type(number, name)
#define CLEAR(number, type, name) SPI_IF_TEXT(type, it->name = "";)
#define IS_WHOLE(number, type, name) &&(filled[number] == 0 || filled[number] == sizeof it->name)
#define NOTE_LAST(number, type, name) last = number;

#define READER(kind_, member, number, FIELDS)                                                      \
    static bool read_##member(spi_wire_reader in, sp_event *event) {                               \
        sp_##member *it = &event->member;                                                          \
        size_t filled[MOST_FIELDS + 1] = {0};                                                      \
        uint64_t last = 0;                                                                         \
        event->kind = kind_;                                                                       \
        FIELDS(CLEAR)                                                                              \
        FIELDS(NOTE_LAST)                                                                          \
        bool sound = true;                                                                         \
        for (const uint8_t *row = in.next; sound && row != in.end; row = in.next) {                \
            sound = spi_wire_varint_field(&in, 1, &event->character) FIELDS(TAKE) &&               \
                    skip_unknown(&in, row, last);                                                  \
        }                                                                                          \
        return sound FIELDS(IS_WHOLE);                                                             \
    }
SPI_EVENTS(READER)

SPI_RARE static bool read_refusal(spi_wire_reader in, sp_event *event) {
    sp_problem *it = &event->problem;
    event->kind = SP_EVENT_REFUSAL;
    *it = (sp_problem){"", SP_BAD_COMMAND};
    bool sound = true;
    for (const uint8_t *row = in.next; sound && row != in.end; row = in.next) {
        sound = spi_wire_varint_field(&in, 2, &event->character) && TAKE_NUMBER(3, status) &&
                TAKE_TEXT(4, message) && skip_unknown(&in, row, 4);
    }
    return sound;
}

#define READ_CASE(kind, member, number, FIELDS)                                                    \
    case SPI_WIRE_TAG(number, SPI_WIRE_DELIMITED):                                                 \
        return read_##member(field->content, event);

/* Flattened, since a reader that is passed to no call can stay in registers. */
SPI_FLAT bool spi_read_event(const spi_wire_field *field, sp_event *event) {
    /* In two parts, which compilers clear with a few stores and not a slow string instruction. */
    memset(event, 0, offsetof(sp_event, response));
    memset(&event->response, 0, sizeof *event - offsetof(sp_event, response));
    switch (field->tag) {
        SPI_EVENTS(READ_CASE)
    default:
        return read_refusal(field->content, event);
    }
}
