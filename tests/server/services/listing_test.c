#include "server/services/listing.h"

#include <stdio.h>

#include "server/services/ticker.h"
#include "tests/server/services/messages.h"
#include "tests/support/test.h"

#define START SIXPHASE__V1__BOUNDARY_KIND__BOUNDARY_KIND_MONTAGE_START

static spi_ticker ticker;
static spi_registry registry;
static spi_arena arena;
static const spi_listing listing = {&registry, &arena};
static spi_fault fault;

static void begin(void) {
    ticker = spi_ticker_make(NULL);
    registry = spi_registry_make(&(spi_world_options){.sink = spi_ticker_sink(&ticker)}, 0);
    arena = (spi_arena){.limit = 64 << 20};
}

static void end(void) {
    while (registry.worlds.count > 0) {
        spi_registry_close(&registry, spi_table_next(&registry.worlds, &(size_t){0}));
    }
    spi_registry_free(&registry);
    spi_ticker_free(&ticker);
    spi_arena_free(&arena);
}

static void run(const spi_named_world *named, const Sixphase__V1__Tick *tick) {
    spi_buffer bytes = {0};
    append_message(&bytes, tick);
    ck_assert_ptr_nonnull(spi_ticker_run(&ticker, named->world, bytes.bytes, bytes.size, &fault));
    spi_buffer_free(&bytes);
}

/* Its characters count from 0. */
static spi_named_world *add_world(const char *name, uint64_t sessions) {
    spi_named_world *named = spi_registry_open(&registry, name, NULL, &(void *){NULL});
    run(named, TICK(PROFILES(arm_profile)));
    for (uint64_t id = 0; id < sessions; id++) {
        run(named, TICK(COMMANDS(OPEN(id, .profile = "arm"))));
    }
    return named;
}

/* Each returns whether it succeeded; the reply lasts until the arena is reset. */
static bool list_worlds(uint32_t size, char *token, Sixphase__V1__ListWorldsReply *reply) {
    sixphase__v1__list_worlds_reply__init(reply);
    return spi_list_worlds(&listing, MESSAGE(ListWorldsRequest, list_worlds_request, size, token),
                           reply, &fault);
}

static bool list_sessions(uint32_t size, char *token, Sixphase__V1__ListSessionsReply *reply) {
    sixphase__v1__list_sessions_reply__init(reply);
    return spi_list_sessions(&listing,
                             MESSAGE(ListSessionsRequest, list_sessions_request, "", size, token),
                             reply, &fault);
}

static bool list_actions(const spi_named_world *named, char *token,
                         Sixphase__V1__ListActionsReply *reply) {
    sixphase__v1__list_actions_reply__init(reply);
    return spi_list_actions(&listing, named,
                            MESSAGE(ListActionsRequest, list_actions_request, "", 1, token), reply,
                            &fault);
}

static char *const foreign_tokens[] = {
    "arena",    "/arena",   "7",
    "7/",       "7arena",   "-1/arena",
    "+7/arena", " 7/arena", "18446744073709551616/arena",
};

TEST_EACH(every_listing_refuses_a_token_that_no_page_could_have_given, SPI_COUNT(foreign_tokens)) {
    begin();
    const spi_named_world *named = add_world("arena", 1);
    ck_assert(!list_worlds(0, foreign_tokens[_i], &(Sixphase__V1__ListWorldsReply){0}));
    ck_assert(!list_sessions(0, foreign_tokens[_i], &(Sixphase__V1__ListSessionsReply){0}));
    ck_assert(!list_actions(named, foreign_tokens[_i], &(Sixphase__V1__ListActionsReply){0}));
    ck_assert_int_eq(fault.code, SPI_GRPC_INVALID_ARGUMENT);
    assert_contains(fault.error.message, "page_token");
    end();
}

TEST(a_token_for_one_worlds_actions_is_refused_for_anothers) {
    begin();
    Sixphase__V1__ListActionsReply page;
    ck_assert(list_actions(add_world("north", 0), "3/north", &page));
    ck_assert(!list_actions(add_world("south", 0), "3/north", &page));
    ck_assert_int_eq(fault.code, SPI_GRPC_INVALID_ARGUMENT);
    end();
}

