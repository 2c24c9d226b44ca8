/* Handing events to the game. None is ever dropped: a game that does not poll holds its server
 * back, or has its calls refused. */
#include "client/sdk/client.h"
#include "client/sdk/sized.h"

/* Queues the news of the connection, if it has changed in a way that a game cares about. In process
 * it is only the mirror's, which is no news. */
static void tell_of_connection(sp_client *client) {
    sp_state state = {.connection = SP_CONNECTION_ENDED, .cause = client->end_cause.message};
    if (!client->ended && client->in_process) {
        return;
    }
    if (client->backend && !client->ended) {
        client->backend->get_state(client->backend, &state);
    }
    if (state.connection == client->reported || !spi_event_queue_reserve(&client->events, 1)) {
        return;
    }
    sp_event news = {.problem = {state.cause, SP_OK}};
    if (state.connection == SP_CONNECTION_ENDED) {
        news.kind = SP_EVENT_DISCONNECTED;
        news.problem.status = SP_DISCONNECTED;
    } else if (state.connection == SP_CONNECTION_CUT_OFF) {
        news.kind = SP_EVENT_CUT_OFF;
    } else if (client->reported == SP_CONNECTION_CUT_OFF) {
        news = (sp_event){SP_EVENT_RECONNECTED, .problem = {"", SP_OK}};
    }
    if (news.kind) {
        spi_event_queue_add(&client->events, &news);
    }
    client->reported = state.connection;
}

/* No hit stays open after the last event. Returns false if memory ran out first. */
SPI_RARE static bool stop_actions(sp_client *client) {
    const spi_command close = {SPI_COMMAND_CLOSE};
    const spi_character *character = NULL;
    for (size_t cursor = 0; (character = spi_table_next(&client->characters, &cursor));) {
        if (character->timeline) {
            if (spi_timeline_prepare(character->timeline, &close, NULL) != SP_OK) {
                return false;
            }
            spi_timeline_follow(character->timeline, &close);
        }
    }
    return true;
}

/* Gives at least one event if there is any. `capacity` is not 0. */
static size_t next_events(sp_client *client, sp_event *events, size_t capacity) {
    if (client->ended && client->reported != SP_CONNECTION_ENDED && !stop_actions(client)) {
        client->owes_events = true;
    }
    if (client->timelines.events.count > 0) {
        return spi_event_queue_take(&client->timelines.events, events, capacity);
    }
    if (client->events.count == 0) {
        spi_backend *backend = client->backend;
        size_t count = backend ? backend->poll(backend, events, capacity) : 0;
        if (count > 0) {
            return count;
        }
        /* News comes after all else, so that a game has by then seen every cycle end. */
        bool more_may_follow = client->ended && client->events.count > 0;
        if (!client->owes_events && !more_may_follow) {
            tell_of_connection(client);
        }
    }
    return spi_event_queue_take(&client->events, events, capacity);
}

/* For a game that was built against a release whose events have another size. */
SPI_RARE static size_t next_resized(sp_client *client, void *room, size_t event_size) {
    sp_event event;
    size_t count = next_events(client, &event, 1);
    if (count > 0) {
        spi_sized_copy(room, event_size, &event, sizeof event);
    }
    return count;
}

static bool check_room(const sp_event *events, size_t capacity, size_t event_size,
                       spi_error *error) {
    if (capacity > 0 && !events) {
        return spi_fail(error, "sp_poll's events are NULL; pass an array of `capacity` of them");
    }
    return spi_sized_check(SPI_LAYOUT(sp_event), "event_size", event_size, error);
}

size_t sp_poll(sp_client *client, sp_event *events, size_t capacity, size_t event_size) {
    if (!client || !check_room(events, capacity, event_size, &client->error)) {
        return 0;
    }
    spi_event_queue_drop_taken(&client->timelines.events);
    spi_event_queue_drop_taken(&client->events);
    client->owes_events = false;
    if (client->backend) {
        client->backend->listen(client->backend);
    }
    size_t count = 0;
    for (size_t taken = 1; taken > 0 && count < capacity; count += taken) {
        taken = event_size == sizeof *events
                    ? next_events(client, events + count, capacity - count)
                    : next_resized(client, (char *)events + count * event_size, event_size);
    }
    return count;
}
