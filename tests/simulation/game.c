#include "tests/simulation/game.h"

#include <inttypes.h>
#include <stdarg.h>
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
    const sp_options *options = SP_WITH(
        sp_options, .address = game->server_count == 2 ? "unix:first,unix:second" : "unix:first",
        .world = world, .token = GAME_TOKEN, .allocate = heap.allocate, .release = heap.release,
        .user = heap.user);
    spi_client_hooks hooks = {
        .now = read_clock, .dial = dial, .user = game, .seed = game->script.seed + 1};
    game->client = spi_client_connect(options, &hooks);
    if (!game->client && heap_failed(&game->heap)) {
        game->client = spi_client_connect(options, &hooks);
    }
    expect(game->client, "there is no client");
}

SPI_PRINTF(4, 5)
static void describe(sim_entry *entry, const char *region, const char *context, const char *format,
                     ...) {
    snprintf(entry->region, sizeof entry->region, "%s", region);
    snprintf(entry->context, sizeof entry->context, "%s", context);
    int used = snprintf(entry->text, sizeof entry->text,
                        "character %" PRIu64 " %s \"%s\": ", entry->event.character, entry->region,
                        entry->context);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(entry->text + used, sizeof entry->text - (size_t)used, format, arguments);
    va_end(arguments);
}

static sim_entry make_entry(const sp_event *event) {
    sim_entry entry = {.event = *event};
    if (event->kind == SP_EVENT_RESPONSE) {
        const sp_response *it = &event->response;
        describe(&entry, it->region, it->context,
                 "stage %d of cycle %u.%u at %.17g, seen at %.17g, speed %.9g, montage %" PRIu64,
                 it->stage, it->cycle, it->stroke, it->time, it->detected_at, it->speed,
                 it->montage);
    } else if (event->kind == SP_EVENT_CYCLE_END) {
        const sp_cycle_end *it = &event->cycle_end;
        describe(&entry, it->region, it->context,
                 "cycle %u ends for reason %d at %.17g, main stroke %u at %.17g", it->cycle,
                 it->reason, it->time, it->main_stroke, it->main_peak_time);
    } else if (event->kind == SP_EVENT_FORECAST) {
        const sp_forecast *it = &event->forecast;
        describe(&entry, it->region, it->context,
                 "strike %u foretold for %.17g, %.17g, %.17g, strength %.9g, withdrawn %u",
                 it->strike, it->stroke_start, it->peak_time, it->stroke_end, it->strength,
                 it->withdrawn);
    } else if (event->kind == SP_EVENT_PLAY_RATE) {
        const sp_play_rate *it = &event->play_rate;
        describe(&entry, "", "", "play rate %.9g, crouched %.9g, stride %.9g, source %d", it->rate,
                 it->crouch_rate, it->stride_blend, it->source);
    } else {
        bool explained = event->kind != SP_EVENT_RECONNECTED && event->kind != SP_EVENT_FOOTFALL;
        describe(&entry, "", "", "event %d: %s", event->kind,
                 explained ? event->problem.message : "");
    }
    return entry;
}

static void poll_events(sim_game *game) {
    sp_event events[5]; /* few, so that a poll often stops within a reply */
    size_t count = 0;
    do {
        count = sp_poll(game->client, events, SPI_COUNT(events), sizeof *events);
        for (size_t i = 0; i < count; i++) {
            sim_entry entry = make_entry(&events[i]);
            expect(spi_buffer_append(&game->log, &entry, sizeof entry), "out of memory");
            game->counts[events[i].kind]++;
        }
    } while (count == SPI_COUNT(events));
}

static void note_trouble(sim_game *game, int first, int last) {
    for (int frame = first < 0 ? 0 : first; frame <= last && frame < MAX_FRAMES; frame++) {
        game->troubled[frame] = true;
    }
}

void game_frame(sim_game *game, int frame) {
    sp_state before = game->state;
    script_play(&game->script, game->client, frame);
    poll_events(game);
    game->state.size = sizeof game->state;
    expect(sp_get_state(game->client, &game->state) == SP_OK, "there is no state");
    expect(game->state.connection != SP_CONNECTION_ENDED, "the client has ended: %s",
           game->state.cause);
    game->state.cause = NULL;
    if (game->state.connection == SP_CONNECTION_CUT_OFF ||
        game->state.reconnects != before.reconnects) {
        note_trouble(game, frame - (int)before.ticks_in_flight, frame);
    }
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
