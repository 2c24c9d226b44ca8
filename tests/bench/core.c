/* The core alone. It is paced as a server is, and each tick is decoded just before it is timed, so
 * that the caches are as warm or as cold as they are there. */
#include <stdio.h>

#include "core/world/world.h"
#include "proto/messages/decode.h"
#include "proto/wire/profile.h"
#include "server/services/read_command.h"
#include "sixphase/v1/analyzer.pb-c.h"
#include "tests/bench/probe.h"
#include "tests/support/tick_profiles.h"

static void count_event(void *user, const sp_event *event) {
    (void)event;
    ++*(size_t *)user;
}

static void define_profiles(spi_world *world, const spi_buffer *tick) {
    const uint8_t *rest = tick->bytes;
    const uint8_t *bytes = NULL;
    for (size_t size = 0; (bytes = next_profile(&rest, tick->bytes + tick->size, &size));) {
        spi_owned_spec owned = {0};
        spi_error error = {0};
        need(spi_read_profile(bytes, size, &owned, &error) == SP_OK, error.message);
        need(spi_world_define_profile(world, &owned.spec, &error) == SP_OK, error.message);
        spi_owned_spec_free(&owned);
    }
}

/* Returns the core's CPU seconds, less what it costs to read the clock. */
static double run_tick(spi_world *world, const tape_tick *taped, spi_arena *arena) {
    spi_fault fault = {0};
    spi_arena_reset(arena);
    const Sixphase__V1__Tick *tick = spi_decode(arena, &sixphase__v1__tick__descriptor,
                                                taped->bytes.bytes, taped->bytes.size, &fault);
    need(tick != NULL, fault.error.message);
    spi_command *commands = spi_arena_allocate(arena, tick->n_commands + 1, sizeof *commands);
    need(commands != NULL, "there is no memory for the commands");
    for (size_t i = 0; i < tick->n_commands; i++) {
        commands[i] = spi_read_command(tick->commands[i]);
    }

    double now = seconds_on(CLOCK_MONOTONIC);
    (void)seconds_on(CLOCK_THREAD_CPUTIME_ID); /* the first reading after a sleep is slower */
    double before = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    spi_world_begin_tick(world, now);
    if (tick->n_profiles > 0) {
        define_profiles(world, &taped->bytes);
    }
    for (size_t i = 0; i < tick->n_commands; i++) {
        need(spi_world_run(world, &commands[i], &fault.error) == SP_OK, fault.error.message);
    }
    spi_world_end_tick(world);
    return seconds_on(CLOCK_THREAD_CPUTIME_ID) - start - (start - before);
}

static void sleep_until(double time) {
    double wait = time - seconds_on(CLOCK_MONOTONIC);
    if (wait > 0) {
        nanosleep(&(struct timespec){.tv_nsec = (long)(wait * 1e9)}, NULL);
    }
}

void time_core(const workload *load) {
    size_t events = 0;
    spi_arena arena = {.limit = SPI_MAX_DECODED_SIZE};
    struct {
        spi_world *world;
        const tape_tick *next;
    } *players = allocate(load->worlds, sizeof *players);
    for (size_t i = 0; i < load->worlds; i++) {
        players[i].world = spi_world_create(&(spi_world_options){.sink = {count_event, &events}});
        need(players[i].world != NULL, "there is no memory for a world");
        players[i].next = load->tape.ticks;
        for (size_t left = workload_warm_up(load, i); left > 0; left--) {
            run_tick(players[i].world, players[i].next++, &arena);
        }
    }

    events = 0;
    size_t turn = 0;
    double cpu = 0;
    double start = seconds_on(CLOCK_MONOTONIC);
    for (size_t frame = 0; frame < load->frames; frame++) {
        for (size_t i = 0; i < load->worlds; i++) {
            sleep_until(start + workload_due(load, turn++));
            cpu += run_tick(players[i].world, players[i].next++, &arena);
        }
    }
    printf("{\"cpu_us\": %g, \"events\": %zu}\n", cpu * 1e6 / (double)turn, events);

    for (size_t i = 0; i < load->worlds; i++) {
        spi_world_destroy(players[i].world);
    }
    spi_release(NULL, players);
    spi_arena_free(&arena);
}
