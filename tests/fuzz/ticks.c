/* A tick gets a reply that protobuf-c can decode, or ends its world with a clear fault. */
#include "base/text.h"
#include "server/services/ticker.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/samples.h"
#include "tests/fuzz/target.h"

static bool answer(spi_ticker *ticker, spi_world *world, const uint8_t *bytes, size_t size) {
    spi_fault fault;
    const spi_buffer *encoded = spi_ticker_run(ticker, world, bytes, size, &fault);
    if (!encoded) {
        REQUIRE(fault.code != SPI_GRPC_OK);
        return refused_clearly(&fault.error);
    }
    tick_reply *reply = sixphase__v1__tick_reply__unpack(NULL, encoded->size, encoded->bytes);
    REQUIRE(reply);
    /* Other languages' decoders drop a whole reply for one string that is not UTF-8. */
    for (size_t i = 0; i < reply->n_refusals; i++) {
        REQUIRE(reply->refusals[i]->code != 0 && spi_text_is_utf8(reply->refusals[i]->message));
    }
    for (size_t i = 0; i < reply->n_responses; i++) {
        REQUIRE(spi_text_is_utf8(reply->responses[i]->region) &&
                spi_text_is_utf8(reply->responses[i]->context));
    }
    sixphase__v1__tick_reply__free_unpacked(reply, NULL);
    return true;
}

static bool run(const uint8_t *bytes, size_t size) {
    spi_ticker ticker = spi_ticker_make(NULL);
    spi_world *world = spi_world_create(&(spi_world_options){.sink = spi_ticker_sink(&ticker)});
    bool answered = answer(&ticker, world, bytes, size);
    if (answered) {
        answer(&ticker, world, bytes, size); /* now against the state that it left */
    }
    spi_world_destroy(world);
    spi_ticker_free(&ticker);
    return answered;
}

static void make_seeds(seed_sink sink) {
    spi_buffer tick = {0};
    add_first_tick(&tick);
    seed_with_buffer(sink, &tick);
    add_message(&tick, TICK(PROFILES(PROFILE(.name = "p",
                                             LIST(text_pointer, skeleton, "pelvis", "spine_01",
                                                  "head", "hand_l", "hand_r", "foot_l", "foot_r"))),
                            COMMANDS(OPEN(1, .profile = "p"), LOCOMOTION(1, .speed = 200))));
    seed_with_buffer(sink, &tick);
}

const fuzz_target fuzz_ticks = {"ticks", run, make_seeds};
