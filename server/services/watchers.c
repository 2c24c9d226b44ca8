#include "server/services/watchers.h"

#include "server/services/describe.h"
#include "server/services/protobuf_call.h"

enum {
    /* Bytes, of updates that a watcher has not read and of its share of one tick. */
    MAX_BACKLOG = 256 << 10
};

struct spi_watcher {
    spi_watcher *next;
    spi_named_world *named; /* NULL once it watches no more */
    spi_rpc_call *call;
    uint64_t character;
    uint64_t dropped; /* updates that it has lost, and not been told of */
    bool lagging;

    /* Its share of the tick that is running. */
    bool named_in_tick;
    bool overflowed;
    spi_reply reply;
    spi_buffer boundaries; /* as the bytes of a SessionUpdate */
};

static void leave_world(spi_watcher *watcher) {
    if (!watcher->named) {
        return;
    }
    spi_watcher **link = &watcher->named->watchers;
    while (*link != watcher) {
        link = &(*link)->next;
    }
    *link = watcher->next;
    watcher->named = NULL;
}

static void tell_of_losses(spi_watcher *watcher) {
    if (watcher->dropped > 0) {
        Sixphase__V1__SessionUpdate update = SIXPHASE__V1__SESSION_UPDATE__INIT;
        update.dropped = watcher->dropped;
        watcher->dropped = 0;
        spi_protobuf_call_send(watcher->call, &update.base);
    }
}

static void finish(spi_watcher *watcher) {
    tell_of_losses(watcher);
    spi_rpc_call_finish(watcher->call);
    leave_world(watcher);
}

/* Returns false if the update could not be made. `session` may be NULL. */
static bool send_update(spi_watcher *watcher, const spi_session *session, spi_arena *arena,
                        double now) {
    spi_fault fault;
    Sixphase__V1__SessionUpdate *update =
        spi_decode(arena, &sixphase__v1__session_update__descriptor, watcher->boundaries.bytes,
                   watcher->boundaries.size, &fault);
    if (update && watcher->reply.buffer.size > 0) {
        update->reply = spi_decode(arena, &sixphase__v1__tick_reply__descriptor,
                                   watcher->reply.buffer.bytes, watcher->reply.buffer.size, &fault);
    }
    if (update && session) {
        update->session = spi_describe_session(arena, watcher->named, session, now);
    }
    if (!update || arena->failure) {
        return false;
    }
    update->dropped = watcher->dropped;
    watcher->dropped = 0;
    spi_protobuf_call_send(watcher->call, &update->base);
    return true;
}

static void update(spi_watcher *watcher, spi_arena *arena, double now) {
    const spi_session *session = spi_world_find_session(watcher->named->world, watcher->character);
    size_t backlog = spi_rpc_call_unsent(watcher->call);
    bool was_lagging = watcher->lagging;
    watcher->lagging = backlog > (was_lagging ? MAX_BACKLOG / 2 : MAX_BACKLOG);
    bool whole = !watcher->overflowed && watcher->reply.failure == SPI_REPLY_NO_FAILURE;
    if (watcher->lagging || !whole || !send_update(watcher, session, arena, now)) {
        watcher->dropped++;
        /* The first loss is told at once, since the game may have nothing more to say. */
        if (!was_lagging) {
            tell_of_losses(watcher);
        }
    }
    if (!session) {
        finish(watcher);
    }
    watcher->named_in_tick = false;
    watcher->overflowed = false;
    spi_reply_begin(&watcher->reply, 0);
    spi_buffer_clear(&watcher->boundaries);
}

spi_watcher *spi_watcher_start(spi_rpc_call *call, spi_named_world *named, uint64_t character,
                               const spi_allocator *allocator, spi_arena *arena, double now) {
    spi_watcher *watcher = spi_allocate(allocator, sizeof *watcher);
    if (!watcher) {
        return NULL;
    }
    *watcher = (spi_watcher){named->watchers,
                             named,
                             call,
                             character,
                             .reply.buffer.allocator = allocator,
                             .boundaries.allocator = allocator};
    named->watchers = watcher;
    update(watcher, arena, now);
    return watcher;
}

