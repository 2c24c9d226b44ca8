#include "tests/server/rpc/pair.h"
#include "tests/support/test.h"

TEST(a_call_ends_at_its_deadline_and_not_before) {
    test_pair pair;
    pair_open_with(&pair, (spi_rpc_options){.silence_seconds = 3600});
    test_call *soon = client_call_with(&pair.client, "/t/Echo", "grpc-timeout", "5m");
    test_call *late = client_call_with(&pair.client, "/t/Echo", "grpc-timeout", "1M");
    pair_settle(&pair);
    uint64_t start = pair.now;
    ck_assert_uint_eq(spi_rpc_connection_deadline(pair.connection), start + 5000000);
    pair.now = start + 4999999;
    pair_settle(&pair);
    ck_assert_int_eq(call_status(soon), -1);
    pair.now++;
    pair_settle(&pair);
    ck_assert_int_eq(call_status(soon), SPI_GRPC_DEADLINE_EXCEEDED);
    ck_assert_int_eq(call_status(late), -1);
    ck_assert_uint_eq(pair.service.closed, 1);
    ck_assert_uint_eq(spi_rpc_connection_deadline(pair.connection), start + 60000000000);
    pair_close(&pair);
}

TEST(one_call_can_end_another_which_then_gets_no_message) {
    test_pair pair;
    pair_open(&pair);
    test_call *old = client_call(&pair.client, "/t/Echo");
    pair_settle(&pair);
    test_call *new = client_call(&pair.client, "/t/Oust");
    call_say(old, "lost");
    call_say(new, "kept");
    pair_settle(&pair);
    ck_assert_int_eq(call_status(old), SPI_GRPC_ABORTED);
    call_expect(new, "kept");
    ck_assert_uint_eq(pair.service.messages, 1);
    ck_assert_uint_eq(pair.service.closed, 1);
    pair_close(&pair);
}

TEST(a_finished_call_closes_at_once_and_keeps_its_first_status_behind_its_replies) {
    test_pair pair;
    pair_open(&pair);
    test_call *call = client_call(&pair.client, "/t/Echo");
    call->not_reading = true;
    call_say_filler(call, 100000);
    pair_settle(&pair);
    spi_rpc_call_fail(pair.service.latest, SPI_GRPC_ABORTED, "first");
    spi_rpc_call_fail(pair.service.latest, SPI_GRPC_INTERNAL, "second");
    pair_settle(&pair);
    ck_assert_uint_eq(pair.service.closed, 1);
    call_start_reading(call);
    pair_settle(&pair);
    ck_assert_uint_eq(call->body.size, 100005);
    assert_contains(call->headers, "grpc-status: 10\ngrpc-message: first\n");
    pair_close(&pair);
}

TEST(a_cancelled_call_is_closed) {
    test_pair pair;
    pair_open(&pair);
    test_call *call = client_call(&pair.client, "/t/Echo");
    call_say(call, "unread");
    pair_to_server(&pair);
    nghttp2_submit_rst_stream(call->http2, NGHTTP2_FLAG_NONE, call->id, NGHTTP2_CANCEL);
    pair_settle(&pair);
    ck_assert_uint_eq(pair.service.closed, 1);
    ck_assert(!spi_rpc_connection_is_over(pair.connection));
    pair_close(&pair);
}

TEST(stopping_sends_goaway_twice_and_serves_the_calls_that_were_on_their_way) {
    test_pair pair;
    pair_open(&pair);
    pair_settle(&pair);
    test_call *call = client_call(&pair.client, "/t/Echo");
    spi_buffer in_flight = {0};
    client_send(&pair.client, &in_flight);
    spi_rpc_connection_stop(pair.connection, pair.now);
    pair_to_client(&pair);
    ck_assert_uint_eq(pair.client.goaway_count, 1);
    ck_assert_int_eq(pair.client.goaways[0], INT32_MAX);

    spi_rpc_connection_receive(pair.connection, in_flight.bytes, in_flight.size, pair.now);
    pair_settle(&pair);
    ck_assert_uint_eq(pair.client.goaway_count, 2);
    ck_assert_int_eq(pair.client.goaways[1], call->id);
    ck_assert(!spi_rpc_connection_is_over(pair.connection));

    call_say(call, "still here");
    call_half_close(call);
    pair_settle(&pair);
    call_expect(call, "still here");
    ck_assert_int_eq(call_status(call), SPI_GRPC_OK);
    ck_assert(spi_rpc_connection_is_over(pair.connection));
    spi_buffer_free(&in_flight);
    pair_close(&pair);
}

TEST(stopping_does_not_wait_for_ever_for_a_silent_client) {
    test_pair pair;
    pair_open(&pair);
    pair_settle(&pair);
    ck_assert_uint_gt(spi_rpc_connection_deadline(pair.connection), pair.now + SPI_RPC_SECOND);
    spi_rpc_connection_stop(pair.connection, pair.now);
    pair_to_client(&pair);
    ck_assert(!spi_rpc_connection_is_over(pair.connection));
    pair.now += 500 * SPI_RPC_MILLISECOND;
    pair_to_client(&pair);
    ck_assert(spi_rpc_connection_is_over(pair.connection));
    pair_close(&pair);
}

TEST(a_peer_that_never_speaks_is_dropped) {
    test_pair pair;
    pair_open(&pair);
    pair.now += SPI_RPC_DEFAULT_STALL_SECONDS * SPI_RPC_SECOND;
    pair_to_client(&pair);
    ck_assert(spi_rpc_connection_is_over(pair.connection));
    pair_close(&pair);
}

static void use_everything(test_pair *pair) {
    test_call *once = client_call_with(&pair->client, "/t/Once", "grpc-timeout", "1S");
    call_say(once, "hello");
    call_half_close(once);
    test_call *echo = client_call(&pair->client, "/t/Echo");
    call_say_filler(echo, 2000);
    call_say_filler(echo, 2000);
    pair_settle(pair);
    call_say(client_call(&pair->client, "/t/Oust"), "mine");
    client_call(&pair->client, "/t/Unknown");
    pair_settle(pair);
    spi_rpc_connection_stop(pair->connection, pair->now);
    pair_settle(pair);
}

TEST(any_allocation_of_a_call_may_fail) {
    bool failed = true;
    for (size_t nth = 1; failed; nth++) {
        test_pair pair;
        pair_open_with(&pair, (spi_rpc_options){.max_unsent_size = 100});
        pair.longest_cut = 1500;
        pair.service.heap.fail_at = pair.service.heap.allocations + nth;
        use_everything(&pair);
        failed = heap_failed(&pair.service.heap);
        ck_assert(failed || pair.service.messages == 4);
        pair_close(&pair);
    }
}

TEST(any_allocation_of_a_new_connection_may_fail) {
    bool failed = true;
    for (size_t nth = 1; failed; nth++) {
        test_service service;
        spi_rpc_options options = service_options(&service, (spi_rpc_options){0});
        service.heap.fail_at = nth;
        spi_rpc_connection *connection = spi_rpc_connection_open(&options, (spi_rpc_waker){0}, 0);
        failed = heap_failed(&service.heap);
        ck_assert(failed == !connection);
        spi_rpc_connection_free(connection);
        service_expect_clean(&service);
    }
}
