/* The two ways in which a server and a world in this process work together. Neither knows of the
 * other.
 *
 * Mirroring: the local world answers, and the server is only shown the same commands.
 * Failing over: the server answers, and a local world stands in for whatever it does not. */
#ifndef SPI_SDK_HANDOVER_H
#define SPI_SDK_HANDOVER_H

#include "client/sdk/handover/journal.h"
#include "client/sdk/remote/remote.h"

typedef struct spi_pair {
    spi_backend backend;
    sp_client *client;
    spi_backend *remote;
    spi_backend *local; /* in a failover, NULL while a server answers for everybody */

    /* A failover's. */
    spi_journal journal;
    uint64_t rebuilds;       /* the client's, when the local world was made */
    uint64_t poses_replayed; /* of those that servers have dropped */
    double knock_at;         /* when to ask again for room, on the recovery's clock */
    bool stands_in;          /* the local world has every character, and not only the overflow */
    bool owes_ends;          /* of the cycles of a stand-in that has gone */
} spi_pair;

/* Each fills in the functions that are its own. */
void spi_mirror_install(spi_backend *backend);
void spi_failover_install(spi_backend *backend);

#endif
