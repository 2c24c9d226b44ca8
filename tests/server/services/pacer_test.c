#include <stdio.h>

#include "sixphase/v1/inspector.pb-c.h"
#include "tests/server/services/host.h"
#include "tests/support/test.h"

/* Seconds. A turn then has time for 8 readings of the clock on arrival, and 8 for what waits. */
#define READING 0.0005

enum {
    MOST_STEPS_A_TURN = 2 * 9 * 8,
    CROWD = 1000,
};

static test_host host;

static uint64_t opened(void) {
    return host_stats(&host).events[SPI_OPENED_COUNT];
}

/* A world beside a small one, some way into a tick that opens the crowd. */
static test_link *begin_long_tick(spi_services_options options) {
    host_open(&host, options, READING);
    host_world(&host, "small");
    test_link *large = host_world(&host, "large");
    link_send_opens(large, 1, CROWD);
    ck_assert(host_turn(&host));
    ck_assert(opened() > 0 && opened() <= MOST_STEPS_A_TURN);
    return large;
}

typedef enum load {
    COMMANDS_OF_EVERY_FRAME,
    WAITING_SNAPSHOTS,
    MANY_PROFILES,
    LESSONS,
    UNKNOWN_FIELDS,
    LOADS,
} load;

static void add_item(spi_buffer *tick, load kind, int i) {
    char name[16];
    snprintf(name, sizeof name, "n%d", i);
    uint64_t id = (uint64_t)(kind == WAITING_SNAPSHOTS ? i : i % 10);
    int frame = kind == WAITING_SNAPSHOTS ? 0 : i / 10;
    if (kind == MANY_PROFILES) {
        append_message(tick, TICK(PROFILES(PROFILE(.name = i % 7 ? name : ""))));
    } else if (kind == LESSONS) {
        append_message(tick, TICK(COMMANDS(COMMAND(0, LESSON, Lesson, lesson, .profile = name))));
    } else if (kind == UNKNOWN_FIELDS) {
        ck_assert(spi_buffer_append(tick, "\x78\x01", 2));
    } else {
        append_message(tick,
                       TICK(COMMANDS(SNAPSHOT(id, .time = frame / 60.0,
                                              LIST(float, positions, reach_at(frame), 0, 0)))));
    }
}

/* Returns in how many turns a small world was answered meanwhile. */
static int run_beside_a_small_world(load kind, double reading, spi_buffer *answer) {
    host_open(&host, (spi_services_options){0}, reading);
    test_link *large = host_world(&host, "large");
    test_link *small = host_world(&host, "small");
    link_send_opens(large, 0, CROWD);
    host_reply(&host, large);
    spi_buffer tick = {0};
    append_message(&tick, TICK(.sequence = 7));
    for (int i = 0; i < CROWD; i++) {
        add_item(&tick, kind, i);
    }
    link_send_bytes(large, &tick);
    int served = 0;
    for (; !link_has_answer(large); served++) {
        link_send(small, TICK(COMMANDS(OPEN(1, .profile = "arm"))));
        host_turn(&host);
        host_turn(&host);
        ck_assert(link_has_answer(small));
        ck_assert_uint_eq(host_reply(&host, small)->n_opened, 1);
    }
    ck_assert_uint_eq(host_reply(&host, large)->sequence, 7);
    ck_assert(spi_buffer_append(answer, large->bytes.bytes, large->bytes.size));
    host_close(&host);
    return served;
}

TEST_EACH(a_long_tick_lets_others_run_and_gets_the_same_bytes, LOADS) {
    spi_buffer whole = {0};
    spi_buffer sliced = {0};
    ck_assert_int_eq(run_beside_a_small_world((load)_i, 0, &whole), 1);
    ck_assert_int_gt(run_beside_a_small_world((load)_i, READING, &sliced),
                     CROWD / MOST_STEPS_A_TURN);
    ck_assert_uint_eq(sliced.size, whole.size);
    ck_assert_mem_eq(sliced.bytes, whole.bytes, whole.size);
    spi_buffer_free(&whole);
    spi_buffer_free(&sliced);
}

TEST(queued_ticks_take_many_turns_and_are_answered_in_order_before_the_end) {
    test_link *large = begin_long_tick((spi_services_options){0});
    for (uint64_t sequence = 0; sequence < 300; sequence++) {
        link_send(large, TICK(.sequence = sequence));
    }
    link_send_opens(large, 1, CROWD);
    call_half_close(large->call);
    while (call_status(large->call) < 0) {
        uint64_t before = host_stats(&host).ticks;
        host_turn(&host);
        ck_assert_uint_le(host_stats(&host).ticks - before, 16);
    }
    ck_assert_int_eq(call_status(large->call), SPI_GRPC_OK);
    ck_assert_uint_eq(host_reply(&host, large)->n_opened, CROWD);
    for (uint64_t sequence = 0; sequence < 300; sequence++) {
        ck_assert_uint_eq(host_reply(&host, large)->sequence, sequence);
    }
    ck_assert_uint_eq(host_reply(&host, large)->n_opened, CROWD);
    ck_assert_ptr_null(host_reply(&host, large));
    host_close(&host);
}

