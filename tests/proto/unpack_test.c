/* Messages in parts, and groups. Google's libraries read the two sides of each row alike. */
#include "proto/messages/unpack.h"

#include "proto/messages/decode.h"
#include "proto/wire/any_field.h"
#include "proto/wire/write.h"
#include "sixphase/v1/analyzer.pb-c.h"
#include "tests/support/test.h"

#define BYTES(text)                                                                                \
    { (const uint8_t *)(text), sizeof(text) - 1 }

typedef struct bytes {
    const uint8_t *data;
    size_t size;
} bytes;

static const ProtobufCMessageDescriptor *const COMMAND = &sixphase__v1__command__descriptor;

static const bytes SAME_COMMANDS[][2] = {
    /* An open's profile, and then its name. */
    {BYTES("\x12\x03\x0a\x01p\x08\x07\x12\x03\x12\x01n"),
     BYTES("\x08\x07\x12\x06\x0a\x01p\x12\x01n")},
    /* The last of a scalar wins, even if it is the default. */
    {BYTES("\x12\x05\x0a\x01p\x18\x01\x12\x05\x0a\x01q\x18\x00"), BYTES("\x12\x03\x0a\x01q")},
    /* Positions are joined, packed or not. */
    {BYTES("\x22\x06\x1a\x04PPPP\x22\x00\x22\x05\x1dQQQQ"), BYTES("\x22\x0a\x1a\x08PPPPQQQQ")},
    /* A close replaces the open before it, which the next does not merge with. */
    {BYTES("\x12\x03\x0a\x01p\x1a\x00\x12\x03\x12\x01n\x12\x02\x18\x01"),
     BYTES("\x12\x05\x12\x01n\x18\x01")},
    {BYTES("\x12\x03\x0a\x01p\x12\x03\x12\x01n\x1a\x00"), BYTES("\x1a\x00")},
    /* A lesson's action is in two parts of the lesson. */
    {BYTES("\x5a\x07\x1a\x05\x0a\x01j\x1a\x00\x5a\x06\x1a\x04\x1a\x00\x20\x01"),
     BYTES("\x5a\x0b\x1a\x09\x0a\x01j\x1a\x00\x1a\x00\x20\x01")},
    /* What a group holds is not the message's, though it has its numbers. */
    {BYTES("\x08\x07\x7b\x08\x09\x73\x1a\x00\x74\x7c"), BYTES("\x08\x07")},
    {BYTES("\x12\x07\x0a\x01p\x7b\x18\x01\x7c"), BYTES("\x12\x03\x0a\x01p")},
    /* A group with a close's number is no close. */
    {BYTES("\x12\x03\x0a\x01p\x1b\x1c\x12\x02\x18\x01"), BYTES("\x12\x05\x0a\x01p\x18\x01")},
};

TEST_EACH(parts_are_merged_and_groups_are_skipped, SPI_COUNT(SAME_COMMANDS)) {
    const bytes *row = SAME_COMMANDS[_i];
    ProtobufCMessage *message = spi_unpack(COMMAND, NULL, row[0].size, row[0].data);
    ck_assert_ptr_nonnull(message);
    uint8_t packed[64];
    ck_assert_uint_eq(protobuf_c_message_pack(message, packed), row[1].size);
    ck_assert_mem_eq(packed, row[1].data, row[1].size);
    protobuf_c_message_free_unpacked(message, NULL);
}

static const bytes MALFORMED[] = {
    BYTES("\x7b"),                         /* a group with no end */
    BYTES("\x7c"),                         /* an end with no group */
    BYTES("\x7b\x73\x7c\x74"),             /* ends in the wrong order */
    BYTES("\x12\x01\x7b\x12\x01\x7c"),     /* a group across two parts */
    BYTES("\x12\x01\x18\x12\x01\x01"),     /* a field across two parts */
    BYTES("\x12\x01\x18\x1a\x00\x7b\x7c"), /* a cut field in what is replaced */
};

TEST_EACH(what_is_malformed_is_still_refused, SPI_COUNT(MALFORMED)) {
    ck_assert_ptr_null(spi_unpack(COMMAND, NULL, MALFORMED[_i].size, MALFORMED[_i].data));
}

TEST_EACH(groups_nest_only_so_deep, 2) {
    size_t depth = SPI_WIRE_MAX_GROUP_DEPTH + (size_t)_i;
    uint8_t nested[2 * (SPI_WIRE_MAX_GROUP_DEPTH + 1)];
    memset(nested, 0x7b, depth);
    memset(nested + depth, 0x7c, depth);
    ProtobufCMessage *message = spi_unpack(COMMAND, NULL, 2 * depth, nested);
    ck_assert_int_eq(message == NULL, _i);
    protobuf_c_message_free_unpacked(message, NULL);
}

/* Merging each part into those before it would copy 80 GB. */
TEST(the_most_parts_take_memory_in_proportion) {
    enum {
        PARTS = 200000
    };
    static uint8_t parts[PARTS][7];
    for (size_t i = 0; i < PARTS; i++) {
        uint8_t *snapshot = spi_wire_put_length(parts[i], 4, 5);
        spi_wire_put_fixed(snapshot, 3, &(float){(float)i}, sizeof(float));
    }
    spi_arena arena = {.limit = SPI_MAX_DECODED_SIZE};
    spi_fault fault;
    const Sixphase__V1__Command *command =
        spi_decode(&arena, COMMAND, (const uint8_t *)parts, sizeof parts, &fault);
    ck_assert_msg(command, "%s", fault.error.message);
    ck_assert_uint_eq(command->snapshot->n_positions, PARTS);
    ck_assert_float_eq(command->snapshot->positions[PARTS - 1], PARTS - 1);
    spi_arena_free(&arena);
}

TEST(a_merge_that_has_no_room_is_told_from_bad_bytes) {
    const bytes *row = SAME_COMMANDS[0];
    spi_fault fault;
    size_t limit = 8;
    for (void *command = NULL; !command; limit += 8) {
        spi_arena arena = {.limit = limit};
        command = spi_decode(&arena, COMMAND, row->data, row->size, &fault);
        ck_assert(command || fault.code == SPI_GRPC_RESOURCE_EXHAUSTED);
        spi_arena_free(&arena);
    }
    ck_assert_uint_gt(limit, 2 * row->size);
}
