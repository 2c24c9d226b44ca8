/* Connections in memory, between clients' transports and servers. As on TCP, bytes keep their
 * order, and are lost only with their connection. */
#ifndef TESTS_SIMULATION_NETWORK_H
#define TESTS_SIMULATION_NETWORK_H

#include <sys/queue.h>

#include "client/channel/transport.h"
#include "tests/simulation/server.h"
#include "tests/support/random.h"

/* Zeroed, it is perfect. It must not move while it has links. */
typedef struct sim_network {
    test_random random;
    bool splits;      /* cuts reads and writes at any byte, and sometimes says "not now" */
    double max_delay; /* seconds between one delivery and the next, on each link and each way */
    size_t cuts;      /* made so far */
    LIST_HEAD(, sim_link) links;
} sim_network;

/* Returns false if the server is down. */
bool network_dial(sim_network *network, sim_server *server, spi_transport *transport);

/* Delivers what is due, and lets the servers work. */
void network_step(sim_network *network);

/* Nothing moves on the present links for so long. Later ones are not affected. */
void network_stall(sim_network *network, double seconds);

/* Breaks a server's links, and loses what is on its way. */
void network_reset(sim_network *network, const sim_server *server);

/* Every client must have closed. Lets the servers see that, and expects no link to be left. */
void network_finish(sim_network *network);

#endif