TEST(many_heavy_worlds_share_one_turn_and_a_light_one_goes_ahead_of_them) {
    host_open(&host, (spi_services_options){0}, READING);
    test_link *heavy[32];
    for (size_t i = 0; i < SPI_COUNT(heavy); i++) {
        heavy[i] = host_world(&host, "");
    }
    test_link *light = host_world(&host, "light");
    for (size_t i = 0; i < SPI_COUNT(heavy); i++) {
        link_send_opens(heavy[i], 1, 200);
    }
    for (int round = 0; round < 20; round++) {
        uint64_t before = opened();
        link_send(light, TICK(.sequence = 1));
        host_turn(&host);
        ck_assert_uint_le(opened() - before, MOST_STEPS_A_TURN);
        for (int turns = 1; !link_has_answer(light); turns++) {
            ck_assert_int_lt(turns, 3 + (round > 0) * (int)SPI_COUNT(heavy));
            host_turn(&host);
        }
        host_reply(&host, light);
    }
    for (size_t i = 0; i < SPI_COUNT(heavy); i++) {
        ck_assert_uint_eq(host_reply(&host, heavy[i])->n_opened, 200);
    }
    host_close(&host);
}

TEST_EACH(a_tick_whose_world_ends_between_slices_runs_no_further, 3) {
    test_link *large = begin_long_tick((spi_services_options){0});
    if (_i == 0) {
        link_cut(large);
    } else if (_i == 1) {
        host_world(&host, "large");
        ck_assert_ptr_null(host_reply(&host, large));
        ck_assert_int_eq(call_status(large->call), SPI_GRPC_ABORTED);
    } else {
        static const char file[] = "game other 0123456789abcdef0123456789abcdef\n";
        spi_error error;
        spi_services_set_tokens(host.services,
                                spi_tokens_parse(file, sizeof file - 1, NULL, &error));
        ck_assert_ptr_null(host_reply(&host, large));
        ck_assert_int_eq(call_status(large->call), SPI_GRPC_UNAUTHENTICATED);
    }
    while (host_turn(&host)) {
    }
    ck_assert_uint_le(opened(), MOST_STEPS_A_TURN);
    ck_assert_uint_eq(host_stats(&host).sessions, 0);
    host_close(&host);
}

TEST(a_drain_between_slices_shows_from_the_next_tick_on) {
    test_link *large = begin_long_tick((spi_services_options){0});
    spi_services_drain(host.services);
    const tick_reply *reply = host_reply(&host, large);
    ck_assert(reply->n_opened == CROWD && !reply->draining);
    ck_assert(host_tick(&host, large, TICK())->draining);
    host_close(&host);
}

TEST(a_tool_can_begin_to_watch_between_slices_and_hears_of_the_rest) {
    test_link *large = begin_long_tick((spi_services_options){0});
    link_send(large, TICK(COMMANDS(LOCOMOTION(1, .speed = 100))));
    test_link *tool = host_call(&host, "/sixphase.v1.Inspector/WatchSession", NULL, NULL);
    link_send(tool, MESSAGE(WatchSessionRequest, watch_session_request, .world = "large",
                            .character = 1));
    call_half_close(tool->call);
    const Sixphase__V1__SessionUpdate *update =
        host_await(&host, tool, &sixphase__v1__session_update__descriptor);
    ck_assert(update->session && opened() < CROWD);
    update = host_await(&host, tool, &sixphase__v1__session_update__descriptor);
    ck_assert_uint_eq(update->reply->n_play_rates, 1);
    ck_assert_uint_eq(host_reply(&host, large)->n_opened, CROWD);
    host_close(&host);
}

typedef struct kept_reply {
    spi_recording_status status;
    spi_buffer bytes;
} kept_reply;

static spi_recording_status *observe_world(void *user, const char *name) {
    return strcmp(name, "large") == 0 ? user : NULL;
}

static void keep_reply(spi_recording_status *kept, const uint8_t *tick, size_t tick_size,
                       const uint8_t *reply, size_t reply_size) {
    Sixphase__V1__Tick *decoded = sixphase__v1__tick__unpack(NULL, tick_size, tick);
    if (decoded->n_commands == CROWD) {
        ck_assert(spi_buffer_append(&((kept_reply *)kept)->bytes, reply, reply_size));
    }
    sixphase__v1__tick__free_unpacked(decoded, NULL);
}

static void free_kept(spi_recording_status *kept) {
    spi_buffer_free(&((kept_reply *)kept)->bytes);
}

TEST(an_observer_sees_a_sliced_tick_once_and_whole) {
    kept_reply kept = {0};
    test_link *large = begin_long_tick(
        (spi_services_options){.observer = {observe_world, keep_reply, free_kept, &kept}});
    host_reply(&host, large);
    ck_assert_uint_eq(kept.bytes.size, large->bytes.size);
    ck_assert_mem_eq(kept.bytes.bytes, large->bytes.bytes, kept.bytes.size);
    host_close(&host);
}

TEST_EACH(any_allocation_around_a_slice_may_fail_and_ends_only_that_world, 12) {
    host_open(&host, (spi_services_options){0}, READING);
    test_link *large = host_world(&host, "large");
    test_link *small = host_world(&host, "small");
    spi_buffer tick = {0};
    for (int i = 0; i < CROWD; i++) {
        append_message(&tick, TICK(COMMANDS(LOCOMOTION(1, .speed = 1))));
    }
    link_send_bytes(large, &tick);
    host.heap.fail_at = host.heap.allocations + 1 + (size_t)_i;
    while (host_turn(&host)) {
    }
    host.heap.fail_at = 0;
    ck_assert_uint_eq(host_tick(&host, small, TICK(.sequence = 2))->sequence, 2);
    host_close(&host);
}

TEST(a_large_world_is_gone_at_once_and_freed_over_many_turns) {
    test_link *large = begin_long_tick((spi_services_options){0});
    host_reply(&host, large);
    link_cut(large);
    ck_assert_uint_eq(host_stats(&host).worlds, 1);
    for (size_t left = CROWD; left > 0; host_turn(&host)) {
        ck_assert_uint_le(left - host_stats(&host).sessions, MOST_STEPS_A_TURN);
        left = host_stats(&host).sessions;
    }
    host_close(&host);
}