void spi_watcher_free(spi_watcher *watcher) {
    leave_world(watcher);
    spi_buffer_free(&watcher->reply.buffer);
    spi_buffer_free(&watcher->boundaries);
    spi_release(watcher->boundaries.allocator, watcher);
}

/* Whether the watcher takes one more thing about this character. */
static bool collects(spi_watcher *watcher, uint64_t character) {
    if (watcher->character != character) {
        return false;
    }
    watcher->named_in_tick = true;
    watcher->overflowed |= watcher->reply.buffer.size + watcher->boundaries.size > MAX_BACKLOG;
    return !watcher->overflowed;
}

static void take_event(void *user, const sp_event *event) {
    const spi_named_world *named = user;
    for (spi_watcher *watcher = named->watchers; watcher; watcher = watcher->next) {
        if (collects(watcher, event->character)) {
            spi_reply_add_event(&watcher->reply, event);
        }
    }
}

static void take_opened(void *user, uint64_t character, const spi_profile *profile) {
    const spi_named_world *named = user;
    for (spi_watcher *watcher = named->watchers; watcher; watcher = watcher->next) {
        if (collects(watcher, character)) {
            spi_reply_add_opened(&watcher->reply, character, profile);
        }
    }
}

static void keep_boundary(spi_watcher *watcher, Sixphase__V1__Boundary boundary) {
    boundary.base.n_unknown_fields = 0;
    Sixphase__V1__SessionUpdate part = SIXPHASE__V1__SESSION_UPDATE__INIT;
    part.boundaries = (Sixphase__V1__Boundary *[]){&boundary};
    part.n_boundaries = 1;
    size_t size = protobuf_c_message_get_packed_size(&part.base);
    uint8_t *room = size <= MAX_BACKLOG ? spi_buffer_reserve(&watcher->boundaries, size) : NULL;
    if (room) {
        watcher->boundaries.size += protobuf_c_message_pack(&part.base, room);
    }
    watcher->overflowed |= !room;
}

static void take_command(void *user, uint32_t index, const spi_command *command,
                         const Sixphase__V1__Command *message, sp_status status,
                         const spi_error *error) {
    const spi_named_world *named = user;
    for (spi_watcher *watcher = named->watchers; watcher; watcher = watcher->next) {
        if (!collects(watcher, command->character)) {
            continue;
        }
        if (status != SP_OK) {
            spi_reply_add_refusal(&watcher->reply, index, command->character, status, error);
        } else if (command->kind == SPI_COMMAND_BOUNDARY) {
            keep_boundary(watcher, *message->boundary);
        }
    }
}

spi_tap spi_watchers_tap(spi_named_world *named) {
    return (spi_tap){{take_event, named, take_opened}, take_command};
}

void spi_watchers_update(spi_named_world *named, spi_arena *arena, double now) {
    spi_watcher *next = NULL;
    for (spi_watcher *watcher = named->watchers; watcher; watcher = next) {
        next = watcher->next;
        if (watcher->named_in_tick) {
            update(watcher, arena, now);
            spi_arena_reset(arena);
        }
    }
}

void spi_watchers_recheck(spi_named_world *named, const spi_auth *auth) {
    spi_watcher *next = NULL;
    for (spi_watcher *watcher = named->watchers; watcher; watcher = next) {
        next = watcher->next;
        spi_fault fault;
        if (!spi_auth_check(auth, watcher->call, SPI_RIGHT_TOOLS, &fault)) {
            spi_auth_fail(auth, watcher->call, named->name, &fault);
            leave_world(watcher);
        }
    }
}

void spi_watchers_end(spi_named_world *named) {
    while (named->watchers) {
        finish(named->watchers);
    }
}
