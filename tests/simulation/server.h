/* The real services as a process that can start, drain and die, and the clock that all share. */
#ifndef TESTS_SIMULATION_SERVER_H
#define TESTS_SIMULATION_SERVER_H

#include "server/services/services.h"
#include "tests/support/heap.h"

#define GAME_TOKEN "0123456789abcdef0123456789abcdef"
#define TOOLS_TOKEN "fedcba9876543210fedcba9876543210"

/* Zeroed, it is down. It must not move while it is up. */
typedef struct sim_server {
    spi_services *services; /* NULL while it is down */
    size_t max_sessions;    /* set it before a start; 0 for the default */
    spi_rpc_options options;
    test_heap heap;
    spi_allocator allocator;
    bool draining;
    uint64_t past_ticks; /* that it ran in its earlier lives */
} sim_server;

/* Simulated seconds. There is one clock, since the services' takes no argument. */
double clock_now(void);
void clock_set(double seconds);

/* Tries again if memory runs out, as a supervisor would. */
void sim_server_start(sim_server *server);
void sim_server_drain(sim_server *server);

/* Its connections must be gone. Expects that nothing is left of them, and that nothing leaks. */
void sim_server_stop(sim_server *server);

#endif
