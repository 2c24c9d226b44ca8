/* A real client on the simulated network, and a log of all that it tells its game. */
#ifndef TESTS_SIMULATION_PLAYER_H
#define TESTS_SIMULATION_PLAYER_H

#include "base/buffer.h"
#include "tests/simulation/network.h"
#include "tests/simulation/seams.h"
#include "tests/support/event_log.h"

typedef enum sim_mode {
    REMOTE,
    IN_PROCESS,
    MIRRORED,
} sim_mode;

typedef struct sim_entry {
    sp_event event;
    const char *region;
    const char *context;
    int frame;      /* in which it was polled */
    char text[384]; /* all of it, exactly: for comparing and for showing */
} sim_entry;

/* Fill in the first group, and zero the rest. It must not move while it is connected. */
typedef struct sim_game {
    sim_script script;
    sim_network *network;
    sim_server *servers;
    size_t server_count; /* 1 or 2 */
    sim_mode mode;
    uint64_t identity;
    test_heap heap;

    sp_client *client;
    sp_state state;        /* after the last frame, without its cause */
    spi_buffer log;        /* of sim_entry */
    test_event_log polled; /* which holds their strings */
    size_t stand_in_peaks; /* that came while it was cut off */
    sim_seams seams;
} sim_game;

void game_connect(sim_game *game, const char *world);

/* Plays a frame and polls. Frames after the script's last only flush and poll. */
void game_frame(sim_game *game, int frame);

/* Whether it has a server, which owes it nothing. */
bool game_is_served(const sim_game *game);

/* Expects that nothing leaks. The logs stay, and are the caller's to free. */
void game_disconnect(sim_game *game);

const sim_entry *game_log_begin(const sim_game *game);
const sim_entry *game_log_end(const sim_game *game);

#endif
