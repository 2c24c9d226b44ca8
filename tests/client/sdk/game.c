#include "tests/client/sdk/game.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/sdk/remote/remote.h"
#include "net/grpc/framing.h"

sp_profile hands_profile(void) {
    static const sp_point points[] = {{"hand_r"}, {"hand_l"}};
    static const sp_region regions[] = {
        {sizeof(sp_region), .name = "right", .points = &points[0], .point_count = 1},
        {sizeof(sp_region), .name = "left", .points = &points[1], .point_count = 1},
    };
    return *SP_WITH(sp_profile, .name = "hands", .regions = regions, .region_count = 2);
}

sp_profile largest_profile(void) {
    static char names[32][4];
    static sp_region regions[32];
    for (int i = 0; i < 32; i++) {
        snprintf(names[i], sizeof names[i], "r%d", i);
        regions[i] = (sp_region){sizeof(sp_region), .name = names[i]};
    }
    return (sp_profile){sizeof(sp_profile), .name = "large", .regions = regions,
                        .region_count = 32};
}

sp_profile pinning_profile(void) {
    static const sp_strike strikes[] = {
        {sizeof(sp_strike), "right", 0.2f, 0.4f, 0.5f, 2},
        {sizeof(sp_strike), "right", 0.7f, 0.75f, 0.8f, 3},
        {sizeof(sp_strike), "LEFT", 0.4f, 0.5f, 0.6f, 4},
        {sizeof(sp_strike), "right", 0.1f, 0.25f, 0.3f, 5},
        {sizeof(sp_strike), "left", 5.5f, 6, 6.5f, 6},
    };
    static const sp_pinned_action actions[] = {
        {sizeof(sp_pinned_action), 1, strikes, "jab"},
        {sizeof(sp_pinned_action), 4, strikes + 1, "flurry"},
    };
    sp_profile profile = hands_profile();
    profile.actions = actions;
    profile.action_count = SPI_COUNT(actions);
    return profile;
}

static double read_clock(void *user) {
    return ((const test_game *)user)->now;
}

sp_client *game_make_client_with(test_game *game, sp_options options) {
    spi_allocator heap = heap_allocator(&game->heap);
    options.size = sizeof options;
    options.allocate = heap.allocate;
    options.release = heap.release;
    options.user = heap.user;
    spi_client_hooks hooks = {game->never_reconnect, read_clock, .user = game, .seed = 1};
    return spi_client_connect(&options, &hooks);
}

sp_client *game_make_client(test_game *game, const char *world) {
    return game_make_client_with(game,
                                 (sp_options){.address = game->server.address, .world = world});
}

sp_state game_state(const test_game *game) {
    sp_state state = {.size = sizeof state};
    assert_ok(game, sp_get_state(game->client, &state));
    return state;
}

const uint8_t *game_pending_tick(test_game *game, size_t *size) {
    spi_outbox *outbox = &game->client->remote->stream.outbox;
    spi_outbox_seal(outbox);
    *size = spi_grpc_prefix_size(outbox->ticks.bytes);
    return outbox->ticks.bytes + SPI_GRPC_PREFIX_SIZE;
}

test_game *game_connect(const char *const *server_flags) {
    test_game *game = calloc(1, sizeof *game);
    ck_assert_ptr_nonnull(game);
    server_start_on_unix_socket(&game->server, server_flags);
    game->client = game_make_client(game, "arena");
    ck_assert_ptr_nonnull(game->client);
    return game;
}

test_game *game_in_process(const char *address) {
    test_game *game = calloc(1, sizeof *game);
    ck_assert_ptr_nonnull(game);
    game->client = game_make_client_with(
        game,
        (sp_options){.address = address, .world = "mirrored", .flags = SP_CONNECT_IN_PROCESS});
    return game;
}

test_game *game_start(uint32_t profile_flags, uint32_t session_flags) {
    test_game *game = game_connect(NULL);
    sp_profile profile = hands_profile();
    profile.flags = profile_flags;
    assert_ok(game, sp_define_profile(game->client, &profile));
    assert_ok(game, sp_open(game->client, HERO,
                            SP_WITH(sp_session, .flags = session_flags, .profile = "hands")));
    return game;
}

void game_finish(test_game *game) {
    sp_disconnect(game->client);
    ck_assert_uint_eq(game->heap.live, 0);
    if (game->server.pid > 0) {
        server_stop(&game->server);
    }
    event_log_free(&game->log);
    free(game);
}

float reach_at(int frame) {
    double progress = fmin(fmax((frame - 12) / 24.0, 0), 1);
    return (float)(30 - 30 * cos(M_PI * progress));
}

sp_status game_submit(test_game *game, uint64_t character, int frame) {
    const float positions[] = {reach_at(frame), 20, 140, reach_at(frame), -20, 140};
    return sp_submit_snapshot(
        game->client, character,
        SP_WITH(sp_snapshot, .time = frame / 60.0, .bone_count = 2, .positions = positions));
}

void game_play_until(test_game *game, int frame) {
    for (; game->frame < frame; game->frame++) {
        assert_ok(game, game_submit(game, HERO, game->frame));
    }
}

void game_poll(test_game *game) {
    sp_event events[50];
    size_t count = 0;
    do {
        count = sp_poll(game->client, events, SPI_COUNT(events), sizeof *events);
        for (size_t i = 0; i < count; i++) {
            event_log_add(&game->log, &events[i]);
        }
    } while (count == SPI_COUNT(events));
}

static bool is_answered(const test_game *game) {
    spi_tick_counts ticks = spi_client_tick_counts(game->client);
    return ticks.answered + ticks.lost == ticks.sent;
}

static void wait_and_poll(test_game *game) {
    ck_assert_msg(spi_client_wait(game->client, 60000), "the server is silent");
    game_poll(game);
}

void game_sync(test_game *game) {
    sp_flush(game->client);
    while (!is_answered(game) && !game->log.counts[SP_EVENT_DISCONNECTED]) {
        wait_and_poll(game);
    }
    game_poll(game);
}

void game_poll_until(test_game *game, sp_event_kind kind, size_t count) {
    while (game->log.counts[kind] < count) {
        wait_and_poll(game);
    }
}

void game_poll_until_disconnected(test_game *game) {
    game_poll_until(game, SP_EVENT_DISCONNECTED, 1);
}

const sp_response *game_response(const test_game *game, const char *region, sp_stage stage) {
    for (const sp_event *event = game->log.events; event < game->log.events + game->log.count;
         event++) {
        if (event->kind == SP_EVENT_RESPONSE && event->response.stage == stage &&
            strcmp(event->response.region, region) == 0) {
            return &event->response;
        }
    }
    ck_abort_msg("region %s never entered stage %d", region, stage);
    abort();
}

const sp_cycle_end *game_cycle_end(const test_game *game, const char *region) {
    for (const sp_event *event = game->log.events; event < game->log.events + game->log.count;
         event++) {
        if (event->kind == SP_EVENT_CYCLE_END && strcmp(event->cycle_end.region, region) == 0) {
            return &event->cycle_end;
        }
    }
    ck_abort_msg("no cycle of region %s ended", region);
    abort();
}
