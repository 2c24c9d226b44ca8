#include <stdio.h>

#include "server/services/inspector.h"
#include "sixphase/v1/inspector.pb-c.h"
#include "tests/server/services/peer.h"
#include "tests/support/test.h"

#define INSPECTOR "/sixphase.v1.Inspector/"
#define START SIXPHASE__V1__BOUNDARY_KIND__BOUNDARY_KIND_MONTAGE_START
#define HAND(id, t, x) SNAPSHOT(id, .time = (t), LIST(float, positions, x, 20, 120))

static test_peer ask(const test_server *server, const char *method, const void *request) {
    test_peer peer = peer_call(server, method, NULL);
    peer_send(&peer, request);
    spi_call_close_send(peer.call);
    return peer;
}

static test_peer watch(const test_server *server, char *world, uint64_t character) {
    return ask(server, INSPECTOR "WatchSession",
               MESSAGE(WatchSessionRequest, watch_session_request, world, character));
}

static const Sixphase__V1__SessionUpdate *next_update(test_peer *watcher) {
    return peer_receive(watcher, &sixphase__v1__session_update__descriptor);
}

/* Its characters are 0, 2, 4 and so on. */
static test_peer populate(const test_server *server, const char *name, uint64_t count) {
    test_peer world = peer_stream(server, name);
    peer_tick(&world, TICK(PROFILES(arm_profile)));
    for (uint64_t i = 0; i < count; i++) {
        peer_tick(&world, TICK(COMMANDS(OPEN(2 * i, .profile = "arm", .name = "<b>기사"))));
    }
    return world;
}

TEST(a_session_shows_its_stages_windows_queue_pose_rate_and_refusal) {
    test_server server;
    server_start(&server, NULL);
    test_peer world = populate(&server, "arena", 1);
    peer_tick(
        &world,
        TICK(COMMANDS(BOUNDARY(0, .kind = START, .context = "jab", .montage = 4, .position = 1),
                      HAND(0, 1, 0), HAND(0, 1.02, 9), HAND(0, 0, 0), LOCOMOTION(0, .speed = 75),
                      BOUNDARY(0, .kind = START, .context = "hook"))));
    test_peer tool =
        ask(&server, INSPECTOR "GetSession", MESSAGE(SessionKey, session_key, "arena"));
    const Sixphase__V1__Session *session = peer_receive(&tool, &sixphase__v1__session__descriptor);
    ck_assert_str_eq(session->name, "<b>기사");
    ck_assert_str_eq(session->required_bones[0], "hand");
    ck_assert_int_eq(session->regions[0]->stage, SIXPHASE__V1__STAGE__STAGE_ACCELERATE);
    ck_assert_str_eq(session->regions[0]->context, "jab");
    assert_near(session->regions[0]->strength, 2.5, 1e-3);
    ck_assert_uint_eq(session->windows[0]->montage, 4);
    assert_near(session->windows[0]->position, 1.02, 1e-5);
    ck_assert_str_eq(session->queued_boundaries[0]->context, "hook");
    ck_assert_float_eq(session->last_pose->positions[0], 9);
    ck_assert_float_eq(session->last_play_rate->rate, 0.5f);
    ck_assert_uint_eq(session->counters->snapshots, 2);
    ck_assert_uint_eq(session->counters->responses, 2);
    ck_assert_int_eq(session->last_refusal->code, CODE(STALE_TIME));
    ck_assert_int_eq(session->warnings[0]->code, SIXPHASE__V1__WARNING_CODE__WARNING_CODE_REFUSALS);
    peer_close(&tool);

    tool = ask(&server, INSPECTOR "GetSession", MESSAGE(SessionKey, session_key, "arena", 1));
    peer_expect_end(&tool, SPI_GRPC_NOT_FOUND, "character 1 is not open");
    tool = watch(&server, "nowhere", 0);
    peer_expect_end(&tool, SPI_GRPC_NOT_FOUND, "no world \"nowhere\"");
    peer_close(&world);
    server_stop(&server);
}

/* Appends a page's sessions to `seen`, and replaces `token`. Both hold 512 bytes. */
static void read_page(const test_server *server, char *world, uint32_t size, char *token,
                      char *seen) {
    test_peer tool = ask(server, INSPECTOR "ListSessions",
                         MESSAGE(ListSessionsRequest, list_sessions_request, world, size, token));
    const Sixphase__V1__ListSessionsReply *page =
        peer_receive(&tool, &sixphase__v1__list_sessions_reply__descriptor);
    ck_assert_uint_le(page->n_sessions, size);
    for (size_t i = 0; i < page->n_sessions; i++) {
        snprintf(seen + strlen(seen), 512 - strlen(seen), "%s%d ", page->sessions[i]->world,
                 (int)page->sessions[i]->character);
    }
    snprintf(token, 512, "%s", page->next_page_token);
    peer_close(&tool);
}

