#include "client/sdk/local/local.h"

#include "client/sdk/client.h"
#include "client/sdk/local/tap.h"
#include "core/world/session.h"
#include "core/world/world.h"

typedef struct local {
    spi_backend backend;
    sp_client *client;
    spi_world *world;
    spi_table sessions; /* the character of each, held. One that the world refused has none. */
    size_t most_events; /* that one command can make. The sink cannot fail, so room comes first. */
    bool in_tick;
    uint64_t ticks;
    spi_sink tap;
} local;

SPI_APART static void follow_event(void *user, const sp_event *event) {
    local *self = user;
    sp_client *client = self->client;
    spi_character *character = spi_table_find(&self->sessions, spi_id_key(event->character));
    sp_event own = *event;
    if (own.kind == SP_EVENT_PLAY_RATE) {
        spi_totals_note_rate(character, &own.play_rate);
    }
    if (spi_totals_follow(client, character, &own)) {
        spi_event_queue_add(&client->events, &own);
    }
}

/* A timeline has told the pinned forecasts already, and must know when its action has settled. */
SPI_APART static void follow_for_timeline(local *self, const sp_event *event) {
    if (event->kind == SP_EVENT_FORECAST) {
        follow_event(self, event);
        return;
    }
    const spi_character *character = spi_table_find(&self->sessions, spi_id_key(event->character));
    const sp_cycle_end *end = &event->cycle_end;
    if (end->reason == SP_END_SETTLED && character->timeline) {
        spi_region_set region = 1U << spi_profile_find_region(character->profile, end->region);
        spi_timeline_settled(character->timeline, region,
                             character->session->analyzer.cycling & ~region, end->time);
    }
    spi_event_queue_add(&self->client->events, event);
}

/* The sink of a world that never changes hands, and so has no totals to keep. */
SPI_HOT static void take_event(void *user, const sp_event *event) {
    if (event->kind == SP_EVENT_FORECAST || event->kind == SP_EVENT_CYCLE_END) {
        follow_for_timeline(user, event);
    } else {
        spi_event_queue_add(&((local *)user)->client->events, event);
    }
}

static bool keep_lesson(void *user, uint64_t character, const spi_profile *profile,
                        const spi_lesson *lesson) {
    (void)character;
    return spi_lessons_keep(&((local *)user)->client->timelines.lessons, profile, lesson);
}

/* As a server would: only a lack of memory fails the call. */
SPI_RARE static sp_status refuse(local *self, uint64_t character, sp_status status,
                                 const spi_error *cause, spi_error *error) {
    if (status == SP_NO_MEMORY) {
        return spi_refuse_memory(error, "for the world in this process");
    }
    follow_event(self,
                 &(sp_event){SP_EVENT_REFUSAL, character, .problem = {cause->message, status}});
    return SP_OK;
}

static sp_status end_tick(spi_backend *backend, spi_error *error) {
    local *self = (local *)backend;
    if (!self->in_tick) {
        return SP_OK;
    }
    do {
        if (!spi_event_queue_reserve(&self->client->events, self->most_events)) {
            return spi_refuse_memory(error, "for its events");
        }
    } while (spi_world_analyze_one(self->world));
    self->in_tick = false;
    self->ticks++;
    return SP_OK;
}

/* A server defines a tick's profiles first, so there too a profile ends the tick before it. */
static sp_status define(spi_backend *backend, spi_profile *profile, spi_error *error) {
    local *self = (local *)backend;
    size_t most_events = spi_analyzer_most_events(profile) + 1;
    most_events = most_events > self->most_events ? most_events : self->most_events;
    sp_status status = end_tick(backend, error);
    if (status == SP_OK) {
        status = spi_event_queue_admit(&self->client->events, most_events, error);
    }
    if (status != SP_OK) {
        return status;
    }
    spi_error cause;
    status = spi_world_add_profile(self->world, profile, &cause);
    if (status != SP_OK) {
        return refuse(self, 0, status, &cause, error);
    }
    self->most_events = most_events;
    return SP_OK;
}

static void let_go(spi_character *character) {
    if (character) {
        character->session = NULL;
        spi_character_release(character);
    }
}

static sp_status open_or_close(local *self, spi_character *character, const spi_command *command,
                               spi_error *cause) {
    if (!spi_table_reserve(&self->sessions, self->sessions.count + 1)) {
        return SP_NO_MEMORY;
    }
    sp_status status = spi_world_run(self->world, command, cause);
    if (status == SP_OK) {
        let_go(spi_table_remove(&self->sessions, spi_id_key(character->id)));
    }
    if (status == SP_OK && command->kind == SPI_COMMAND_OPEN) {
        spi_table_put(&self->sessions, spi_id_key(character->id), spi_character_hold(character));
        character->session = (spi_session *)spi_world_find_session(self->world, character->id);
        spi_totals_carry_over(character);
    }
    return status;
}

