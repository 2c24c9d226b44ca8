#include "net/grpc/framing.h"
#include "tests/server/rpc/pair.h"
#include "tests/support/test.h"

enum {
    KIB = 1 << 10,
    MIB = 1 << 20,
    PREFIX = 5,
    FRAME_HEADER = 9,
};

TEST(the_windows_are_one_mebibyte_a_stream_and_four_a_connection) {
    test_pair pair;
    pair_open(&pair);
    test_call *call = client_call(&pair.client, "/t/Echo");
    pair_settle(&pair);
    ck_assert_int_eq(nghttp2_session_get_stream_remote_window_size(call->http2, call->id), MIB);
    ck_assert_int_eq(nghttp2_session_get_remote_window_size(call->http2), 4 << 20);
    pair_close(&pair);
}

TEST(messages_larger_than_the_windows_get_through) {
    test_pair pair;
    pair_open(&pair);
    test_call *call = client_call(&pair.client, "/t/Echo");
    call_say_filler(call, SPI_RPC_DEFAULT_MAX_MESSAGE_SIZE);
    call_say_filler(call, SPI_RPC_DEFAULT_MAX_MESSAGE_SIZE);
    call_half_close(call);
    pair_settle(&pair);
    ck_assert_uint_eq(call->body.size, (size_t)2 * (PREFIX + SPI_RPC_DEFAULT_MAX_MESSAGE_SIZE));
    ck_assert_int_eq(call_status(call), SPI_GRPC_OK);
    pair_close(&pair);
}

TEST(a_call_whose_replies_are_unread_waits_alone_and_loses_nothing) {
    const size_t count = 120;
    const size_t size = 100000;
    test_pair pair;
    pair_open(&pair);
    test_call *slow = client_call(&pair.client, "/t/Echo");
    slow->not_reading = true;
    for (size_t i = 0; i < count; i++) {
        call_say_filler(slow, size - PREFIX);
    }
    call_half_close(slow);
    pair_settle(&pair);
    size_t unsent = spi_rpc_call_unsent(pair.service.latest);
    ck_assert_uint_gt(unsent, SPI_RPC_DEFAULT_MAX_UNSENT_SIZE);
    ck_assert_uint_le(unsent, SPI_RPC_DEFAULT_MAX_UNSENT_SIZE + size);
    ck_assert_uint_ge(slow->unsent.size, (count - pair.service.messages) * size - MIB);

    test_call *other = client_call(&pair.client, "/t/Echo");
    call_say_filler(other, SPI_RPC_DEFAULT_MAX_MESSAGE_SIZE);
    pair_settle(&pair);
    ck_assert_uint_eq(other->body.size, PREFIX + SPI_RPC_DEFAULT_MAX_MESSAGE_SIZE);

    call_start_reading(slow);
    pair_settle(&pair);
    ck_assert_uint_eq(slow->body.size, count * size);
    ck_assert_int_eq(call_status(slow), SPI_GRPC_OK);
    pair_close(&pair);
}

TEST(a_half_close_waits_behind_the_messages_that_were_held_back) {
    test_pair pair;
    pair_open_with(&pair, (spi_rpc_options){.max_unsent_size = 1});
    test_call *call = client_call(&pair.client, "/t/Oust");
    call_say(call, "one");
    call_say(call, "two");
    call_say(call, "three");
    call_half_close(call);
    pair_to_server(&pair);
    ck_assert_uint_eq(pair.service.messages, 1);
    pair_settle(&pair);
    call_expect(call, "one");
    call_expect(call, "two");
    call_expect(call, "three");
    call_expect(call, "bye");
    ck_assert_str_eq(call->frames, "HDH.");
    pair_close(&pair);
}

TEST(a_message_within_one_chunk_is_not_copied) {
    test_pair pair;
    pair_open(&pair);
    test_call *call = client_call(&pair.client, "/t/Echo");
    pair_settle(&pair);
    call_say(call, "whole");
    spi_buffer wire = {0};
    client_send(&pair.client, &wire);
    spi_rpc_connection_receive(pair.connection, wire.bytes, wire.size, pair.now);
    ck_assert_ptr_eq(pair.service.latest_bytes, wire.bytes + wire.size - strlen("whole"));
    spi_buffer_free(&wire);
    pair_close(&pair);
}

