#include "server/services/listing.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_PAGE_SIZE = 100,
    LARGEST_PAGE_SIZE = 1000,
    /* A page ends once it has this many bytes, so that a listing delays no tick for long. */
    PAGE_BYTES = 128 << 10,
    TOKEN_SIZE = SPI_MAX_NAME_SIZE + 32,
};

/* A session; a world, with a character of 0; or an action, with its serial number for one. As a
 * page token it reads "character/world". */
typedef struct key {
    const char *world;
    uint64_t character;
    const void *item;
} key;

static int compare_keys(const void *left, const void *right) {
    const key *a = left;
    const key *b = right;
    int order = a->world == b->world ? 0 : strcmp(a->world, b->world);
    return order ? order : (a->character > b->character) - (a->character < b->character);
}

/* The first `wanted` of the keys that it is offered, without sorting them all. */
typedef struct shortlist {
    key *keys; /* room for twice as many */
    size_t count;
    size_t wanted;
    bool full; /* no key after the last wanted one can still make it */
} shortlist;

static shortlist make_shortlist(spi_arena *arena, size_t wanted) {
    return (shortlist){spi_arena_allocate(arena, 2 * wanted, sizeof(key)), 0, wanted};
}

static void sort_and_cut(shortlist *list) {
    qsort(list->keys, list->count, sizeof(key), compare_keys);
    list->full = list->count >= list->wanted;
    list->count = list->full ? list->wanted : list->count;
}

static void offer(shortlist *list, key offered) {
    if (!list->full || compare_keys(&offered, &list->keys[list->wanted - 1]) < 0) {
        list->keys[list->count++] = offered;
    }
    if (list->count == 2 * list->wanted) {
        sort_and_cut(list);
    }
}

/* A page while it is filled. */
typedef struct page {
    const spi_listing *listing;
    key after; /* its world is empty on the first page, and no world's name is */
    size_t size;
    void **items;
    size_t count;
    size_t bytes;
    key last;
    bool more;
} page;

static bool refuse_token(spi_fault *fault) {
    spi_fault_set(fault, SPI_GRPC_INVALID_ARGUMENT,
                  "the page_token is not one of this listing's; pass a reply's "
                  "next_page_token, or none for the first page");
    return false;
}

static bool begin_page(page *p, uint32_t size, const char *token, spi_fault *fault) {
    p->size = size ? size : DEFAULT_PAGE_SIZE;
    p->size = p->size < LARGEST_PAGE_SIZE ? p->size : LARGEST_PAGE_SIZE;
    p->after.world = "";
    if (token[0]) {
        char *end = NULL;
        errno = 0;
        p->after.character = strtoull(token, &end, 10);
        if (errno || !isdigit((unsigned char)token[0]) || end[0] != '/' || !end[1]) {
            return refuse_token(fault);
        }
        p->after.world = end + 1;
    }
    p->items = spi_arena_allocate(p->listing->arena, p->size, sizeof *p->items);
    if (!p->items) {
        spi_fault_from_arena(fault, p->listing->arena);
    }
    return p->items != NULL;
}

/* Whether there is room for one more item. Ask only when there is one. */
static bool has_room(page *p) {
    p->more = p->count == p->size || p->bytes >= PAGE_BYTES;
    return !p->more && !p->listing->arena->failure;
}

static void add(page *p, key added, void *message) {
    if (message) {
        p->items[p->count++] = message;
        p->bytes += protobuf_c_message_get_packed_size(message);
        p->last = added;
    }
}

static bool end_page(const page *p, char **next_token, spi_fault *fault) {
    spi_arena *arena = p->listing->arena;
    char *token = p->more ? spi_arena_allocate(arena, TOKEN_SIZE, 1) : NULL;
    if (token) {
        snprintf(token, TOKEN_SIZE, "%" PRIu64 "/%s", p->last.character, p->last.world);
        *next_token = token;
    }
    return !arena->failure || spi_fault_from_arena(fault, arena);
}

