#include "client/cli/tools/lookup.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/nearest.h"
#include "client/cli/tools/format.h"

enum {
    MOST_NAMED = 3 /* in an error */
};

/* The nearest name so far, copied, since a listing's pages do not last. */
typedef struct suggestion {
    spi_nearest nearest;
    char name[256];
} suggestion;

typedef struct world_search {
    const char *name; /* NULL for any */
    bool found;
    suggestion suggestion;
    spi_string refusal; /* the last, in the world that was found */
} world_search;

typedef struct session_matches {
    size_t count;
    spi_string first_few;
    char world[256]; /* of the last */
    uint64_t character;
} session_matches;

typedef struct session_search {
    const char *typed;
    bool is_id;
    uint64_t id;
    session_matches by_id;
    session_matches by_name;
    suggestion suggestion;
} session_search;

static void offer(suggestion *best, const char *name) {
    spi_nearest_offer(&best->nearest, name);
    if (best->nearest.word == name) {
        (void)snprintf(best->name, sizeof best->name, "%s", name);
        best->nearest.word = best->name;
    }
}

static spi_string advice(const suggestion *best) {
    spi_string words = {""};
    if (best->nearest.word) {
        spi_string_append(&words, "did you mean \"%s\"?", best->name);
    } else {
        spi_string_append(&words, "`sixphase sessions` lists what there is");
    }
    return words;
}

static bool consider_world(void *user, const Sixphase__V1__World *world) {
    world_search *search = user;
    if (search->name && strcmp(world->name, search->name) != 0) {
        offer(&search->suggestion, world->name);
        return true;
    }
    search->found = true;
    if (world->last_refusal) {
        spi_string_append(&search->refusal, " (the last refusal in world %s: %s)", world->name,
                          world->last_refusal->message);
    }
    return !search->name && !world->last_refusal;
}

static bool fail_for_no_worlds(const spi_inspector *inspector, spi_error *error) {
    return spi_fail(error, "%s has no worlds: no game is connected",
                    spi_remote_address(inspector->remote));
}

static bool find_world(spi_inspector *inspector, const char *name, world_search *search,
                       spi_error *error) {
    *search = (world_search){.name = name, .suggestion.nearest.typed = name};
    if (!spi_inspector_list_worlds(inspector, consider_world, search, error)) {
        return false;
    }
    const char *address = spi_remote_address(inspector->remote);
    if (!search->found && name) {
        return spi_fail(error, "%s has no world \"%s\"; %s", address, name,
                        advice(&search->suggestion).text);
    }
    return search->found || fail_for_no_worlds(inspector, error);
}

bool spi_look_up_world(spi_inspector *inspector, const char *world, spi_error *error) {
    world_search search;
    return find_world(inspector, world, &search, error);
}

typedef struct world_names {
    size_t count;
    spi_string *first_few;
} world_names;

static bool name_world(void *user, const Sixphase__V1__World *world) {
    world_names *names = user;
    spi_string_append_item(names->first_few, "%s", names->count < MOST_NAMED ? world->name : "...");
    return names->count++ < MOST_NAMED;
}

bool spi_look_up_only_world(spi_inspector *inspector, spi_string *name, spi_error *error) {
    world_names names = {.first_few = name};
    if (!spi_inspector_list_worlds(inspector, name_world, &names, error)) {
        return false;
    }
    if (names.count > 1) {
        return spi_fail(error, "%s has several worlds; name one: %s",
                        spi_remote_address(inspector->remote), name->text);
    }
    return names.count == 1 || fail_for_no_worlds(inspector, error);
}

static void add_match(session_matches *matches, const Sixphase__V1__Session *session) {
    if (matches->count++ < MOST_NAMED) {
        spi_string_append_item(&matches->first_few, "%s %" PRIu64, session->world,
                               session->character);
    }
    (void)snprintf(matches->world, sizeof matches->world, "%s", session->world);
    matches->character = session->character;
}

static bool consider_session(void *user, const Sixphase__V1__Session *session) {
    session_search *search = user;
    if (search->is_id && session->character == search->id) {
        add_match(&search->by_id, session);
    } else if (strcmp(session->name, search->typed) == 0) {
        add_match(&search->by_name, session);
    } else if (*session->name) {
        offer(&search->suggestion, session->name);
    }
    return true;
}

static bool read_id(const char *text, uint64_t *id) {
    errno = 0;
    *id = strtoull(text, NULL, 10);
    return errno == 0 && text[strspn(text, "0123456789")] == '\0';
}

/* A character that is missing was often refused, and only its world can show that. */
static void explain_absence(spi_inspector *inspector, const char *world,
                            const session_search *search, spi_error *error) {
    world_search worlds;
    if (find_world(inspector, world, &worlds, error)) {
        spi_fail(error, "%s%s has no character \"%s\"%s; %s", world ? "world " : "",
                 world ? world : spi_remote_address(inspector->remote), search->typed,
                 worlds.refusal.text, advice(&search->suggestion).text);
    }
}

Sixphase__V1__Session *spi_look_up_session(spi_inspector *inspector, const char *world,
                                           const char *character, spi_error *error) {
    session_search search = {.typed = character, .suggestion.nearest.typed = character};
    search.is_id = read_id(character, &search.id);
    if (world && search.is_id) {
        Sixphase__V1__Session *session =
            spi_inspector_get_session(inspector, world, search.id, error);
        if (session || inspector->code != SPI_GRPC_NOT_FOUND) {
            return session;
        }
    }
    if (!spi_inspector_list_sessions(inspector, world, consider_session, &search, error)) {
        return NULL;
    }
    const session_matches *matches = search.by_id.count > 0 ? &search.by_id : &search.by_name;
    if (matches->count == 1) {
        return spi_inspector_get_session(inspector, matches->world, matches->character, error);
    }
    if (matches->count == 0) {
        explain_absence(inspector, world, &search, error);
    } else {
        spi_fail(error, "%zu characters fit \"%s\"; give the world and id of one: %s%s",
                 matches->count, character, matches->first_few.text,
                 matches->count > MOST_NAMED ? ", ..." : "");
    }
    return NULL;
}
