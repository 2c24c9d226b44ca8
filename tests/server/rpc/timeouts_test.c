#include "tests/server/rpc/pair.h"
#include "tests/support/test.h"

enum {
    KIB = 1 << 10,
    MIB = 1 << 20,
};

static const uint8_t PREFIX_OF_100[] = {0, 0, 0, 0, 100};

/* Moves the clock from deadline to deadline, as the sockets would, and so also proves that the
 * connection asks to be woken. `step` is what the client does each time. */
static void wait_for(test_pair *pair, uint64_t nanoseconds, void (*step)(test_pair *pair)) {
    uint64_t end = pair->now + nanoseconds;
    while (spi_rpc_connection_deadline(pair->connection) <= end) {
        uint64_t due = spi_rpc_connection_deadline(pair->connection);
        pair->now = due > pair->now ? due : pair->now;
        step(pair);
    }
    pair->now = end;
}

static void pass(test_pair *pair, unsigned seconds) {
    wait_for(pair, seconds * SPI_RPC_SECOND, pair_settle);
}

static void only_listen(test_pair *pair) {
    pair_to_client(pair);
}

static void take_no_output(test_pair *pair) {
    spi_rpc_connection_advance(pair->connection, pair->now);
}

static test_call *open_with_call(test_pair *pair, spi_rpc_options limits, const char *path) {
    pair_open_with(pair, limits);
    test_call *call = client_call(&pair->client, path);
    pair_settle(pair);
    return call;
}

static void expect_drop(const test_pair *pair, spi_rpc_drop drop, bool whole_connection) {
    for (int i = 0; i < SPI_RPC_DROP_COUNT; i++) {
        ck_assert_uint_eq(pair->statistics.dropped[i], i == (int)drop);
    }
    ck_assert(spi_rpc_connection_is_over(pair->connection) == whole_connection);
}

TEST(a_quiet_client_that_answers_pings_stays) {
    test_pair pair;
    test_call *call = open_with_call(&pair, (spi_rpc_options){0}, "/t/Echo");
    pass(&pair, 3600);
    call_say(call, "still here");
    pair_settle(&pair);
    call_expect(call, "still here");
    pair_close(&pair);
}

TEST(a_silent_client_is_dropped_after_thirty_seconds) {
    test_pair pair;
    test_call *call = open_with_call(&pair, (spi_rpc_options){0}, "/t/Echo");
    wait_for(&pair, 30 * SPI_RPC_SECOND - 1, only_listen);
    ck_assert_int_eq(call_status(call), -1);
    wait_for(&pair, 1, only_listen);
    ck_assert_int_eq(call_status(call), SPI_GRPC_UNAVAILABLE);
    assert_contains(call->headers, "silent for the limit of 30 s");
    ck_assert_uint_eq(pair.client.goaway_count, 1);
    expect_drop(&pair, SPI_RPC_DROP_SILENT, true);
    pair_close(&pair);
}

TEST(a_server_that_was_suspended_pings_before_it_drops) {
    test_pair pair;
    open_with_call(&pair, (spi_rpc_options){0}, "/t/Echo");
    pair.now += 3600 * SPI_RPC_SECOND;
    pair_to_client(&pair);
    ck_assert(!spi_rpc_connection_is_over(pair.connection));
    pair_close(&pair);
}

TEST(a_greeting_that_trickles_gains_no_time) {
    test_pair pair;
    pair_open_with(&pair, (spi_rpc_options){.stall_seconds = 3});
    for (size_t i = 0; i < 3; i++) {
        ck_assert(!spi_rpc_connection_is_over(pair.connection));
        spi_rpc_connection_receive(pair.connection, (uint8_t[]){"PRI"} + i, 1, pair.now);
        wait_for(&pair, SPI_RPC_SECOND, only_listen);
    }
    expect_drop(&pair, SPI_RPC_DROP_GREETING, true);
    pair_close(&pair);
}

TEST_EACH(a_message_that_stalls_or_trickles_ends_its_call_alone_after_ten_seconds, 2) {
    test_pair pair;
    test_call *call = open_with_call(&pair, (spi_rpc_options){0}, "/t/Echo");
    test_call *neighbour = client_call(&pair.client, "/t/Echo");
    call_write(call, PREFIX_OF_100, _i ? sizeof PREFIX_OF_100 : 2);
    for (int second = 0; second < 10; second++) {
        call_write(call, "x", (size_t)_i);
        pair_settle(&pair);
        ck_assert_int_eq(call_status(call), -1);
        pass(&pair, 1);
    }
    ck_assert_int_eq(call_status(call), SPI_GRPC_UNAVAILABLE);
    assert_contains(call->headers, "unfinished for the limit of 10 s");
    ck_assert_int_eq(call_status(neighbour), -1);
    ck_assert_uint_eq(pair.statistics.calls_ended[SPI_GRPC_UNAVAILABLE], 1);
    expect_drop(&pair, SPI_RPC_DROP_STALLED, false);
    pair_close(&pair);
}