TEST(a_message_in_several_frames_of_one_chunk_is_joined_where_it_lies) {
    test_pair pair;
    pair_open(&pair);
    test_call *call = client_call(&pair.client, "/t/Echo");
    pair_settle(&pair);
    call_say_filler(call, 40000);
    spi_buffer wire = {0};
    client_send(&pair.client, &wire);
    ck_assert_uint_eq(wire.size, 3 * FRAME_HEADER + PREFIX + 40000);
    spi_rpc_connection_receive(pair.connection, wire.bytes, wire.size, pair.now);
    ck_assert_ptr_eq(pair.service.latest_bytes, wire.bytes + FRAME_HEADER + PREFIX);
    spi_buffer_free(&wire);
    pair_close(&pair);
}

/* Says a message of random bytes, and notes its echo. */
static void say_random(test_call *call, test_random *random, spi_buffer *echoes) {
    uint32_t size = random_below(random, 50000);
    uint8_t *message = spi_buffer_reserve(echoes, PREFIX + size);
    ck_assert_ptr_nonnull(message);
    spi_grpc_write_prefix(message, size);
    for (size_t i = 0; i < size; i++) {
        message[PREFIX + i] = (uint8_t)random_below(random, 256);
    }
    echoes->size += PREFIX + size;
    call_write(call, message, PREFIX + size);
}

TEST(frames_of_two_calls_may_mix_with_pings_and_be_cut_anywhere) {
    test_pair pair;
    pair_open(&pair);
    pair.longest_cut = 100000;
    test_call *calls[] = {client_call(&pair.client, "/t/Echo"),
                          client_call(&pair.client, "/t/Echo")};
    spi_buffer echoes[2] = {0};
    for (int round = 0; round < 20; round++) {
        spi_buffer wire = {0};
        for (int i = 0; i < 4; i++) {
            uint32_t which = random_below(&pair.random, 2);
            say_random(calls[which], &pair.random, &echoes[which]);
            if (random_below(&pair.random, 2)) {
                nghttp2_submit_ping(pair.client.http2, NGHTTP2_FLAG_NONE, NULL);
                client_send(&pair.client, &wire);
            }
        }
        pair_deliver(&pair, &wire);
        pair_settle(&pair);
    }
    for (size_t i = 0; i < 2; i++) {
        ck_assert_uint_eq(calls[i]->body.size, echoes[i].size);
        ck_assert_int_eq(memcmp(calls[i]->body.bytes, echoes[i].bytes, echoes[i].size), 0);
        spi_buffer_free(&echoes[i]);
    }
    pair_close(&pair);
}

static void play_frames(test_pair *pair, test_call *call) {
    for (int i = 0; i < 120; i++) {
        call_say_filler(call, 30000);
        nghttp2_submit_ping(call->http2, NGHTTP2_FLAG_NONE, NULL);
        pair_settle(pair);
        spi_buffer_clear(&call->body);
    }
}

TEST(steady_frames_allocate_nothing) {
    test_pair pair;
    pair_open(&pair);
    test_call *call = client_call(&pair.client, "/t/Echo");
    play_frames(&pair, call);
    size_t allocations = pair.service.heap.allocations;
    play_frames(&pair, call);
    ck_assert_uint_eq(pair.service.messages, 240);
    ck_assert_uint_eq(pair.service.heap.allocations, allocations);
    pair_close(&pair);
}

TEST(a_connection_with_an_idle_call_takes_under_31_kibibytes) {
    test_pair pair;
    pair_open(&pair);
    call_say(client_call(&pair.client, "/t/Echo"), "hello");
    pair_settle(&pair);
    ck_assert_uint_lt(pair.service.heap.bytes, (size_t)31 * KIB);
    pair_close(&pair);
}

TEST(a_client_that_pings_without_end_and_reads_nothing_is_dropped) {
    test_pair pair;
    pair_open(&pair);
    for (int i = 0; i < 20000; i++) {
        nghttp2_submit_ping(pair.client.http2, NGHTTP2_FLAG_NONE, NULL);
    }
    pair_to_server(&pair);
    ck_assert(spi_rpc_connection_is_over(pair.connection));
    pair_close(&pair);
}
