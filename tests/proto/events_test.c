/* The lists of core/model/event.h, and the reader that is expanded from them. */
#include "proto/wire/events.h"
#include "proto/wire/write.h"
#include "sixphase/v1/analyzer.pb-c.h"
#include "tests/support/event_log.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

enum {
    ROOM = 2 * SPI_MAX_ENCODED_EVENT
};

static const ProtobufCMessageDescriptor *message_in_reply(unsigned number) {
    return protobuf_c_message_descriptor_get_field(&sixphase__v1__tick_reply__descriptor, number)
        ->descriptor;
}

static void assert_names(const ProtobufCMessageDescriptor *type, unsigned number,
                         const char *name) {
    const ProtobufCFieldDescriptor *field = protobuf_c_message_descriptor_get_field(type, number);
    ck_assert_msg(field && strcmp(field->name, name) == 0, "%s.%s is not field %u", type->name,
                  name, number);
}

#define CHECK_FIELD(number, type, name)                                                            \
    assert_names(message, number, #name);                                                          \
    fields++;
#define CHECK_EVENT(kind, member, number, FIELDS)                                                  \
    message = message_in_reply(number);                                                            \
    fields = 0;                                                                                    \
    CHECK_FIELD(1, NUMBER, character)                                                              \
    FIELDS(CHECK_FIELD)                                                                            \
    ck_assert_uint_eq(fields, message->n_fields);                                                  \
    kinds++;

TEST(the_lists_have_every_event_and_field_of_the_protos) {
    const ProtobufCMessageDescriptor *message = NULL;
    unsigned fields = 0;
    unsigned kinds = 0;
    SPI_EVENTS(CHECK_EVENT)
    /* Besides the sequence, the refusals, the opened, draining, and the lessons. */
    ck_assert_uint_eq(kinds + 5, sixphase__v1__tick_reply__descriptor.n_fields);
}

static double any_number(test_random *random) {
    const double numbers[] = {0, -0.0, 1, random_between(random, -1e6, 1e6)};
    return numbers[random_below(random, 4)];
}

static const char *any_text(test_random *random) {
    static char longest[SPI_MAX_NAME_SIZE + 1];
    memset(longest, 'n', SPI_MAX_NAME_SIZE);
    return longest + (random_below(random, 2) ? random_below(random, 256) : 250);
}

#define ANY_TEXT(name) it->name = any_text(random);
#define ANY_NUMBER(name)                                                                           \
    memcpy(&it->name, &(uint64_t){random_bits(random) >> random_below(random, 64)},                \
           sizeof it->name);
#define ANY_FLAG(name) it->name = random_below(random, 2);
#define ANY_FLOAT(name) it->name = (float)any_number(random);
#define ANY_DOUBLE(name) it->name = any_number(random);
#define ANY_VECTOR(name) it->name[random_below(random, SPI_COUNT(it->name))] = 0.5f;
#define ANY_OPTIONAL(name)                                                                         \
    ANY_FLAG(has_##name)                                                                           \
    it->name = it->has_##name ? (float)any_number(random) : 0;
#define ANY_FIELD(number, type, name) ANY_##type(name)
#define ANY_EVENT(kind, member, number, FIELDS)                                                    \
    static sp_event any_##member(test_random *random) {                                            \
        sp_event event = {kind, random_bits(random) >> random_below(random, 64)};                  \
        sp_##member *it = &event.member;                                                           \
        FIELDS(ANY_FIELD)                                                                          \
        return event;                                                                              \
    }
SPI_EVENTS(ANY_EVENT)

#define MAKER(kind, member, number, FIELDS) any_##member,
static sp_event (*const MAKERS[])(test_random *) = {SPI_EVENTS(MAKER)};

static spi_wire_field first_field(const uint8_t *bytes, const uint8_t *end) {
    spi_wire_field field;
    ck_assert(spi_wire_read_field(&(spi_wire_reader){bytes, end}, &field));
    return field;
}

static void assert_reads_as(spi_wire_field field, const sp_event *wanted) {
    sp_event event;
    memset(&event, 0xAB, sizeof event); /* as a game's array may be */
    ck_assert(spi_is_event(field.tag) && spi_read_event(&field, &event));
    test_event_text texts[] = {event_text(&event), event_text(wanted)};
    ck_assert_str_eq(texts[0].text, texts[1].text);
}

TEST_EACH(an_event_is_read_back_bit_for_bit, SPI_COUNT(MAKERS)) {
    test_random random = {(uint64_t)_i};
    for (int round = 0; round < 300; round++) {
        sp_event event = MAKERS[_i](&random);
        uint8_t bytes[SPI_MAX_ENCODED_EVENT];
        assert_reads_as(first_field(bytes, spi_write_event(bytes, &event)), &event);
    }
}

static uint8_t *put_unknown(uint8_t *out, test_random *random) {
    int number = 40 + (int)random_below(random, 5000);
    switch (random_below(random, 5)) {
    case 0:
        return spi_wire_put_varint(out, number, random_bits(random));
    case 1:
        return spi_wire_put_float(out, number, 1);
    case 2:
        return spi_wire_put_double(out, number, 1);
    case 3:
        out = spi_wire_put_varint(spi_wire_write_tag(out, number, SPI_WIRE_GROUP), 1, 99);
        return spi_wire_write_tag(mempcpy(out, "\x13\x14", 2), number, SPI_WIRE_GROUP_END);
    default:
        return spi_wire_put_bytes(out, number, "\0later", 6);
    }
}

TEST_EACH(fields_may_come_in_any_order_and_among_those_of_later_releases, SPI_COUNT(MAKERS)) {
    test_random random = {(uint64_t)_i};
    for (int round = 0; round < 300; round++) {
        sp_event event = MAKERS[_i](&random);
        uint8_t bytes[SPI_MAX_ENCODED_EVENT];
        spi_wire_field whole = first_field(bytes, spi_write_event(bytes, &event));
        spi_wire_reader parts[32];
        uint32_t count = 0;
        for (spi_wire_reader in = whole.content; in.next != in.end; count++) {
            const uint8_t *start = in.next;
            ck_assert(spi_wire_read_field(&in, &(spi_wire_field){0}));
            uint32_t place = round % 2 ? random_below(&random, count + 1) : count;
            parts[count] = parts[place];
            parts[place] = (spi_wire_reader){start, in.next};
        }
        uint8_t mixed[ROOM];
        uint8_t *out = mixed;
        for (uint32_t i = 0; i < count; i++) {
            out = mempcpy(out, parts[i].next, spi_wire_left(parts[i]));
            out = random_below(&random, 3) ? out : put_unknown(out, &random);
        }
        assert_reads_as((spi_wire_field){whole.tag, .content = {mixed, out}}, &event);
    }
}

/* Of a response's direction, each digit of `parts` packs so many numbers, or with 0 one alone. */
static bool read_direction(const char *parts, sp_event *event) {
    const float numbers[] = {1, 2, 3, 4, 5, 6};
    const float *next = numbers;
    uint8_t bytes[64];
    uint8_t *out = bytes;
    for (; *parts; parts++) {
        size_t count = (size_t)(*parts - '0');
        out = count ? spi_wire_put_bytes(out, 10, next, count * sizeof *next)
                    : spi_wire_put_float(out, 10, *next);
        next += count ? count : 1;
    }
    return spi_read_event(
        &(spi_wire_field){SPI_WIRE_TAG(4, SPI_WIRE_DELIMITED), .content = {bytes, out}}, event);
}

TEST_EACH(a_vectors_parts_are_joined_and_must_fill_it, 4) {
    const char *const whole[] = {"12", "000", "20", "02"};
    const char *const misfits[] = {"2", "33", "30", "00"};
    sp_event event;
    ck_assert(read_direction(whole[_i], &event));
    ck_assert_mem_eq(event.response.direction, ((float[]){1, 2, 3}), sizeof(float[3]));
    ck_assert(!read_direction(misfits[_i], &event));
}

TEST(a_field_past_15_has_a_tag_of_two_bytes) {
    uint8_t bytes[32];
    uint8_t *end = spi_wire_put_float(spi_wire_put_varint(bytes, 16, 5), 2047, 1.5f);
    ck_assert(end - bytes == 9 && memcmp(bytes, "\x80\x01\x05\xfd\x7f", 5) == 0);
    spi_wire_reader in = {bytes, end};
    uint64_t number = 0;
    float value = 0;
    ck_assert(spi_wire_varint_field(&in, 32, &number) && number == 0);
    ck_assert(spi_wire_varint_field(&in, 16, &number) && spi_wire_float_field(&in, 2047, &value));
    ck_assert(number == 5 && value == 1.5f && in.next == in.end);
}
