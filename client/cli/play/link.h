/* A tool's connection to a world, on which it sends a tick and waits. The world is on a server if
 * the remote has an address, and else in this process. Any refusal, loss or stall is a failure, and
 * the first failure is the one that is reported. */
#ifndef SPI_CLI_LINK_H
#define SPI_CLI_LINK_H

#include "client/cli/play/local_reply.h"
#include "client/cli/tools/remote.h"
#include "client/sdk/hooks.h"

/* Set the first four fields and zero the rest. All is borrowed. It must not move once it is open.
 */
typedef struct spi_link {
    const spi_remote *remote;
    /* Gets every event but the problems. Returns false when memory runs out. */
    bool (*take)(void *user, const sp_event *event);
    void *user;
    spi_error *error;

    sp_client *client;
    bool failed;
    uint64_t ticks_answered;
    double owed_since; /* on the clock: the last reply, or the last moment at which none was owed */

    /* In process only. */
    spi_local_reply reply;
    spi_reply_hook *reply_hook;
} spi_link;

bool spi_link_open(spi_link *link);

/* From now on `hook` gets each reply, with the link's `user`. */
void spi_link_hear_replies(spi_link *link, spi_reply_hook *hook);

/* Returns whether all went well. */
bool spi_link_close(spi_link *link);

void spi_link_fail(spi_link *link, const char *format, ...) SPI_PRINTF(2, 3);

/* Sends what was queued, if queueing it went well. */
void spi_link_send(spi_link *link, sp_status queued);

/* Takes events until the clock reaches `due` and at most `allowed` ticks are unanswered, or until
 * the link fails. */
void spi_link_wait(spi_link *link, double due, uint64_t allowed);

#endif