/* The first worlds from the token's on. With `only`, just that one. */
static shortlist next_worlds(const page *p, const char *only, bool with_sessions) {
    /* The token's own world may give nothing, and one past the page tells that more follow. */
    shortlist worlds = make_shortlist(p->listing->arena, p->size + 2);
    if (!worlds.keys) {
        return worlds;
    }
    const spi_named_world *named = NULL;
    for (size_t cursor = 0; (named = spi_table_next(&p->listing->registry->worlds, &cursor));) {
        if (strcmp(named->name, p->after.world) >= 0 && (!only[0] || !strcmp(named->name, only)) &&
            (!with_sessions || spi_world_get_vitals(named->world).sessions > 0)) {
            offer(&worlds, (key){named->name, 0, named});
        }
    }
    sort_and_cut(&worlds);
    return worlds;
}

bool spi_list_worlds(const spi_listing *listing, const Sixphase__V1__ListWorldsRequest *request,
                     Sixphase__V1__ListWorldsReply *reply, spi_fault *fault) {
    page p = {listing};
    if (!begin_page(&p, request->page_size, request->page_token, fault)) {
        return false;
    }
    shortlist worlds = next_worlds(&p, "", false);
    for (size_t i = 0; i < worlds.count; i++) {
        if (compare_keys(&worlds.keys[i], &p.after) > 0 && has_room(&p)) {
            add(&p, worlds.keys[i],
                spi_describe_world(listing->arena, worlds.keys[i].item, listing->now));
        }
    }
    reply->worlds = (Sixphase__V1__World **)p.items;
    reply->n_worlds = p.count;
    return end_page(&p, &reply->next_page_token, fault);
}

static void add_sessions(page *p, const spi_named_world *named, shortlist sessions) {
    bool resumes = strcmp(named->name, p->after.world) == 0;
    const spi_session *session = NULL;
    for (size_t cursor = 0; (session = spi_world_next_session(named->world, &cursor));) {
        if (!resumes || session->analyzer.character > p->after.character) {
            offer(&sessions, (key){named->name, session->analyzer.character, session});
        }
    }
    sort_and_cut(&sessions);
    for (size_t i = 0; i < sessions.count && has_room(p); i++) {
        add(p, sessions.keys[i],
            spi_describe_session(p->listing->arena, named, sessions.keys[i].item, p->listing->now));
    }
}

bool spi_list_sessions(const spi_listing *listing, const Sixphase__V1__ListSessionsRequest *request,
                       Sixphase__V1__ListSessionsReply *reply, spi_fault *fault) {
    page p = {listing};
    if (!begin_page(&p, request->page_size, request->page_token, fault)) {
        return false;
    }
    shortlist worlds = next_worlds(&p, request->world, true);
    shortlist empty = make_shortlist(listing->arena, p.size + 1);
    for (size_t i = 0; empty.keys && i < worlds.count && !p.more; i++) {
        add_sessions(&p, worlds.keys[i].item, empty);
    }
    reply->sessions = (Sixphase__V1__Session **)p.items;
    reply->n_sessions = p.count;
    return end_page(&p, &reply->next_page_token, fault);
}

bool spi_list_actions(const spi_listing *listing, const spi_named_world *named,
                      const Sixphase__V1__ListActionsRequest *request,
                      Sixphase__V1__ListActionsReply *reply, spi_fault *fault) {
    page p = {listing};
    if (!begin_page(&p, request->page_size, request->page_token, fault)) {
        return false;
    }
    /* Each world numbers its own actions, so another's token would skip some unnoticed. */
    if (p.after.world[0] && strcmp(p.after.world, named->name) != 0) {
        return refuse_token(fault);
    }
    shortlist actions = make_shortlist(listing->arena, p.size + 1);
    if (!actions.keys) {
        return spi_fault_from_arena(fault, listing->arena);
    }
    const spi_learned_action *action = NULL;
    for (size_t cursor = 0; (action = spi_world_next_action(named->world, &cursor));) {
        if (action->serial > p.after.character) {
            offer(&actions, (key){named->name, action->serial, action});
        }
    }
    sort_and_cut(&actions);
    for (size_t i = 0; i < actions.count && has_room(&p); i++) {
        add(&p, actions.keys[i], spi_describe_action(listing->arena, actions.keys[i].item));
    }
    reply->actions = (Sixphase__V1__LearnedAction **)p.items;
    reply->n_actions = p.count;
    return end_page(&p, &reply->next_page_token, fault);
}
