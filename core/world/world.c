#include "core/world/world.h"

#include "base/table.h"
#include "base/text.h"
#include "core/analysis/lesson.h"
#include "core/model/name.h"
#include "core/model/same_profile.h"
#include "core/world/session_table.h"

/* Seconds for which a refusal is kept in favour of those that it causes. */
#define CAUSE_KEPT 600.0

struct spi_world {
    spi_session_host host;
    spi_table profiles; /* the definition of each by name, held */
    spi_session_table sessions;
    size_t max_sessions;
    size_t max_profiles;
    spi_quota *server_sessions;
    spi_gate gate;
    size_t shed_profiles; /* a cursor: those before it have been released */
    uint64_t ticks;
    spi_refusals refusals;
    spi_quota unlimited; /* stands in when no quota is shared */
};

static size_t session_count(const spi_world *world) {
    return world->sessions.by_character.count;
}

spi_world *spi_world_create(const spi_world_options *options) {
    spi_world *world = spi_allocate(options->allocator, sizeof *world);
    if (!world) {
        return NULL;
    }
    spi_table empty = {.seed = options->seed, .allocator = options->allocator};
    *world = (spi_world){
        .host = {.analysis = {options->sink, {{empty}}}, .allocator = options->allocator},
        .profiles = empty,
        .max_sessions = options->max_sessions ? options->max_sessions : SPI_DEFAULT_WORLD_SESSIONS,
        .max_profiles = options->max_profiles ? options->max_profiles : SPI_DEFAULT_WORLD_PROFILES,
        .server_sessions = options->server_sessions ? options->server_sessions : &world->unlimited,
        .gate = options->gate,
        .unlimited = {.limit = SIZE_MAX},
    };
    spi_learned_actions_init(&world->host.analysis.learned, empty,
                             options->max_learned_actions ? options->max_learned_actions
                                                          : SPI_DEFAULT_LEARNED_ACTIONS);
    spi_session_table_init(&world->sessions, empty);
    return world;
}

bool spi_world_shed(spi_world *world) {
    spi_session *session = SPI_LIST_ITEM(world->sessions.turns.first, spi_session, in_turn);
    if (session) {
        spi_session_table_remove(&world->sessions, session);
        spi_session_destroy(session);
        world->server_sessions->used--;
        return true;
    }
    spi_definition *definition = spi_table_next(&world->profiles, &world->shed_profiles);
    spi_definition_release(definition, &world->host);
    return definition != NULL;
}

void spi_world_destroy(spi_world *world) {
    if (!world) {
        return;
    }
    while (spi_world_shed(world)) {
    }
    spi_session_table_free(&world->sessions);
    spi_table_free(&world->profiles);
    spi_analysis_host_free(&world->host.analysis);
    spi_release(world->host.allocator, world->refusals.last);
    spi_release(world->host.allocator, world);
}

void spi_world_begin_tick(spi_world *world, double now) {
    world->ticks++;
    world->host.now = now;
}

/* `session` is NULL for a refusal that concerns none. */
SPI_RARE static void note_refusal(spi_world *world, spi_session *session, uint64_t character,
                                  sp_status status, const char *message) {
    if (status == SP_NO_MEMORY) {
        return;
    }
    world->refusals.count++;
    if (session) {
        session->vitals.refusals.count++;
    }
    /* The commands that follow a refused profile or opening would bury their cause. */
    const spi_refusal_note *last = world->refusals.last;
    bool follows = status == SP_NO_SESSION || status == SP_NO_PROFILE;
    bool echo = !session && follows && last && last->status > status &&
                world->host.now - last->at < CAUSE_KEPT;
    if (!echo) {
        spi_refusals_keep(session ? &session->vitals.refusals : &world->refusals,
                          world->host.allocator, character, status, message, world->host.now);
    }
}

static sp_status ask_gate(const spi_world *world, size_t sessions, spi_error *error) {
    return world->gate.admit ? world->gate.admit(world->gate.user, sessions, error) : SP_OK;
}

/* Memory that ran out at one of the gate's limits is a refusal, which the world outlives. */
static sp_status blame_limit(const spi_world *world, sp_status status, spi_error *error) {
    return status == SP_NO_MEMORY && ask_gate(world, 0, error) != SP_OK ? SP_OVER_LIMIT : status;
}

