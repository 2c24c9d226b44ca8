/* One run of the simulation: real clients and real servers in one process, in simulated time.
 * The same plan gives the same run, byte for byte. */
#ifndef TESTS_SIMULATION_RUN_H
#define TESTS_SIMULATION_RUN_H

#include "tests/simulation/faults.h"
#include "tests/simulation/player.h"
#include "tests/simulation/tool.h"

/* With only a script, it is a calm run of one game on one server. */
typedef struct sim_plan {
    sim_script script;
    sim_mode mode;
    bool second_server;
    bool second_game;       /* which plays the same script in a world of its own */
    bool namesakes;         /* both games give their worlds one name */
    size_t max_sessions;    /* of each server; 0 for the default */
    bool tool;              /* joins for the last quarter */
    bool rough;             /* the network splits and delays, and may fail from the very start */
    unsigned faults;        /* such as 1 << RESET; they keep clear of the script's last quarter */
    int stall_at_frame;     /* if not 0, the network then stalls for 3 s */
    size_t server_fails_at; /* an allocation of the first server, counted from 1 */
    size_t client_fails_at; /* one of the first game's client */
} sim_plan;

typedef struct sim_run {
    sim_network network;
    sim_server servers[2];
    sim_game games[2];
    size_t game_count;
    sim_tool tool;
    sim_faults faults;
} sim_run;

/* Plays the script, waits for the last replies, and takes everything down. Expects that each game
 * has a server again soon after a fault, and that nothing leaks. The logs and counts stay. */
sim_run *run_simulation(sim_plan plan);
void run_free(sim_run *run);

#endif
