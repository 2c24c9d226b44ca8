#include "tests/server/services/host.h"
#include "tests/support/test.h"

enum {
    CAP = 4 << 20,
    TOO_MANY = 5000, /* characters for that */
    SESSION_LIMIT = 120,
};

static test_host host;

static void open_host(bool sessions_are_short) {
    host_open(&host,
              sessions_are_short ? (spi_services_options){.max_sessions = SESSION_LIMIT}
                                 : (spi_services_options){.max_memory = CAP},
              0);
}

/* Returns how many were opened. The rest must be refused for a limit. */
static size_t open_some(test_link *world, uint64_t first, size_t count) {
    link_send_opens(world, first, count);
    const tick_reply *reply = host_reply(&host, world);
    ck_assert_ptr_nonnull(reply);
    ck_assert_uint_eq(reply->n_opened + reply->n_refusals, count);
    ck_assert(reply->n_refusals == 0 || reply->refusals[0]->code == CODE(OVER_LIMIT));
    return reply->n_opened;
}

static void expect_alive(test_link *world) {
    const tick_reply *reply = host_tick(&host, world, TICK(COMMANDS(LOCOMOTION(1, .speed = 1))));
    ck_assert(reply && reply->n_play_rates == 1);
}

TEST_EACH(a_world_over_its_share_is_refused_and_room_is_kept_for_the_other, 2) {
    open_host(_i);
    test_link *small = host_world(&host, "small");
    test_link *large = host_world(&host, "large");
    size_t share = open_some(large, 1, TOO_MANY);
    ck_assert_uint_lt(share, TOO_MANY);
    ck_assert_uint_ge(open_some(small, 1, TOO_MANY), _i ? share : share * 4 / 5);
    expect_alive(large);
    expect_alive(small);
    ck_assert_uint_eq(host_stats(&host).worlds_evicted, 0);
    host_close(&host);
}

TEST_EACH(room_that_idle_worlds_leave_is_lent_up_to_half_of_the_limit, 2) {
    open_host(_i);
    for (int i = 0; i < 9; i++) {
        host_world(&host, "");
    }
    open_some(host_world(&host, "large"), 1, TOO_MANY);
    spi_services_stats stats = host_stats(&host);
    assert_near(_i ? (double)stats.sessions / SESSION_LIMIT : (double)stats.memory / CAP, 0.5,
                0.05);
    host_close(&host);
}

TEST_EACH(a_world_that_came_first_is_ended_only_when_another_needs_its_share, 2) {
    open_host(_i);
    test_link *large = host_world(&host, "large");
    size_t all = open_some(large, 1, _i ? SESSION_LIMIT - 10 : TOO_MANY);
    test_link *small = host_world(&host, "small");
    ck_assert_uint_eq(open_some(small, 1, 10), 10);
    expect_alive(large);

    ck_assert_uint_eq(open_some(small, 11, all / 3), all / 3);
    ck_assert_ptr_null(host_reply(&host, large));
    ck_assert_int_eq(call_status(large->call), SPI_GRPC_RESOURCE_EXHAUSTED);
    assert_contains(large->call->headers, "furthest over its share");
    ck_assert_uint_eq(host_stats(&host).worlds_evicted, 1);
    ck_assert_uint_le(host_stats(&host).memory, CAP);
    host_close(&host);
}

TEST(a_world_that_has_ended_gives_its_room_before_any_live_one) {
    open_host(false);
    test_link *gone = host_world(&host, "arena");
    size_t all = open_some(gone, 1, TOO_MANY);
    link_cut(gone);
    test_link *next = host_call(&host, "/sixphase.v1.Analyzer/Stream", NULL, NULL);
    link_send(next, TICK(PROFILES(arm_profile)));
    link_send_opens(next, 1, all / 2);
    ck_assert_uint_eq(host_reply(&host, next)->n_refusals, 0);
    ck_assert_uint_eq(host_reply(&host, next)->n_opened, all / 2);
    host_close(&host);
}

TEST_EACH(a_full_world_is_refused_a_new_profile_until_it_closes_characters, 2) {
    host_open(&host,
              _i ? (spi_services_options){.max_world_memory = CAP}
                 : (spi_services_options){.max_memory = CAP},
              0);
    test_link *world = host_world(&host, "arena");
    open_some(world, 1, TOO_MANY);
    const Sixphase__V1__Tick *spawn =
        TICK(PROFILES(arm_profile, PROFILE(.name = "new")), COMMANDS(OPEN(0, .profile = "new")));
    const tick_reply *reply = host_tick(&host, world, spawn);
    ck_assert_uint_eq(reply->n_refusals, 2);
    ck_assert(reply->refusals[0]->code == CODE(BAD_PROFILE) && reply->refusals[0]->index == 1);
    ck_assert_int_eq(reply->refusals[1]->code, CODE(OVER_LIMIT));
    assert_contains(reply->refusals[1]->message, "4 MiB of memory");
    for (uint64_t id = 1; id < 100; id++) {
        host_tick(&host, world, TICK(COMMANDS(CLOSE(id))));
    }
    ck_assert_uint_eq(host_tick(&host, world, spawn)->n_opened, 1);
    host_close(&host);
}

TEST(an_opening_that_does_not_fit_in_what_is_left_is_refused_too) {
    host_open(&host, (spi_services_options){.max_world_memory = CAP}, 0);
    open_some(host_world(&host, "measured"), 1, 1);
    size_t with_one = host_stats(&host).memory;
    host_close(&host);

    host_open(&host, (spi_services_options){.max_world_memory = with_one - 1}, 0);
    ck_assert_uint_eq(open_some(host_world(&host, "tight"), 1, 1), 0);
    host_close(&host);
}
