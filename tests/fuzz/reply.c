/* Whatever event the SDK reads from a reply has its strings, and is the same once it has been
 * written and read again. */
#include <string.h>

#include "proto/wire/events.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/samples.h"
#include "tests/fuzz/target.h"
#include "tests/support/event_log.h"

static void read_again(const sp_event *event, size_t size) {
    test_event_text text = event_text(event);
    if (event->kind == SP_EVENT_REFUSAL) {
        return;
    }
    uint8_t *room = malloc(size + SPI_MAX_ENCODED_EVENT);
    REQUIRE(room);
    spi_wire_field field;
    sp_event again;
    REQUIRE(spi_wire_read_field(&(spi_wire_reader){room, spi_write_event(room, event)}, &field));
    REQUIRE(spi_read_event(&field, &again) && strcmp(event_text(&again).text, text.text) == 0);
    free(room);
}

static bool run(const uint8_t *bytes, size_t size) {
    uint8_t *copy = exact_copy(bytes, size);
    bool sound = true;
    for (spi_wire_reader reply = {copy, copy + size}; sound && reply.next != reply.end;) {
        spi_wire_field field;
        sp_event event;
        sound = spi_wire_read_field(&reply, &field);
        if (sound && spi_is_event(field.tag) && (sound = spi_read_event(&field, &event))) {
            read_again(&event, size);
        }
    }
    free(copy);
    return sound;
}

static void make_seeds(seed_sink sink) {
    spi_buffer reply = {0};
    add_first_reply(&reply);
    seed_with_buffer(sink, &reply);
}

const fuzz_target fuzz_reply = {"reply", run, make_seeds};
