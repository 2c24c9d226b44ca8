#include "server/services/tick_field.h"

#include "base/memory.h"
#include "tests/support/test.h"

#define BYTES(text) (text), sizeof(text) - 1

static const struct {
    const char *bytes;
    size_t size;
    uint64_t tag;
    size_t field_size;
} rows[] = {
    {BYTES("\x08\x81\x00\x08"), SPI_TICK_SEQUENCE_TAG, 3},
    {BYTES("\x9A\x00\x81\x00z\x08"), SPI_TICK_COMMAND_TAG, 5},
    {BYTES("\x7Dwxyz\x08"), 0x7D, 5},
    {BYTES("\x79stuvwxyz\x08"), 0x79, 9},
    {BYTES("\x7B\x73\x1A\x01\x7C\x74\x7C\x08"), 0x7B, 7},
    {BYTES("\x7B\x08\x01"), 0, 3},
    {BYTES("\x7C\x08\x01"), 0, 3},
    {BYTES("\x7E\x08\x01"), 0, 3},
    {BYTES("\x1A\x05z"), 0, 3},
    {BYTES("\x08\x80"), 0, 2},
};

TEST_EACH(a_field_is_cut_where_it_ends_or_else_takes_the_rest, SPI_COUNT(rows)) {
    const uint8_t *bytes = (const uint8_t *)rows[_i].bytes;
    spi_wire_reader tick = {bytes, bytes + rows[_i].size};
    spi_tick_field field = spi_tick_field_take(&tick);
    ck_assert_uint_eq(field.tag, rows[_i].tag);
    ck_assert_uint_eq(spi_wire_left(field.whole), rows[_i].field_size);
    ck_assert_ptr_eq(tick.next, field.whole.end);
}