SPI_RARE static sp_status run_any(local *self, spi_character *character, const spi_command *command,
                                  spi_error *error) {
    if (command->kind == SPI_COMMAND_CLIENT_REFUSAL) { /* it is for tools, which cannot look here */
        return SP_OK;
    }
    sp_status status = spi_event_queue_admit(&self->client->events, self->most_events, error);
    if (status != SP_OK) {
        return status;
    }
    self->in_tick = true;
    if (command->kind == SPI_COMMAND_SNAPSHOT && character->session) { /* by our own watermark */
        spi_session_take_snapshot(character->session, &command->snapshot, command->bones);
        return SP_OK;
    }
    spi_error cause;
    status = command->kind == SPI_COMMAND_OPEN || command->kind == SPI_COMMAND_CLOSE
                 ? open_or_close(self, character, command, &cause)
                 : spi_world_run(self->world, command, &cause);
    if (status != SP_OK) {
        return refuse(self, command->character, status, &cause, error);
    }
    self->client->local_rates += command->kind == SPI_COMMAND_LOCOMOTION;
    return SP_OK;
}

/* The commands of every frame have been checked, so nothing is left that could refuse them. */
sp_status spi_local_run(spi_backend *backend, spi_character *character, const spi_command *command,
                        spi_error *error) {
    local *self = (local *)backend;
    bool ready = spi_event_queue_admits(&self->client->events, self->most_events);
    if (command->kind == SPI_COMMAND_SNAPSHOT && character->session && ready) {
        spi_session_prefetch(character->session);
        spi_session_take_snapshot(character->session, &command->snapshot, command->bones);
    } else if (command->kind == SPI_COMMAND_LOCOMOTION && character->session && ready) {
        spi_session_answer_locomotion(character->session, &command->locomotion);
        self->client->local_rates++;
    } else {
        return run_any(self, character, command, error);
    }
    self->in_tick = true;
    return SP_OK;
}

/* If memory runs out, the snapshots that are left wait for the next. */
static void listen(spi_backend *backend) {
    end_tick(backend, NULL);
}

static size_t poll(spi_backend *backend, sp_event *events, size_t capacity) {
    (void)backend;
    (void)events;
    (void)capacity;
    return 0;
}

static void get_state(const spi_backend *backend, sp_state *state) {
    state->connection = SP_CONNECTION_CONNECTED;
    state->ticks_sent = state->ticks_answered = ((const local *)backend)->ticks;
}

static void end(spi_backend *backend) {
    local *self = (local *)backend;
    spi_world_destroy(self->world);
    spi_character *character = NULL;
    for (size_t cursor = 0; (character = spi_table_next(&self->sessions, &cursor));) {
        let_go(character);
    }
    spi_table_free(&self->sessions);
    spi_release(&self->client->allocator, self);
}

spi_backend *spi_local_backend_create(sp_client *client) {
    local *self = spi_allocate(&client->allocator, sizeof *self);
    if (!self) {
        return NULL;
    }
    *self = (local){
        .backend = {define, spi_local_run, end_tick, listen, poll, get_state, end},
        .client = client,
        .world = spi_world_create(&(spi_world_options){
            .sink = {client->remote ? follow_event : take_event, self,
                     .learned = spi_client_tells_hits(client) ? keep_lesson : NULL},
            .allocator = &client->allocator}),
        .sessions.allocator = &client->allocator,
    };
    if (!self->world) {
        end(&self->backend);
        return NULL;
    }
    return &self->backend;
}

/* ---- The tap --------------------------------------------------------------------------------- */

static void tap_event(void *user, const sp_event *event) {
    const local *self = user;
    self->tap.take(self->tap.user, event);
    take_event(user, event);
}

static void tap_opened(void *user, uint64_t character, const spi_profile *profile) {
    const local *self = user;
    self->tap.opened(self->tap.user, character, profile);
}

static bool tap_lesson(void *user, uint64_t character, const spi_profile *profile,
                       const spi_lesson *lesson) {
    const local *self = user;
    return self->tap.learned(self->tap.user, character, profile, lesson);
}

/* The world is exchanged while it is empty, so that a game's own never has to ask for a tap. */
sp_client *spi_client_connect_tapped(const spi_sink *tap) {
    sp_client *client = sp_connect(SP_WITH(sp_options, .flags = SP_CONNECT_IN_PROCESS));
    if (!client) {
        return NULL;
    }
    local *self = (local *)client->backend;
    spi_world *world = spi_world_create(&(spi_world_options){
        .sink = {tap_event, self, tap_opened, tap_lesson}, .allocator = &client->allocator});
    if (!world) {
        sp_disconnect(client);
        return NULL;
    }
    spi_world_destroy(self->world);
    self->world = world;
    self->tap = *tap;
    return client;
}