TEST_EACH(pages_of_any_size_list_each_session_once_in_order, 4) {
    test_server server;
    server_start(&server, NULL);
    test_peer worlds[] = {populate(&server, "c", 7), populate(&server, "b", 0),
                          populate(&server, "a/", 3)};
    char token[512] = "";
    char seen[512] = "";
    do {
        read_page(&server, "", 1U + (uint32_t)(_i * _i), token, seen);
    } while (token[0]);
    read_page(&server, "a/", 9, token, seen);
    ck_assert_str_eq(seen, "a/0 a/2 a/4 c0 c2 c4 c6 c8 c10 c12 a/0 a/2 a/4 ");
    for (size_t i = 0; i < SPI_COUNT(worlds); i++) {
        peer_close(&worlds[i]);
    }
    server_stop(&server);
}

TEST(what_comes_and_goes_between_pages_moves_nothing_else) {
    test_server server;
    server_start(&server, NULL);
    test_peer first = populate(&server, "b", 4);
    char token[512] = "";
    char seen[512] = "";
    read_page(&server, "", 2, token, seen);
    peer_tick(&first, TICK(COMMANDS(CLOSE(0), CLOSE(2), OPEN(1, .profile = "arm"))));
    test_peer second = populate(&server, "a", 2);
    read_page(&server, "", 2, token, seen);
    ck_assert_str_eq(seen, "b0 b2 b4 b6 ");
    ck_assert_str_eq(token, "");
    peer_close(&first);
    peer_close(&second);
    server_stop(&server);
}

TEST(worlds_are_listed_in_pages_and_a_foreign_token_is_refused) {
    test_server server;
    server_start(&server, NULL);
    test_peer worlds[] = {populate(&server, "south", 0), populate(&server, "north", 2)};
    peer_tick(&worlds[0], TICK(COMMANDS(OPEN(5, .profile = "typo"))));
    const ProtobufCMessageDescriptor *type = &sixphase__v1__list_worlds_reply__descriptor;
    test_peer tool =
        ask(&server, INSPECTOR "ListWorlds", MESSAGE(ListWorldsRequest, list_worlds_request, 1));
    const Sixphase__V1__ListWorldsReply *page = peer_receive(&tool, type);
    ck_assert_str_eq(page->worlds[0]->name, "north");
    ck_assert_uint_eq(page->worlds[0]->session_count, 2);
    ck_assert_uint_eq(page->worlds[0]->ticks, 3);

    test_peer again =
        ask(&server, INSPECTOR "ListWorlds",
            MESSAGE(ListWorldsRequest, list_worlds_request, 1, page->next_page_token));
    page = peer_receive(&again, type);
    assert_contains(page->worlds[0]->last_refusal->message, "\"typo\"");
    ck_assert_str_eq(page->next_page_token, "");
    peer_close(&again);
    peer_close(&tool);

    tool = ask(&server, INSPECTOR "ListWorlds",
               MESSAGE(ListWorldsRequest, list_worlds_request, 1, "x"));
    peer_expect_end(&tool, SPI_GRPC_INVALID_ARGUMENT, "page_token");
    peer_close(&worlds[0]);
    peer_close(&worlds[1]);
    server_stop(&server);
}

TEST(a_watcher_gets_its_characters_share_of_each_tick_until_it_closes) {
    test_server server;
    server_start(&server, NULL);
    test_peer world = populate(&server, "arena", 2);
    test_peer watcher = watch(&server, "arena", 2);
    ck_assert_uint_eq(next_update(&watcher)->session->character, 2);

    peer_tick(&world, TICK(COMMANDS(HAND(0, 0, 0))));
    peer_tick(&world, TICK(COMMANDS(BOUNDARY(2, .kind = START, .context = "jab"), HAND(2, 0, 0),
                                    HAND(0, 0.02, 9), HAND(2, 0.02, 9), HAND(2, -1, 0))));
    const Sixphase__V1__SessionUpdate *update = next_update(&watcher);
    ck_assert_str_eq(update->boundaries[0]->context, "jab");
    ck_assert_uint_eq(update->reply->n_responses, 2);
    ck_assert_uint_eq(update->reply->refusals[0]->index, 4);
    ck_assert_double_eq(update->session->last_pose->time, 0.02);

    peer_tick(&world, TICK(COMMANDS(CLOSE(2))));
    update = next_update(&watcher);
    ck_assert_ptr_null(update->session);
    ck_assert_uint_eq(update->reply->n_cycle_ends, 1);
    peer_expect_end(&watcher, SPI_GRPC_OK, "");
    peer_close(&world);
    server_stop(&server);
}

