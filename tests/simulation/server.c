#include "tests/simulation/server.h"

#include "tests/simulation/verdict.h"

static double now;

double clock_now(void) {
    return now;
}

void clock_set(double seconds) {
    now = seconds;
}

static bool try_to_start(sim_server *server) {
    static const char file[] = "game studio " GAME_TOKEN "\ntools on-call " TOOLS_TOKEN "\n";
    spi_error error;
    spi_tokens *tokens = spi_tokens_parse(file, sizeof file - 1, &server->allocator, &error);
    if (!tokens) {
        return false;
    }
    server->services =
        spi_services_create(&(spi_services_options){.max_sessions = server->max_sessions,
                                                    .seed = 1,
                                                    .clock = clock_now,
                                                    .allocator = &server->allocator});
    if (!server->services) {
        spi_tokens_free(tokens);
        return false;
    }
    spi_services_set_tokens(server->services, tokens);
    server->options = spi_services_rpc_options(server->services);
    return true;
}

void sim_server_start(sim_server *server) {
    server->allocator = heap_allocator(&server->heap);
    server->draining = false;
    if (!try_to_start(server)) {
        expect(heap_failed(&server->heap) && try_to_start(server), "the server does not start");
    }
}

void sim_server_drain(sim_server *server) {
    server->draining = true;
    spi_services_drain(server->services);
}

void sim_server_stop(sim_server *server) {
    while (spi_services_turn(server->services)) {
    }
    spi_services_stats left = spi_services_get_stats(server->services);
    expect(left.worlds + left.sessions + left.watchers + left.memory == 0,
           "%zu worlds, %zu sessions, %zu watchers and %zu bytes outlive their connections",
           left.worlds, left.sessions, left.watchers, left.memory);
    server->past_ticks += left.ticks;
    spi_services_destroy(server->services);
    server->services = NULL;
    expect(server->heap.live == 0, "the server leaks %zu allocations", server->heap.live);
}