TEST(a_page_has_100_items_unless_asked_and_never_more_than_1000) {
    begin();
    for (int i = 0; i < 1001; i++) {
        char name[16];
        snprintf(name, sizeof name, "%04d", i);
        add_world(name, 0);
    }
    Sixphase__V1__ListWorldsReply page;
    ck_assert(list_worlds(0, "", &page));
    ck_assert_uint_eq(page.n_worlds, 100);
    ck_assert_str_eq(page.worlds[99]->name, "0099");
    ck_assert(list_worlds(UINT32_MAX, "", &page));
    ck_assert_uint_eq(page.n_worlds, 1000);
    ck_assert(list_worlds(1, page.next_page_token, &page));
    ck_assert_str_eq(page.worlds[0]->name, "1000");
    ck_assert_str_eq(page.next_page_token, "");
    end();
}

TEST(a_page_of_large_sessions_ends_early_and_the_next_goes_on_from_there) {
    begin();
    const spi_named_world *named = add_world("arena", 0);
    char name[201] = "";
    memset(name, 'n', sizeof name - 1);
    for (uint64_t id = 0; id < 900; id++) {
        run(named, TICK(COMMANDS(OPEN(id, .profile = "arm", .name = name))));
    }
    uint64_t seen = 0;
    char *token = "";
    do {
        Sixphase__V1__ListSessionsReply page;
        ck_assert(list_sessions(1000, token, &page));
        ck_assert_uint_lt(protobuf_c_message_get_packed_size(&page.base), 132 << 10);
        for (size_t i = 0; i < page.n_sessions; i++) {
            ck_assert_uint_eq(page.sessions[i]->character, seen++);
        }
        token = page.next_page_token;
    } while (token[0]);
    ck_assert_uint_eq(seen, 900);
    end();
}

TEST_EACH(a_listing_goes_on_after_the_highest_character_and_after_a_world_that_has_gone, 2) {
    begin();
    spi_named_world *first = add_world("a", 0);
    run(first, TICK(COMMANDS(OPEN(UINT64_MAX, .profile = "arm"))));
    add_world("b", 1);
    Sixphase__V1__ListSessionsReply page;
    ck_assert(list_sessions(1, "", &page));
    ck_assert_uint_eq(page.sessions[0]->character, UINT64_MAX);
    spi_registry_close(&registry, _i ? first : NULL);
    ck_assert(list_sessions(1, page.next_page_token, &page));
    ck_assert_uint_eq(page.n_sessions, 1);
    ck_assert_str_eq(page.sessions[0]->world, "b");
    ck_assert_str_eq(page.next_page_token, "");
    end();
}

/* Character 0 plays the action, with one reach of its hand, in the second from `start`. */
static void play(const spi_named_world *named, char *context, uint64_t start) {
    run(named, TICK(COMMANDS(BOUNDARY(0, .kind = START, .context = context, .montage = start))));
    for (int frame = 0; frame < 60; frame++) {
        float reach = reach_at(frame) + 60 * (float)start;
        run(named, TICK(COMMANDS(SNAPSHOT(0, .time = (double)start + frame / 60.0,
                                          LIST(float, positions, reach, 20, 120)))));
    }
}

/* The packed size of the first page, of one item, of that listing; or 0 if it fails. */
static size_t first_page_size(int kind, const spi_named_world *named) {
    union {
        ProtobufCMessage any;
        Sixphase__V1__ListWorldsReply worlds;
        Sixphase__V1__ListSessionsReply sessions;
        Sixphase__V1__ListActionsReply actions;
    } page;
    spi_arena_reset(&arena);
    bool listed = false;
    if (kind == 0) {
        listed = list_worlds(1, "", &page.worlds);
    } else {
        listed = kind == 1 ? list_sessions(1, "", &page.sessions)
                           : list_actions(named, "", &page.actions);
    }
    return listed ? protobuf_c_message_get_packed_size(&page.any) : 0;
}

TEST_EACH(wherever_its_room_runs_out_a_page_fails_and_is_never_cut_short, 3) {
    begin();
    const spi_named_world *named = add_world("a", 2);
    add_world("b", 1);
    play(named, "jab", 0);
    play(named, "cross", 1);
    play(named, "hook", 2);
    run(named, TICK(COMMANDS(BOUNDARY(0, .kind = START, .context = "queued", .montage = 9),
                             LOCOMOTION(0, .speed = 75), SNAPSHOT(0, .time = 0))));
    size_t whole = first_page_size(_i, named);
    size_t size = 0;
    for (arena.limit = 0; (size = first_page_size(_i, named)) == 0; arena.limit += 8) {
        ck_assert_int_eq(fault.code, SPI_GRPC_RESOURCE_EXHAUSTED);
    }
    ck_assert_uint_gt(arena.limit, 0);
    ck_assert_uint_eq(size, whole);
    end();
}
