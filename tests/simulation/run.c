#include "tests/simulation/run.h"

#include <stdlib.h>

#include "tests/simulation/verdict.h"

enum {
    STEPS_A_FRAME = 2,
    PATIENCE_FRAMES = 4 * FRAME_RATE, /* to find a server that is up: the longest backoff is 3 s */
};

static void set_up(sim_run *run, const sim_plan *plan) {
    clock_set(0);
    size_t server_count = plan->second_server ? 2 : 1;
    double seconds = (double)plan->script.frames / FRAME_RATE;
    test_random *random = &run->network.random;
    random->state = plan->script.seed;
    run->network.splits = plan->rough;
    run->network.max_delay = plan->rough ? random_between(random, 0, 0.03) : 0;
    double first_at = random_between(random, plan->rough ? 0 : 0.25, seconds / 4);
    run->faults = (sim_faults){plan->faults,  first_at,     0.75 * seconds,
                               &run->network, run->servers, server_count};
    run->servers[0].heap.fail_at = plan->server_fails_at;
    for (size_t i = 0; i < server_count; i++) {
        run->servers[i].max_sessions = plan->max_sessions;
        sim_server_start(&run->servers[i]);
    }
    run->game_count = plan->second_game ? 2 : 1;
    for (size_t i = 0; i < run->game_count; i++) {
        run->games[i] = (sim_game){plan->script,
                                   &run->network,
                                   run->servers,
                                   server_count,
                                   plan->mode,
                                   .identity = i + 1,
                                   .heap.fail_at = i == 0 ? plan->client_fails_at : 0};
        game_connect(&run->games[i], i == 0 || plan->namesakes ? "arena" : "lobby");
    }
}

static void play_frame(sim_run *run, const sim_plan *plan, int frame) {
    for (size_t i = 0; i < run->game_count; i++) {
        game_frame(&run->games[i], frame);
    }
    tool_poll(&run->tool);
    if (frame > 0 && frame == plan->stall_at_frame) {
        network_stall(&run->network, 3);
    }
    for (int step = 1; step <= STEPS_A_FRAME; step++) {
        clock_set((frame + (double)step / STEPS_A_FRAME) / FRAME_RATE);
        faults_step(&run->faults);
        network_step(&run->network);
    }
}

/* Of two games with one name, one may have to do without a server. */
static bool all_are(const sim_run *run, const sim_plan *plan, bool (*so)(const sim_game *game)) {
    size_t count = 0;
    size_t cut_off = 0;
    for (size_t i = 0; i < run->game_count; i++) {
        count += so(&run->games[i]);
        cut_off += run->games[i].state.connection == SP_CONNECTION_CUT_OFF;
    }
    return count + (plan->namesakes && cut_off == 1) == run->game_count;
}

static bool is_connected(const sim_game *game) {
    return game->state.connection == SP_CONNECTION_CONNECTED;
}

static void play(sim_run *run, const sim_plan *plan) {
    int waited = 0;
    for (int frame = 0;; frame++) {
        if (plan->tool && frame == plan->script.frames * 3 / 4) {
            tool_open(&run->tool, &run->network, &run->servers[0]);
        }
        play_frame(run, plan, frame);
        bool over = frame >= plan->script.frames;
        bool content = all_are(run, plan, over ? game_is_served : is_connected);
        if (over && content && !run->faults.active) {
            return;
        }
        waited = content || run->faults.active ? 0 : waited + 1;
        expect(waited < PATIENCE_FRAMES, "at frame %d, a game still waits for a server", frame);
    }
}

sim_run *run_simulation(sim_plan plan) {
    sim_run *run = calloc(1, sizeof *run);
    expect(run, "out of memory");
    set_up(run, &plan);
    play(run, &plan);
    tool_close(&run->tool);
    for (size_t i = 0; i < run->game_count; i++) {
        game_disconnect(&run->games[i]);
    }
    network_finish(&run->network);
    for (size_t i = 0; i < run->faults.server_count; i++) {
        sim_server_stop(&run->servers[i]);
    }
    return run;
}

void run_free(sim_run *run) {
    for (size_t i = 0; i < run->game_count; i++) {
        spi_buffer_free(&run->games[i].log);
        event_log_free(&run->games[i].polled);
    }
    free(run);
}
