/* A server and its clients, on real sockets and one thread. */
#ifndef TESTS_SERVER_RPC_SITE_H
#define TESTS_SERVER_RPC_SITE_H

#include <sys/un.h>

#include "net/tls/tls.h"
#include "server/rpc/rpc.h"
#include "tests/server/rpc/client.h"
#include "tests/server/rpc/service.h"

typedef enum test_transport {
    TCP,
    UNIX_SOCKET,
} test_transport;

/* A server on a loop of its own, and a folder for its socket file. */
typedef struct test_site {
    uv_loop_t loop;
    test_service service;
    spi_rpc_server *server;
    spi_rpc_bound bound;
    char folder[32];
    char path[64];
    char unix_address[80];
    int stops;
    char last_log[1024]; /* the latest: "event reason peer: detail" */
} test_site;

/* A client on a socket. */
typedef struct test_peer {
    test_client client;
    spi_buffer unwritten;
    spi_tls *tls; /* set it after opening, if wanted; it is freed with the peer */
    int descriptor;
    bool not_reading;
    bool hung_up;
} test_peer;

void site_open(test_site *site, spi_rpc_options limits);
void site_listen(test_site *site, const char *address);
void site_expect_refusal(test_site *site, const char *address, const char *cause);
void site_close(test_site *site);
struct sockaddr_un unix_name(const test_site *site);
void peer_open(test_peer *peer, const test_site *site);
void open_both(test_site *site, test_peer *peer, test_transport transport);
void peer_close(test_peer *peer);

/* Takes all that has come. */
void peer_read(test_peer *peer);

/* The peer writes, the loop turns once, and the peer reads. */
void turn(test_site *site, test_peer *peer);

/* A call to /t/Echo that has had one answer. */
test_call *start_echo(test_site *site, test_peer *peer);

#define RUN_UNTIL(site, peer, condition)                                                           \
    while (!(condition)) {                                                                         \
        turn(site, peer);                                                                          \
    }

#endif
