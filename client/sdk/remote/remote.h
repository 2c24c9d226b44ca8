/* The back end that speaks to one server after another. */
#ifndef SPI_SDK_REMOTE_H
#define SPI_SDK_REMOTE_H

#include "client/sdk/client.h"
#include "client/sdk/hooks.h"
#include "client/sdk/remote/pending_rates.h"
#include "client/sdk/remote/recovery.h"
#include "client/sdk/remote/route.h"
#include "client/sdk/remote/stream.h"

/* While it is cut off its calls succeed, and send nothing. In a client that runs in process it is a
 * mirror: it yields no event, and its end is not the client's. */
typedef struct spi_remote_backend {
    spi_backend backend;
    sp_client *client;
    spi_client_hooks hooks;
    sp_connection connection;
    spi_route route;
    spi_stream stream;
    spi_recovery recovery;
    spi_buffer pending_rates;
    uint64_t poses_dropped;
    bool answers_for_servers; /* a play rate that its server never will */
    bool owes_replay;         /* it was cut off, and no stand-in has had what was unanswered */
    bool rebuilding;          /* what it is given then is kept, whatever its state and its limits */
    bool tended;              /* in this poll */
    spi_reply_hook *reply_hook;
    void *reply_hook_user;
} spi_remote_backend;

/* Sets the client's `remote`, which starts to connect. Fails as spi_start_with_server. */
sp_status spi_remote_backend_create(sp_client *client, const sp_options *options,
                                    const spi_client_hooks *hooks, spi_error *error);

/* Whether it has no server, has told all that the last one said, and wants a stand-in. */
bool spi_remote_backend_is_away(const spi_remote_backend *remote);

/* Whether a world in this process answers what its servers do not. */
static inline bool spi_remote_backend_is_covered(const spi_remote_backend *remote) {
    return remote->answers_for_servers && !remote->hooks.never_reconnect;
}

/* The tick that carries the latest command, or UINT64_MAX if none will. */
uint64_t spi_remote_backend_next_tick(const spi_remote_backend *remote);

/* From now on, it has no server. */
void spi_remote_backend_cut_off(spi_remote_backend *remote);

/* Leaves its server, and drops what was meant for it. The world is rebuilt on the next. */
void spi_remote_backend_give_up(spi_remote_backend *remote, const spi_error *cause);

/* In replies.c. Decodes until there is an event or no reply is left, and returns how many. */
size_t spi_read_replies(spi_remote_backend *remote, sp_event *events, size_t capacity);

#endif
