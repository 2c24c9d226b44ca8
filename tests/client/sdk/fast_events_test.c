/* The events that are read by hand are those that nanopb reads, whatever the bytes. */
#include "base/memory.h"
#include "client/sdk/fast_events.h"
#include "proto/wire/write.h"
#include "tests/client/sdk/same_field.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

enum {
    ROOM = 1024
};

/* The fields of TickReply's fields 4 to 7, in order: an id, a 32-bit count, an enum, a bool, a
 * string, a float, a double, and a vector of either. */
static const char *const LAYOUTS[] = {"iseddccffFsi", "iscedcdfsi", "iffffebfff", "isbddD"};

static uint8_t *put_any(uint8_t *out, int field, char type, test_random *random) {
    char text[200];
    memset(text, 'a' + field, sizeof text);
    double xyz[3] = {random_normal(random), 2, 3};
    uint64_t bits = random_bits(random);
    switch (type) {
    case 'i':
        return spi_wire_put_varint(out, field, bits >> random_below(random, 64));
    case 'c':
        return spi_wire_put_varint(out, field, bits >> (32 + random_below(random, 32)));
    case 'e':
        return spi_wire_put_varint(out, field, bits % 8);
    case 'b':
        return spi_wire_put_varint(out, field, 1);
    case 's':
        return spi_wire_put_bytes(out, field, text, bits % (bits & 256 ? 12 : sizeof text));
    case 'f':
        return spi_wire_put_fixed(out, field, &(float){bits & 3 ? (float)xyz[0] : 0}, 4);
    case 'd':
        return spi_wire_put_double(out, field, xyz[0]);
    default:
        return spi_wire_put_bytes(out, field, xyz, type == 'D' ? sizeof xyz : sizeof(float[3]));
    }
}

static size_t write_any_event(uint8_t bytes[static ROOM], test_random *random) {
    int kind = (int)random_below(random, SPI_COUNT(LAYOUTS));
    uint8_t *start = spi_wire_begin_message(bytes, 4 + kind);
    uint8_t *out = start;
    for (int i = 0; LAYOUTS[kind][i]; i++) {
        out = random_below(random, 4) ? put_any(out, i + 1, LAYOUTS[kind][i], random) : out;
    }
    return (size_t)(spi_wire_end_message(start, out) - bytes);
}

/* Returns whether it was plain. */
static bool read_both_ways(const uint8_t *bytes, size_t size) {
    uint8_t copies[2][ROOM];
    spi_reply ours = {memcpy(copies[0] + ROOM - size, bytes, size), size};
    spi_reply theirs = {memcpy(copies[1] + ROOM - size, bytes, size), size};
    spi_reply_field fields[2];
    memset(fields, 0, sizeof fields);
    memset(&fields[0].event, 0xAB, sizeof fields[0].event); /* as a game's array may be */
    if (!spi_read_fast_event(&ours, &fields[0].event)) {
        ck_assert(ours.size == size && memcmp(ours.bytes, bytes, size) == 0);
        return false;
    }
    ck_assert(spi_decode_field(&theirs, &fields[1]) && ours.size == theirs.size &&
              same_field(&fields[0], &fields[1]));
    return true;
}

TEST(a_fast_event_is_read_as_nanopb_reads_it) {
    test_random random = {1};
    for (int round = 0; round < 2000; round++) {
        uint8_t bytes[ROOM];
        ck_assert(read_both_ways(bytes, write_any_event(bytes, &random)));
    }
}

TEST(a_damaged_event_is_read_as_nanopb_reads_it_or_is_left_untouched) {
    test_random random = {2};
    int plain = 0;
    for (int round = 0; round < 20000; round++) {
        uint8_t bytes[ROOM];
        uint32_t size = (uint32_t)write_any_event(bytes, &random);
        uint8_t damage = round % 4 ? (uint8_t)random_bits(&random) : 0;
        bytes[random_below(&random, size)] = damage;
        plain += read_both_ways(bytes, round % 10 ? size : 1 + random_below(&random, size));
    }
    ck_assert(plain > 2000 && plain < 18000);
}