sp_status spi_world_add_profile(spi_world *world, spi_profile *profile, spi_error *error) {
    spi_definition *earlier = spi_table_find(&world->profiles, spi_name_key(profile->name));
    if (!earlier && world->profiles.count >= world->max_profiles) {
        return spi_refuse(error, SP_BAD_PROFILE,
                          "profile \"%s\": the world has its limit of %zu profiles; let "
                          "characters share them",
                          profile->name, world->max_profiles);
    }
    spi_definition *definition = spi_allocate(world->host.allocator, sizeof *definition);
    if (!definition || !spi_table_put(&world->profiles, spi_name_key(profile->name), definition)) {
        spi_release(world->host.allocator, definition);
        return spi_refuse(error, SP_NO_MEMORY, "there is no memory for another profile");
    }
    *definition = (spi_definition){.profile = spi_profile_hold(profile), .holders = 1};
    spi_definition_release(earlier, &world->host);
    return SP_OK;
}

static bool has_the_same(const spi_world *world, const spi_profile *profile) {
    const spi_definition *earlier = spi_table_find(&world->profiles, spi_name_key(profile->name));
    return earlier && spi_same_profile(profile, earlier->profile);
}

static sp_status admit_profile(spi_world *world, spi_profile *profile, spi_error *error) {
    sp_status status = ask_gate(world, 0, error);
    return status == SP_OK ? spi_world_add_profile(world, profile, error) : status;
}

sp_status spi_world_define_profile(spi_world *world, const sp_profile *spec, spi_error *error) {
    spi_profile *profile = NULL;
    sp_status status = spi_profile_create(spec, world->host.allocator, &profile, error);
    if (status == SP_OK) {
        status = has_the_same(world, profile) ? SP_OK : admit_profile(world, profile, error);
        spi_profile_release(profile);
    }
    /* Only this code tells a client that a refusal's index is among the tick's profiles. */
    status = blame_limit(world, status, error) == SP_OVER_LIMIT ? SP_BAD_PROFILE : status;
    if (status != SP_OK) {
        note_refusal(world, NULL, 0, status, error->message);
    }
    return status;
}

void spi_world_note_bad_profile(spi_world *world, const spi_error *error) {
    note_refusal(world, NULL, 0, SP_BAD_PROFILE, error->message);
}

static sp_status check_inheritance(const spi_open *open, spi_error *error) {
    bool finite = isfinite(open->ground_speed) && isfinite(open->confidence);
    if (!finite || open->ground_speed < 0 || open->confidence < 0 || open->confidence > 1) {
        return spi_refuse(error, finite ? SP_BAD_COMMAND : SP_NOT_FINITE,
                          "its ground_speed is %g and its confidence %g; give those of its last "
                          "play rate, or leave them out",
                          (double)open->ground_speed, (double)open->confidence);
    }
    return SP_OK;
}

static sp_status check_room(const spi_world *world, spi_error *error) {
    bool world_full = session_count(world) >= world->max_sessions;
    if (!world_full && ask_gate(world, 1, error) != SP_OK) {
        return SP_OVER_LIMIT;
    }
    if (world_full || world->server_sessions->used >= world->server_sessions->limit) {
        return spi_refuse(
            error, SP_OVER_LIMIT,
            "the %s has its limit of %zu sessions; close the characters that are gone",
            world_full ? "world" : "server",
            world_full ? world->max_sessions : world->server_sessions->limit);
    }
    return SP_OK;
}

static sp_status find_profile(const spi_world *world, const char *name, spi_definition **definition,
                              spi_error *error) {
    name = spi_text_or_empty(name);
    *definition = spi_table_find(&world->profiles, spi_name_key(name));
    if (!*definition) {
        return spi_refuse(error, SP_NO_PROFILE,
                          "there is no profile \"%.255s\"; define it first, and see that it is "
                          "not refused",
                          name);
    }
    return SP_OK;
}

SPI_RARE static sp_status open_session(spi_world *world, uint64_t character, const spi_open *open,
                                       spi_error *error) {
    spi_session *earlier = spi_session_table_find(&world->sessions, character);
    spi_definition *definition = NULL;
    sp_status status = find_profile(world, open->profile, &definition, error);
    if (status != SP_OK && ask_gate(world, 0, error) != SP_OK) {
        status = SP_OVER_LIMIT; /* which is why its profile was refused */
    }
    if (status == SP_OK) {
        status = spi_name_check(open->name, "its name", error);
    }
    if (status == SP_OK) {
        status = check_inheritance(open, error);
    }
    if (status == SP_OK && !earlier) {
        status = check_room(world, error);
    } else if (status == SP_OK && earlier->definition != definition) {
        status = ask_gate(world, 0, error);
    }
    if (status != SP_OK) {
        return status;
    }
    spi_session *session = spi_session_create(&world->host, definition, character, open);
    if (!session || !spi_session_table_add(&world->sessions, session)) {
        spi_session_destroy(session);
        status = spi_refuse(error, SP_NO_MEMORY, "there is no memory for its session");
        return blame_limit(world, status, error);
    }
    if (earlier) {
        spi_session_end(earlier, SP_END_RESET);
        spi_session_destroy(earlier);
    } else {
        world->server_sessions->used++;
    }
    const spi_sink *sink = &world->host.analysis.sink;
    if (sink->opened) {
        sink->opened(sink->user, character, session->profile);
    }
    return SP_OK;
}

