#include "tests/simulation/player.h"

#include <stdio.h>
#include <string.h>

#include "client/sdk/hooks.h"
#include "tests/simulation/verdict.h"

static double read_clock(void *user) {
    (void)user;
    return clock_now();
}

static bool dial(void *user, const char *address, spi_transport *transport) {
    sim_game *game = user;
    sim_server *server = &game->servers[strcmp(address, "unix:second") == 0];
    return network_dial(game->network, server, transport);
}

void game_connect(sim_game *game, const char *world) {
    spi_allocator heap = heap_allocator(&game->heap);
    const char *address = game->server_count == 2 ? "unix:first,unix:second" : "unix:first";
    const sp_options *options = SP_WITH(
        sp_options, .address = game->mode == IN_PROCESS ? NULL : address,
        .flags = game->mode == REMOTE ? 0 : SP_CONNECT_IN_PROCESS, .world = world,
        .token = GAME_TOKEN, .allocate = heap.allocate, .release = heap.release, .user = heap.user);
    spi_client_hooks hooks = {.now = read_clock,
                              .dial = dial,
                              .user = game,
                              .seed = game->script.seed + 1,
                              .identity = game->identity};
    game->client = spi_client_connect(options, &hooks);
    if (!game->client && heap_failed(&game->heap)) {
        game->client = spi_client_connect(options, &hooks);
    }
    expect(game->client, "there is no client");
}

static sim_entry make_entry(sim_game *game, const sp_event *polled, int frame) {
    event_log_add(&game->polled, polled);
    sim_entry entry = {game->polled.events[game->polled.count - 1], "", "", frame};
    const sp_event *event = &entry.event;
    if (event->kind == SP_EVENT_RESPONSE) {
        entry.region = event->response.region;
        entry.context = event->response.context;
        game->stand_in_peaks += event->response.stage == SP_STAGE_PEAK &&
                                game->state.connection == SP_CONNECTION_CUT_OFF;
    } else if (event->kind == SP_EVENT_CYCLE_END) {
        entry.region = event->cycle_end.region;
    }
    snprintf(entry.text, sizeof entry.text, "%.*s", (int)sizeof entry.text - 1,
             event_text(event).text);
    return entry;
}

static void poll_events(sim_game *game, int frame) {
    sp_event events[5]; /* few, so that a poll often stops within a reply */
    size_t count = 0;
    do {
        count = sp_poll(game->client, events, SPI_COUNT(events), sizeof *events);
        for (size_t i = 0; i < count; i++) {
            sim_entry entry = make_entry(game, &events[i], frame);
            expect(spi_buffer_append(&game->log, &entry, sizeof entry), "out of memory");
        }
    } while (count == SPI_COUNT(events));
}

void game_frame(sim_game *game, int frame) {
    sp_state before = game->state;
    script_play(&game->script, game->client, frame);
    poll_events(game, frame);
    game->state.size = sizeof game->state;
    expect(sp_get_state(game->client, &game->state) == SP_OK, "there is no state");
    expect(game->state.connection != SP_CONNECTION_ENDED, "the client has ended: %s",
           game->state.cause);
    game->state.cause = NULL;
    seams_follow(&game->seams, game->client, frame, &before, &game->state);
}

bool game_is_served(const sim_game *game) {
    return game->state.connection == SP_CONNECTION_CONNECTED && game->state.ticks_in_flight == 0;
}

void game_disconnect(sim_game *game) {
    sp_disconnect(game->client);
    game->client = NULL;
    expect(game->heap.live == 0, "the client leaks %zu allocations", game->heap.live);
}

const sim_entry *game_log_begin(const sim_game *game) {
    return (const void *)game->log.bytes;
}

const sim_entry *game_log_end(const sim_game *game) {
    return (const void *)(game->log.bytes + game->log.size);
}