TEST(a_watcher_that_does_not_read_loses_updates_and_is_told_of_each) {
    enum {
        TICKS = 3000
    };
    test_server server;
    server_start(&server, NULL);
    test_peer world = populate(&server, "arena", 1);
    char context[256] = {0};
    memset(context, 'x', 255);
    for (int i = 0; i < 30; i++) { /* so that each update is about 8 KiB */
        peer_tick(&world, TICK(COMMANDS(BOUNDARY(0, .kind = START, .context = context))));
    }
    test_peer watcher = watch(&server, "arena", 0);
    next_update(&watcher);
    for (int i = 0; i < TICKS; i++) {
        peer_send(&world, TICK(COMMANDS(LOCOMOTION(0, ))));
    }
    for (int i = 0; i < TICKS; i++) {
        peer_receive(&world, &sixphase__v1__tick_reply__descriptor);
    }
    peer_close(&world);

    uint64_t got = 0;
    uint64_t dropped = 0;
    while (got + dropped < TICKS) {
        const Sixphase__V1__SessionUpdate *update = next_update(&watcher);
        got += update->session != NULL;
        dropped += update->dropped;
    }
    ck_assert_uint_gt(dropped, 0);
    ck_assert_uint_eq(got + dropped, TICKS);
    peer_expect_end(&watcher, SPI_GRPC_OK, "");
    server_stop(&server);
}

TEST(watchers_are_limited_and_may_outlast_the_server) {
    test_server server;
    server_start(&server, NULL);
    test_peer world = populate(&server, "arena", 1);
    test_peer watchers[SPI_MAX_WATCHERS];
    for (size_t i = 0; i < SPI_MAX_WATCHERS; i++) {
        watchers[i] = watch(&server, "arena", 0);
        next_update(&watchers[i]);
    }
    test_peer extra = watch(&server, "arena", 0);
    peer_expect_end(&extra, SPI_GRPC_RESOURCE_EXHAUSTED, "64 watchers");
    server_stop(&server);
    for (size_t i = 0; i < SPI_MAX_WATCHERS; i++) {
        peer_close(&watchers[i]);
    }
    peer_close(&world);
}

TEST_EACH(learned_actions_are_listed_in_the_order_of_their_learning_up_to_the_flags_limit, 2) {
    test_server server;
    server_start(&server, _i ? (const char *[]){"--max-world-actions=1", NULL} : NULL);
    test_peer world = populate(&server, "arena", 1);
    char *contexts[] = {"jab", "cross", "hook", "jab", "last"};
    for (size_t i = 0; i < SPI_COUNT(contexts); i++) {
        peer_tick(&world,
                  TICK(COMMANDS(BOUNDARY(0, .kind = START, .context = contexts[i], .montage = i))));
        for (int frame = 0; frame < 60; frame++) {
            float reach = reach_at(frame);
            peer_tick(&world,
                      TICK(COMMANDS(HAND(0, (double)i + frame / 60.0, 60 * (float)i + reach))));
        }
        peer_tick(&world, TICK(COMMANDS(BOUNDARY(
                              0, .kind = SIXPHASE__V1__BOUNDARY_KIND__BOUNDARY_KIND_MONTAGE_END,
                              .montage = i))));
    }
    char token[512] = "";
    char seen[512] = "";
    do {
        test_peer tool = ask(&server, INSPECTOR "ListActions",
                             MESSAGE(ListActionsRequest, list_actions_request, "arena", 2, token));
        const Sixphase__V1__ListActionsReply *page =
            peer_receive(&tool, &sixphase__v1__list_actions_reply__descriptor);
        for (size_t i = 0; i < page->n_actions; i++) {
            const Sixphase__V1__LearnedAction *learned = page->actions[i];
            ck_assert_str_eq(learned->profile, "arm");
            ck_assert_uint_eq(learned->action->n_strikes, 1);
            assert_near(learned->action->strikes[0]->peak, 0.4, 0.02);
            snprintf(seen + strlen(seen), sizeof seen - strlen(seen), "%s%d%s",
                     learned->action->context, (int)learned->plays,
                     i + 1 < page->n_actions ? " " : "|");
        }
        snprintf(token, sizeof token, "%s", page->next_page_token);
        peer_close(&tool);
    } while (token[0]);
    ck_assert_str_eq(seen, _i ? "jab1|" : "jab2 cross1|hook1|");

    test_peer tool = ask(&server, INSPECTOR "ListActions",
                         MESSAGE(ListActionsRequest, list_actions_request, "nowhere"));
    peer_expect_end(&tool, SPI_GRPC_NOT_FOUND, "no world \"nowhere\"");
    peer_close(&world);
    server_stop(&server);
}
