/* What a client is made of, and the steps that its calls share. */
#ifndef SPI_SDK_CLIENT_H
#define SPI_SDK_CLIENT_H

#include "base/buffer.h"
#include "base/hints.h"
#include "base/table.h"
#include "client/sdk/backend.h"
#include "client/sdk/event_queue.h"
#include "client/sdk/session_totals.h"
#include "client/sdk/standing_forecasts.h"
#include "client/sdk/timeline.h"

/* What the game has said about one character since it opened it. It is shared, because its events
 * may still come after the game has closed it or opened it again. */
typedef struct spi_character {
    uint64_t id;
    spi_profile *profile; /* held */
    const char *name;
    uint32_t holders;
    float scale; /* in its last snapshot */
    spi_watermark watermark;
    spi_timeline *timeline; /* NULL once it is closed, or if nothing needs one */
    bool preview;
    uint64_t quiet_until; /* the flush before which the server is told of no more refusals */
    sp_pose_source source;
    int32_t *source_bones; /* the source's index of each required bone; NULL if none is bound */
    spi_session_totals totals;
    struct spi_standing_forecast *standing; /* the first of its own */

    struct spi_session *session; /* in the local world, if it has one there */

    /* The rebuild's. Until its next snapshot, a new world knows neither its scale nor its windows.
     */
    bool rebuilt;
    bool owes_windows;
    struct spi_character *next_alike;

    /* The overflow's. */
    uint64_t overflows_in; /* 1 more than the client's rebuilds when a server had no room for it */
    bool knocks;           /* that server has been asked again, and has yet to answer */

    /* The outbox's. */
    bool boundary_waits;  /* one has come since the watermark last moved */
    bool has_looped;      /* so any snapshot may begin a lap */
    size_t analysis_size; /* bytes of one analysis's events at worst */
} spi_character;

struct sp_client {
    spi_allocator allocator;
    spi_backend *backend;  /* NULL if the options could never work */
    spi_table profiles;    /* held, by name */
    spi_table characters;  /* held, by id */
    spi_character *latest; /* the last that a call was about, as the next often is; or NULL */
    uint64_t definitions;  /* of profiles, so far */
    spi_timeline_host timelines;
    spi_event_queue events; /* all others that wait to be polled */
    spi_list cycling;       /* the characters with a cycle open, held; some may be closed by now */
    spi_standing_forecasts standing;
    struct spi_remote_backend
        *remote; /* a part of the back end; NULL if it is the local one alone */
    bool in_process;
    bool owes_events;       /* memory ran out in this poll before all could be told */
    bool ended;             /* for good */
    sp_connection reported; /* the last that an event has told of */
    uint64_t local_rates;
    uint64_t flushes;
    uint64_t rebuilds;    /* that were begun */
    uint64_t quiet_until; /* as a character's, for refusals that concern none */
    spi_buffer pose;      /* room in which a pose source's bones are gathered */
    spi_error error;      /* of the last call that failed */
    spi_error end_cause;
};

/* sp_connect. `hooks` may be NULL. */
sp_client *spi_client_create(const sp_options *options, const struct spi_client_hooks *hooks);

/* Whether its timelines tell the hits, since a server is a round trip away and may be lost. A world
 * that is always in this process tells its own. */
static inline bool spi_client_tells_hits(const sp_client *client) {
    return client->remote && !client->in_process;
}

/* Whether the server that has its world has no room for it. */
static inline bool spi_character_overflows(const sp_client *client,
                                           const spi_character *character) {
    return character->overflows_in == client->rebuilds + 1;
}

/* The one of this name; or NULL, with the client's error filled. */
spi_profile *spi_client_find_profile(sp_client *client, const char *name);

/* From now on, calls fail. The game is told once it has polled all else. */
void spi_client_end(sp_client *client, const spi_error *cause);

/* The start of each call: refuses a client that is NULL, or has ended. */
sp_status spi_client_check(sp_client *client);

/* The start of each call about an open character. NULL if it is not open, or if the client would
 * not pass spi_client_check. */
static inline spi_character *spi_client_find(sp_client *client, uint64_t id) {
    if (!client || client->ended) {
        return NULL;
    }
    if (!client->latest || client->latest->id != id) {
        client->latest = spi_table_find(&client->characters, spi_id_key(id));
    }
    return client->latest;
}

/* What the call then returns. */
sp_status spi_client_refuse_stranger(sp_client *client, uint64_t id);

/* The middle of such a call: gives a checked command to the back end and to the timeline, or to
 * neither. It fills in whose the command is. */
static inline sp_status spi_client_run(sp_client *client, spi_character *character,
                                       spi_command *command) {
    command->character = character->id;
    command->checked_for = character->profile;
    spi_timeline *timeline = character->timeline;
    sp_status status = timeline ? spi_timeline_prepare(timeline, command, &client->error) : SP_OK;
    if (status == SP_OK) {
        status = client->remote
                     ? client->backend->run(client->backend, character, command, &client->error)
                     : spi_local_run(client->backend, character, command, &client->error);
    }
    if (status == SP_OK && timeline) {
        spi_timeline_follow(timeline, command);
    }
    return status;
}

/* The end of such a call: names the character in the message of a failure, and shares that. */
sp_status spi_client_blame(sp_client *client, uint64_t id, sp_status status);

/* Tells the server of a call that we have just refused, so that tools can show why a character is
 * silent. A mistake repeats every frame, so only some are sent. `character` may be NULL. */
void spi_client_share_refusal(sp_client *client, spi_character *character, uint64_t id,
                              sp_status status);

/* Makes room for an event that must come before any news of the connection. If there is none, that
 * news waits too. */
static inline bool spi_client_reserve_owed(sp_client *client) {
    bool has_room = spi_event_queue_reserve(&client->events, 1);
    client->owes_events |= !has_room;
    return has_room;
}

/* `purpose` completes "no memory ...": "for a snapshot". */
sp_status spi_refuse_memory(spi_error *error, const char *purpose);

static inline spi_character *spi_character_hold(spi_character *character) {
    character->holders++;
    return character;
}

/* Both do nothing for NULL. The second is for the game's own hold. */
void spi_character_release(spi_character *character);
void spi_character_close(sp_client *client, spi_character *character);

#endif