TEST(a_stream_that_is_always_in_the_middle_of_some_message_has_not_stalled) {
    test_pair pair;
    test_call *call = open_with_call(&pair, (spi_rpc_options){0}, "/t/Echo");
    const uint8_t body[100] = {0};
    for (int i = 0; i < 5; i++) {
        call_write(call, PREFIX_OF_100, sizeof PREFIX_OF_100);
        pair_settle(&pair);
        pass(&pair, 9);
        call_write(call, body, sizeof body);
    }
    ck_assert_int_eq(call_status(call), -1);
    ck_assert_uint_eq(pair.service.messages, 4);
    pair_close(&pair);
}

TEST(a_single_request_must_be_ended_but_its_watch_may_last) {
    test_pair pair;
    test_call *unended = open_with_call(&pair, (spi_rpc_options){0}, "/t/Once");
    test_call *watch = client_call(&pair.client, "/t/Watch");
    call_say(unended, "hello");
    call_say(watch, "hello");
    call_half_close(watch);
    pair_settle(&pair);
    pass(&pair, 600);
    ck_assert_int_eq(call_status(unended), SPI_GRPC_UNAVAILABLE);
    ck_assert_int_eq(call_status(watch), -1);
    pair_close(&pair);
}

TEST(headers_that_stall_never_reach_a_method) {
    test_pair pair;
    pair_open(&pair);
    pair_settle(&pair);
    test_call *call = client_call(&pair.client, "/t/Echo");
    spi_buffer wire = {0};
    client_send(&pair.client, &wire);
    spi_rpc_connection_receive(pair.connection, wire.bytes, wire.size - 1, pair.now);
    wait_for(&pair, 10 * SPI_RPC_SECOND, only_listen);
    ck_assert_int_eq(call_status(call), SPI_GRPC_UNAVAILABLE);
    spi_rpc_connection_receive(pair.connection, wire.bytes + wire.size - 1, 1, pair.now);
    ck_assert_uint_eq(pair.service.started, 0);
    spi_buffer_free(&wire);
    pair_close(&pair);
}

TEST(a_call_that_is_held_back_has_not_stalled_but_ends_unread_after_a_minute) {
    test_pair pair;
    test_call *call = open_with_call(&pair, (spi_rpc_options){.max_unsent_size = 1}, "/t/Echo");
    call->not_reading = true;
    call_say_filler(call, MIB);
    call_say_filler(call, (size_t)2 * MIB);
    pair_settle(&pair);
    pass(&pair, 59);
    ck_assert_int_eq(call_status(call), -1);
    pass(&pair, 1);
    ck_assert_int_eq(call_status(call), SPI_GRPC_RESOURCE_EXHAUSTED);
    assert_contains(call->headers, "read no reply for the limit of 60 s");
    ck_assert_uint_lt(pair.held.used, (size_t)64 * KIB);
    expect_drop(&pair, SPI_RPC_DROP_NOT_READING, false);
    pair_close(&pair);
}

TEST(a_slow_reader_stays) {
    test_pair pair;
    test_call *call = open_with_call(&pair, (spi_rpc_options){0}, "/t/Echo");
    call->not_reading = true;
    call_say_filler(call, MIB);
    for (int i = 0; i < 4; i++) {
        nghttp2_submit_window_update(call->http2, NGHTTP2_FLAG_NONE, call->id, 100 * KIB);
        pair_settle(&pair);
        pass(&pair, 59);
    }
    ck_assert_int_eq(call_status(call), -1);
    pair_close(&pair);
}

TEST_EACH(a_status_does_not_wait_for_ever_behind_unread_replies, 2) {
    test_pair pair;
    pair_open(&pair);
    test_call *call = client_call_with(&pair.client, "/t/Once", "grpc-timeout", _i ? "5S" : "1H");
    call->not_reading = true;
    call_say_filler(call, MIB);
    call_half_close(call);
    pair_settle(&pair);
    pass(&pair, _i ? 5 : 60);
    ck_assert_int_eq(call_status(call),
                     _i ? SPI_GRPC_DEADLINE_EXCEEDED : SPI_GRPC_RESOURCE_EXHAUSTED);
    pair_close(&pair);
}