SPI_RARE static void close_session(spi_world *world, spi_session *session) {
    spi_session_table_remove(&world->sessions, session);
    spi_session_end(session, SP_END_CLOSED);
    spi_session_destroy(session);
    world->server_sessions->used--;
}

static sp_status note_client_refusal(spi_world *world, spi_session *session,
                                     const spi_command *command, spi_error *error) {
    const spi_client_refusal *refusal = &command->client_refusal;
    if (refusal->status < SP_NO_SESSION || refusal->status > SP_OVER_LIMIT) {
        return spi_refuse(error, SP_BAD_COMMAND, "the client's refusal has the unknown code %d",
                          (int)refusal->status);
    }
    note_refusal(world, session, command->character, refusal->status,
                 spi_text_or_empty(refusal->message));
    return SP_OK;
}

SPI_RARE static sp_status take_lesson(spi_world *world, const spi_lesson_spec *spec,
                                      spi_error *error) {
    spi_definition *definition = NULL;
    sp_status status = find_profile(world, spec->profile, &definition, error);
    if (status != SP_OK) {
        return status;
    }
    spi_action_room room;
    spi_lesson lesson;
    if (!spi_lesson_from_spec(spec, &definition->profile->spec, &room, &lesson, error)) {
        return SP_BAD_COMMAND;
    }
    spi_learned_action *action = spi_learned_actions_admit(
        &world->host.analysis.learned, definition->profile, lesson.action.context);
    if (!action) {
        return spi_refuse(error, SP_NO_MEMORY, "there is no memory for a lesson");
    }
    if (action->plays == 0 && !action->believed) {
        spi_lesson_inherit(action, &lesson);
    }
    return SP_OK;
}

static sp_status run(spi_world *world, const spi_command *command, spi_error *error) {
    if (command->kind == SPI_COMMAND_NONE) {
        return spi_refuse(error, SP_BAD_COMMAND,
                          "the command is empty, or of a kind that this server does not know");
    }
    if (command->kind == SPI_COMMAND_OPEN) {
        return open_session(world, command->character, &command->open, error);
    }
    if (command->kind == SPI_COMMAND_LESSON) {
        return take_lesson(world, command->lesson, error);
    }
    spi_session *session = spi_session_table_turn_to(&world->sessions, command->character);
    if (command->kind == SPI_COMMAND_CLIENT_REFUSAL) {
        return note_client_refusal(world, session, command, error);
    }
    if (!session) {
        return spi_refuse(error, SP_NO_SESSION, "it is not open; open it with a profile first");
    }
    if (command->kind == SPI_COMMAND_CLOSE) {
        close_session(world, session);
        return SP_OK;
    }
    return spi_session_run(session, command, error);
}

sp_status spi_world_run(spi_world *world, const spi_command *command, spi_error *error) {
    sp_status status = run(world, command, error);
    if (status != SP_OK) {
        spi_blame_character(status, command->character, error);
        note_refusal(world, spi_session_table_find(&world->sessions, command->character),
                     command->character, status, error->message);
    }
    return status;
}

bool spi_world_analyze_one(spi_world *world) {
    spi_session *first = SPI_LIST_ITEM(world->host.waiting.first, spi_session, in_queue);
    if (first) {
        spi_session_catch_up(first);
    } else {
        world->host.analysis.ticks++;
    }
    return first != NULL;
}

void spi_world_end_tick(spi_world *world) {
    while (spi_world_analyze_one(world)) {
    }
}

spi_world_vitals spi_world_get_vitals(const spi_world *world) {
    return (spi_world_vitals){world->ticks, world->host.now, session_count(world),
                              world->profiles.count, world->refusals};
}

const spi_session *spi_world_find_session(const spi_world *world, uint64_t character) {
    return spi_session_table_find(&world->sessions, character);
}

const spi_session *spi_world_next_session(const spi_world *world, size_t *cursor) {
    return spi_table_next(&world->sessions.by_character, cursor);
}

static bool is_current(const spi_world *world, const spi_profile *profile) {
    const spi_definition *definition =
        spi_table_find(&world->profiles, spi_name_key(profile->name));
    return definition && definition->profile == profile;
}

const spi_learned_action *spi_world_next_action(const spi_world *world, size_t *cursor) {
    const spi_learned_action *action = NULL;
    do {
        action = spi_table_next(&world->host.analysis.learned.actions, cursor);
    } while (action && !is_current(world, action->profile));
    return action;
}
