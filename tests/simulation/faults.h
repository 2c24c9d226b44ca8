/* What befalls the servers and the network, one fault at a time. The next may come before the game
 * has recovered from the last. */
#ifndef TESTS_SIMULATION_FAULTS_H
#define TESTS_SIMULATION_FAULTS_H

#include "tests/simulation/network.h"

typedef enum sim_fault {
    SHORT_STALL, /* which the SDK must sit out */
    LONG_STALL,  /* for which it leaves the server */
    RESET,
    RESTART, /* a server is killed, and is back a while later */
    OUTAGE,  /* the same, for seconds */
    DRAIN,   /* a server lets its worlds leave, and then restarts */
    FAULT_KINDS,
} sim_fault;

/* Fill in the first group, and zero the rest. */
typedef struct sim_faults {
    unsigned kinds; /* to choose from, such as 1 << RESET */
    double next_at;
    double last_at; /* none begins later */
    sim_network *network;
    sim_server *servers;
    size_t server_count;

    bool active;
    sim_fault kind;
    sim_server *victim;
    double ends_at;
    size_t counts[FAULT_KINDS];
} sim_faults;

/* Begins or ends a fault, if it is time. */
void faults_step(sim_faults *faults);

#endif
