/* The flags that bound what a slow or greedy client can hold, each on the real server. */
#include "tests/server/ops/operator.h"
#include "tests/support/test.h"

#define MIB (1 << 20)
#define REPLY_BYTES "sixphase_reply_bytes_total"

enum {
    REFUSALS = 500,
    /* The channel lets 4 MiB lie untaken, and may have opened its window by as much again. */
    LEAST_IN_CLIENT = 4 * MIB,
    MOST_IN_CLIENT = 8 * MIB,
};

/* Queues ticks whose replies come to about `bytes`, and returns how many. */
static size_t ask_for_replies(test_peer *peer, size_t bytes) {
    char unknown[201] = "";
    memset(unknown, 'x', sizeof unknown - 1);
    spi_buffer tick = {0};
    for (int i = 0; i < REFUSALS; i++) {
        append_message(&tick, TICK(COMMANDS(OPEN(9, .profile = unknown))));
    }
    ck_assert(spi_call_send(peer->call, tick.bytes, tick.size));
    const tick_reply *reply = peer_receive(peer, &sixphase__v1__tick_reply__descriptor);
    size_t count = bytes / protobuf_c_message_get_packed_size(&reply->base);
    for (size_t i = 0; i < count; i++) {
        ck_assert(spi_call_send(peer->call, tick.bytes, tick.size));
    }
    spi_buffer_free(&tick);
    return count;
}

/* Keeps the peer's connection alive, but takes no reply, until the sample has reached `value`. */
static void pump_until(const test_server *server, test_peer *peer, const char *sample,
                       double value) {
    while (metric(server, sample) < value) {
        spi_channel_wait(peer->channel, 5);
    }
}

TEST(ticks_wait_at_the_flags_limit_of_unread_replies_and_none_is_lost) {
    test_server server;
    server_start(&server, FLAGS(WITH_HTTP, "--max-unread-mib=12"));
    test_peer slow = peer_stream(&server, "slow");
    size_t count = ask_for_replies(&slow, (size_t)24 * MIB);
    pump_until(&server, &slow, REPLY_BYTES, LEAST_IN_CLIENT + 11 * MIB);
    test_peer other = live_world(peer_stream(&server, "other"));
    for (size_t i = 0; i < count; i++) {
        spi_channel_pump(slow.channel);
        peer_tick(&other, TICK());
    }
    ck_assert_double_lt(metric(&server, REPLY_BYTES), MOST_IN_CLIENT + 13 * MIB);
    for (size_t i = 0; i < count; i++) {
        const tick_reply *reply = peer_receive(&slow, &sixphase__v1__tick_reply__descriptor);
        ck_assert_uint_eq(reply->n_refusals, REFUSALS);
    }
    peer_close(&slow);
    peer_close(&other);
    server_stop(&server);
}

TEST(a_world_that_reads_nothing_for_the_flags_time_ends) {
    test_server server;
    server_start(&server, FLAGS(WITH_HTTP, "--unread-seconds=2"));
    test_peer deaf = peer_stream(&server, "deaf");
    ask_for_replies(&deaf, MOST_IN_CLIENT + MIB);
    while (metric(&server, "sixphase_worlds") > 0) {
        spi_channel_wait(deaf.channel, 5);
    }
    server_await_log(&server, "the client read no reply for the limit of 2 s");
    assert_contains(server.log, "reason=not_reading");
    peer_close(&deaf);
    server_stop(&server);
}

TEST(a_client_that_answers_no_ping_in_the_flags_time_loses_its_world) {
    test_server server;
    server_start(&server, FLAGS(WITH_HTTP, "--silence-seconds=2"));
    test_peer frozen = live_world(peer_stream(&server, "frozen"));
    server_await_log(&server, "event=world_ended world=frozen");
    assert_contains(server.log, "silent for the limit of 2 s");
    ck_assert_double_eq(metric(&server, "sixphase_connections_dropped_total{reason=\"silent\"}"),
                        1);
    ck_assert_double_eq(metric(&server, "sixphase_sessions"), 0);
    peer_close(&frozen);
    server_stop(&server);
}

TEST(at_the_flags_limit_on_buffers_the_client_that_holds_most_is_dropped_alone) {
    test_server server;
    server_start(&server, FLAGS(WITH_HTTP, "--max-buffer-mib=1"));
    test_peer modest = live_world(peer_stream(&server, "modest"));
    test_peer greedy = live_world(peer_stream(&server, "greedy"));
    spi_buffer tick = {0};
    while (tick.size < (size_t)2 * MIB) {
        append_message(&tick, TICK(PROFILES(arm_profile)));
    }
    ck_assert(spi_call_send(greedy.call, tick.bytes, tick.size));
    spi_buffer_free(&tick);
    pump_until(&server, &greedy, "sixphase_connections_dropped_total{reason=\"buffers\"}", 1);
    server_await_log(&server, "their limit of 1048576 bytes");
    ck_assert_uint_eq(peer_tick(&modest, TICK(.sequence = 2))->sequence, 2);
    ck_assert_double_le(metric(&server, "sixphase_buffer_bytes"), MIB);
    peer_close(&modest);
    peer_close(&greedy);
    server_stop(&server);
}
