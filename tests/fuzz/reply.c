/* The SDK's decoder of replies always moves on, reads what nanopb alone reads, and each string of
 * an event is there and ends. */
#include <string.h>

#include "client/sdk/fast_events.h"
#include "tests/client/sdk/same_field.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/samples.h"
#include "tests/fuzz/target.h"

static bool fits(const char *text, size_t size) {
    return text && strlen(text) < size;
}

static bool has_its_strings(const sp_event *event, size_t size) {
    switch (event->kind) {
    case SP_EVENT_RESPONSE:
        return fits(event->response.region, size) && fits(event->response.context, size);
    case SP_EVENT_CYCLE_END:
        return fits(event->cycle_end.region, size) && fits(event->cycle_end.context, size);
    case SP_EVENT_FORECAST:
        return fits(event->forecast.region, size) && fits(event->forecast.context, size);
    case SP_EVENT_FOOTFALL:
        return fits(event->footfall.foot, size);
    case SP_EVENT_REFUSAL:
        return fits(event->problem.message, size);
    default:
        return true;
    }
}

static bool run(const uint8_t *bytes, size_t size) {
    uint8_t *copy = exact_copy(bytes, size);
    spi_reply reply = {copy, size};
    uint8_t *other_copy = exact_copy(bytes, size);
    spi_reply other = {other_copy, size};
    bool sound = true;
    while (sound && reply.size > 0) {
        size_t left = reply.size;
        spi_reply_field field;
        memset(&field, 0, sizeof field);
        memset(&field.event, 0xAB, sizeof field.event); /* as a game's array may be */
        sound = spi_read_fast_event(&reply, &field.event) || spi_decode_field(&reply, &field);
        REQUIRE(!sound || (reply.size < left && has_its_strings(&field.event, size)));
        spi_reply_field wanted;
        REQUIRE(spi_decode_field(&other, &wanted) == sound);
        REQUIRE(!sound || (other.size == reply.size && same_field(&field, &wanted)));
    }
    free(other_copy);
    free(copy);
    return sound;
}

static void make_seeds(seed_sink sink) {
    spi_buffer reply = {0};
    add_first_reply(&reply);
    seed_with_buffer(sink, &reply);
}

const fuzz_target fuzz_reply = {"reply", run, make_seeds};
