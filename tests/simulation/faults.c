#include "tests/simulation/faults.h"

#include "tests/simulation/verdict.h"

static const double DRAIN_SECONDS = 2.5; /* the SDK waits up to 2 s for a quiet moment */

static double after(sim_faults *faults, double least, double most) {
    return clock_now() + random_between(&faults->network->random, least, most);
}

static size_t count_worlds(const sim_server *server) {
    return spi_services_get_stats(server->services).worlds;
}

static void kill_victim(sim_faults *faults) {
    network_reset(faults->network, faults->victim);
    sim_server_stop(faults->victim);
}

static void begin(sim_faults *faults) {
    do {
        faults->kind = random_below(&faults->network->random, FAULT_KINDS);
    } while (!(faults->kinds >> faults->kind & 1));
    faults->active = true;
    faults->counts[faults->kind]++;
    faults->victim =
        &faults->servers[count_worlds(&faults->servers[0]) ? 0 : faults->server_count - 1];
    switch (faults->kind) {
    case SHORT_STALL:
    case LONG_STALL:
        faults->ends_at =
            faults->kind == SHORT_STALL ? after(faults, 0.02, 0.08) : after(faults, 0.3, 4);
        network_stall(faults->network, faults->ends_at - clock_now());
        break;
    case RESET:
        faults->ends_at = after(faults, 0, 0.05);
        network_reset(faults->network, faults->victim);
        break;
    case RESTART:
    case OUTAGE:
        faults->ends_at = faults->kind == RESTART ? after(faults, 0, 1.5) : after(faults, 2.5, 4);
        kill_victim(faults);
        break;
    default:
        faults->ends_at = clock_now() + DRAIN_SECONDS;
        sim_server_drain(faults->victim);
    }
}

static void end(sim_faults *faults) {
    if (faults->kind == DRAIN) {
        expect(faults->kinds != 1 << DRAIN || count_worlds(faults->victim) == 0,
               "a world is still on a server that has drained for %g s", DRAIN_SECONDS);
        kill_victim(faults);
    }
    if (!faults->victim->services) {
        sim_server_start(faults->victim);
    }
    faults->active = false;

    /* Two stalls back to back would be a long one. */
    bool gentle = faults->kinds == 1 << SHORT_STALL || faults->kinds == 1 << DRAIN;
    bool hard_on_its_heels = !gentle && random_below(&faults->network->random, 3) == 0;
    faults->next_at = hard_on_its_heels ? after(faults, 0, 0.3) : after(faults, 1, 3);
}

void faults_step(sim_faults *faults) {
    double now = clock_now();
    if (faults->active && now >= faults->ends_at) {
        end(faults);
    } else if (!faults->active && faults->kinds && now >= faults->next_at &&
               now <= faults->last_at) {
        begin(faults);
    }
}
