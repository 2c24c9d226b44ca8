#include "server/rpc/guests.h"

#include <string.h>

/* Enough for a distant game to shake hands and start its call. */
#define TIME_TO_CALL (2 * SPI_RPC_SECOND)

bool spi_rpc_has_guest(const spi_rpc_sockets *sockets) {
    const spi_rpc_socket *socket = NULL;
    LIST_FOREACH(socket, &sockets->all, in_all) {
        if (spi_rpc_socket_is_guest(socket)) {
            return true;
        }
    }
    return false;
}

static bool same_host(const char *peer, const char *other) {
    const char *port = strrchr(peer, ':');
    return port ? strncmp(peer, other, (size_t)(port - peer) + 1) == 0 : !other[0];
}

/* The oldest. If even that is new, connections are pouring in, and a host displaces its own. */
static spi_rpc_socket *choose(const spi_rpc_socket *newcomer) {
    spi_rpc_socket *oldest = NULL;
    spi_rpc_socket *oldest_of_host = NULL;
    spi_rpc_socket *socket = NULL;
    LIST_FOREACH(socket, &newcomer->sockets->all, in_all) {
        if (socket != newcomer && spi_rpc_socket_is_guest(socket)) {
            oldest = socket;
            oldest_of_host = same_host(newcomer->peer, socket->peer) ? socket : oldest_of_host;
        }
    }
    bool pouring = oldest && newcomer->accepted_at - oldest->accepted_at < TIME_TO_CALL;
    return pouring && oldest_of_host ? oldest_of_host : oldest;
}

bool spi_rpc_displace_guest(const spi_rpc_socket *newcomer) {
    spi_rpc_socket *guest = choose(newcomer);
    if (!guest) {
        return false;
    }
    if (guest->connection) {
        spi_rpc_reporter reporter = spi_rpc_sockets_reporter(guest->sockets, guest->peer);
        spi_rpc_report_drop(&reporter, "connection_dropped", SPI_RPC_DROP_DISPLACED,
                            "a new client needed a place, and this one had no call that keeps one");
    }
    spi_rpc_socket_close(guest);
    return true;
}
