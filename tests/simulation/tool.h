/* An operator's tool on the simulated network. It asks each of the Inspector's questions about
 * world "arena", and watches one of its characters. */
#ifndef TESTS_SIMULATION_TOOL_H
#define TESTS_SIMULATION_TOOL_H

#include "client/channel/channel.h"
#include "tests/simulation/network.h"

enum {
    TOOL_CALLS = 7
};

typedef struct sim_tool {
    spi_channel *channel;
    spi_call *calls[TOOL_CALLS];
    size_t replies[TOOL_CALLS];
    size_t failures; /* calls that ended with an error; known once it is closed */
} sim_tool;

void tool_open(sim_tool *tool, sim_network *network, sim_server *server);

/* Does nothing unless it is open. */
void tool_poll(sim_tool *tool);

/* Expects that each call was answered or has failed: none was left hanging. */
void tool_close(sim_tool *tool);

#endif