TEST(a_connection_whose_socket_takes_nothing_is_dropped) {
    test_pair pair;
    test_call *call = open_with_call(&pair, (spi_rpc_options){.unread_seconds = 5}, "/t/Echo");
    call_say(call, "hello");
    pair_to_server(&pair);
    wait_for(&pair, 5 * SPI_RPC_SECOND - 1, take_no_output);
    ck_assert(!spi_rpc_connection_is_over(pair.connection));
    wait_for(&pair, 1, take_no_output);
    expect_drop(&pair, SPI_RPC_DROP_NOT_READING, true);
    pair_close(&pair);
}

TEST(large_buffers_are_given_back_a_second_after_their_use) {
    test_pair pair;
    test_call *call = open_with_call(&pair, (spi_rpc_options){0}, "/t/Echo");
    call_say_filler(call, (size_t)3 * MIB);
    pair_settle(&pair);
    ck_assert_uint_gt(pair.held.used, (size_t)6 * MIB);
    for (int frame = 0; frame < 11; frame++) {
        call_say(call, "small");
        pair_settle(&pair);
        wait_for(&pair, 100 * SPI_RPC_MILLISECOND, pair_settle);
    }
    ck_assert_uint_lt(pair.held.used, (size_t)64 * KIB);
    pair_close(&pair);
}

TEST(a_backlog_is_worked_off_in_shares) {
    test_pair pair;
    test_call *call = open_with_call(&pair, (spi_rpc_options){.max_unsent_size = MIB}, "/t/Echo");
    call->not_reading = true;
    for (int i = 0; i < 2048; i++) {
        call_say_filler(call, KIB - sizeof PREFIX_OF_100);
    }
    pair_settle(&pair);
    nghttp2_submit_window_update(call->http2, NGHTTP2_FLAG_NONE, call->id, 4 * MIB);
    nghttp2_submit_window_update(call->http2, NGHTTP2_FLAG_NONE, 0, 4 * MIB);
    pair_to_server(&pair);
    spi_buffer wire = {0};
    spi_rpc_connection_send(pair.connection, &wire, SIZE_MAX);
    size_t before = pair.service.messages;
    spi_rpc_connection_advance(pair.connection, pair.now);
    ck_assert_uint_eq(pair.service.messages - before, 64);
    ck_assert_uint_eq(spi_rpc_connection_deadline(pair.connection), 0);
    spi_buffer_free(&wire);
    pair_close(&pair);
}

TEST_EACH(breaking_the_rules_of_http2_is_counted_once, 2) {
    uint8_t data_on_stream_0[] = {0, 0, 1, 0, 0, 0, 0, 0, 0, 'x'};
    test_pair pair;
    pair_open(&pair);
    if (_i) {
        pair_settle(&pair);
    }
    spi_rpc_connection_receive(pair.connection, data_on_stream_0, sizeof data_on_stream_0,
                               pair.now);
    pair_to_client(&pair);
    expect_drop(&pair, SPI_RPC_DROP_PROTOCOL, true);
    pair_close(&pair);
}

TEST(only_the_calls_that_the_server_ends_itself_are_counted) {
    test_pair pair;
    test_call *ousted = open_with_call(&pair, (spi_rpc_options){0}, "/t/Echo");
    client_call(&pair.client, "/t/Oust");
    client_call(&pair.client, "/t/Nothing");
    pair_settle(&pair);
    ck_assert_int_eq(call_status(ousted), SPI_GRPC_ABORTED);
    for (int code = 0; code < SPI_RPC_CODE_COUNT; code++) {
        ck_assert_uint_eq(pair.statistics.calls_ended[code], code == SPI_GRPC_UNIMPLEMENTED);
    }
    pair_close(&pair);
}

TEST_EACH(each_header_counts_32_bytes_more_than_its_name_and_value, 2) {
    /* The six usual headers have 86 bytes, and the seventh has a name of one. */
    static char value[16 * KIB];
    memset(value, 'v', 16 * KIB - 7 * 32 - 86 - 1 + (size_t)_i);
    test_pair pair;
    pair_open(&pair);
    test_call *call = client_call_with(&pair.client, "/t/Echo", "x", value);
    pair_settle(&pair);
    ck_assert_int_eq(call_status(call), _i ? SPI_GRPC_RESOURCE_EXHAUSTED : -1);
    pair_close(&pair);
}
