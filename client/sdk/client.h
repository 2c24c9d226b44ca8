/* What a client is made of, and the steps that its calls share. */
#ifndef SPI_SDK_CLIENT_H
#define SPI_SDK_CLIENT_H

#include <assert.h>

#include "base/buffer.h"
#include "base/table.h"
#include "client/sdk/cycles.h"
#include "client/sdk/hooks.h"
#include "client/sdk/rates.h"
#include "client/sdk/recovery.h"
#include "client/sdk/route.h"
#include "client/sdk/stream.h"
#include "client/sdk/tally.h"
#include "client/sdk/timeline.h"
#include "sixphase.h"

/* What the game has said about one character. */
typedef struct spi_character {
    uint64_t id;
    spi_profile *profile; /* held */
    spi_tally *tally;     /* held */
    spi_timeline *timeline;
    size_t analysis_size; /* spi_outbox_analysis_size of its profile */
    bool owes_windows;    /* its server has yet to hear of those that are open */
    bool preview;
    bool boundary_waits; /* one has come since the watermark last moved */
    double watermark;
    uint64_t quiet_until; /* the flush before which the server is told of no more refusals */
    sp_pose_source source;
    int32_t *source_bones; /* the source's index of each required bone; NULL if none is bound */
    struct spi_character *next_alike; /* only while the world is being rebuilt */
    char name[];
} spi_character;

struct sp_client {
    spi_allocator allocator;
    spi_table profiles;    /* held, by name */
    spi_table characters;  /* by id */
    spi_character *latest; /* the last that a call was about, as the next often is; or NULL */
    size_t regions;        /* of all characters, if they have signals: each can have a cycle open */
    spi_cycles cycles;
    spi_tidings tidings;
    spi_rates rates;
    spi_client_hooks hooks;
    spi_route route;
    spi_stream stream;
    spi_recovery recovery;
    sp_connection connection;
    sp_connection reported;   /* the last that an event has told of */
    spi_error reported_cause; /* that event's, which outlasts the next attempt's */
    uint64_t poses_dropped;
    spi_buffer pose; /* room in which a pose source's bones are gathered */
    uint64_t flushes;
    uint64_t quiet_until; /* as a character's, for refusals that concern none */
    spi_reply_hook *reply_hook;
    void *reply_hook_user;
    spi_error error;
};

/* Every function below that can fail leaves its reason in the client's `error`. */

/* The start of each call: refuses a client that is NULL, or has ended. */
sp_status spi_client_check(sp_client *client);

/* The start of each call about an open character. NULL if it is not open, or if the client would
 * not pass spi_client_check. */
static inline spi_character *spi_client_find(sp_client *client, uint64_t id) {
    if (!client || client->connection == SP_CONNECTION_ENDED) {
        return NULL;
    }
    if (!client->latest || client->latest->id != id) {
        client->latest = spi_table_find(&client->characters, spi_id_key(id));
    }
    return client->latest;
}

/* What the call then returns. */
sp_status spi_client_refuse_stranger(sp_client *client, uint64_t id);

/* The end of such a call: names the character in the message of a failure, and shares that. */
sp_status spi_client_blame(sp_client *client, uint64_t id, sp_status status);

/* Tells the server of a call that we have just refused, so that tools can show why a character is
 * silent. A mistake repeats every frame, so only some are sent. `character` may be NULL. */
void spi_client_share_refusal(sp_client *client, spi_character *character, uint64_t id,
                              sp_status status);

/* Commands then succeed, and nothing is sent. */
static inline bool spi_client_is_cut_off(const sp_client *client) {
    return client->connection == SP_CONNECTION_CUT_OFF;
}

/* Refuses to let more into the outbox while too much waits to be sent. */
sp_status spi_client_admit(sp_client *client);

/* Adds to the pending tick, or changes nothing. While cut off it succeeds, and sends nothing. */
sp_status spi_client_queue(sp_client *client, const spi_request *request);

/* Queues a request about this character, filling in what that decides. On success, its timeline is
 * prepared to follow. */
sp_status spi_client_queue_for(sp_client *client, spi_character *character, spi_request *request);

sp_status spi_client_refuse_memory(sp_client *client);

/* Does nothing for NULL. */
void spi_character_free(sp_client *client, spi_character *character);

#endif
