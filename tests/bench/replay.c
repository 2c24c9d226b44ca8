/* The client of all three servers. */
#include <math.h>
#include <stdio.h>
#include <zlib.h>

#include "client/cli/load/histogram.h"
#include "sixphase/v1/analyzer.pb-c.h"
#include "tests/bench/link.h"

static const double PATIENCE = 60; /* seconds */

typedef struct replay {
    const workload *load;
    tape_link *links;
    size_t *timed; /* of each link's replies, how many are in `latency` */
    struct pollfd *descriptors;
    size_t *watched; /* the link of each descriptor */
    double start;
    spi_histogram latency;
} replay;

/* Latency counts from when a tick was due, so that a stall cannot hide. */
static void time_replies(replay *run, size_t world) {
    size_t answered = run->links[world].answered - workload_warm_up(run->load, world);
    for (size_t *frame = &run->timed[world]; *frame < answered; ++*frame) {
        double due = run->start + workload_due(run->load, *frame * run->load->worlds + world);
        spi_histogram_add(&run->latency, seconds_on(CLOCK_MONOTONIC) - due);
    }
}

static void await_replies(replay *run, double seconds) {
    size_t count = 0;
    for (size_t i = 0; i < run->load->worlds; i++) {
        if (run->links[i].answered < run->links[i].sent) {
            run->descriptors[count] = link_pollfd(&run->links[i]);
            run->watched[count++] = i;
        }
    }
    struct timespec timeout = {.tv_nsec = (long)(fmax(seconds, 0) * 1e9)};
    int ready = ppoll(run->descriptors, count, &timeout, NULL);
    for (size_t i = 0; ready > 0 && i < count; i++) {
        if (run->descriptors[i].revents) {
            link_receive(&run->links[run->watched[i]]);
            time_replies(run, run->watched[i]);
        }
    }
}

static void play(replay *run) {
    const workload *load = run->load;
    size_t turns = load->worlds * load->frames;
    run->start = seconds_on(CLOCK_MONOTONIC);
    for (size_t turn = 0; run->latency.count < turns;) {
        double elapsed = seconds_on(CLOCK_MONOTONIC) - run->start;
        need(elapsed < workload_due(load, turns) + PATIENCE, "the server does not answer");
        if (turn < turns && workload_due(load, turn) <= elapsed) {
            link_send(&run->links[turn % load->worlds]);
            time_replies(run, turn++ % load->worlds);
        }
        elapsed = seconds_on(CLOCK_MONOTONIC) - run->start;
        if (run->latency.count < turns) {
            await_replies(run, turn < turns ? workload_due(load, turn) - elapsed : 0.1);
        }
    }
}

/* Joined replies merge into one, and packing it anew undoes each server's order of fields. */
static unsigned long digest_of(spi_buffer *replies) {
    if (replies->size == 0) {
        return 0;
    }
    Sixphase__V1__TickReply *all =
        sixphase__v1__tick_reply__unpack(NULL, replies->size, replies->bytes);
    need(all && all->n_refusals == 0, "a reply is damaged, or holds a refusal");
    size_t lessons = all->n_lessons; /* a few a world, which the rival does not send */
    all->n_lessons = 0;
    uint8_t *packed = allocate(sixphase__v1__tick_reply__get_packed_size(all), 1);
    unsigned long digest = crc32_z(0, packed, sixphase__v1__tick_reply__pack(all, packed));
    all->n_lessons = lessons;
    spi_release(NULL, packed);
    sixphase__v1__tick_reply__free_unpacked(all, NULL);
    return digest;
}

/* So that the server can be looked at while the connections are open. */
static void await_end_of_input(void) {
    need(fflush(stdout) == 0, "cannot print");
    while (getchar() != EOF) {
    }
}

void time_server(const workload *load, const char *address, pid_t server, bool is_floor) {
    clockid_t server_clock = 0;
    need(clock_getcpuclockid(server, &server_clock) == 0, "cannot read the server's CPU time");
    spi_buffer replies = {0};
    replay run = {
        .load = load,
        .links = allocate(load->worlds, sizeof(tape_link)),
        .timed = allocate(load->worlds, sizeof(size_t)),
        .descriptors = allocate(load->worlds, sizeof(struct pollfd)),
        .watched = allocate(load->worlds, sizeof(size_t)),
    };
    for (size_t i = 0; i < load->worlds; i++) {
        run.links[i] = link_open(address, is_floor, load->tape.ticks);
        run.links[i].replies = i == 0 ? &replies : NULL;
        while (run.links[i].sent < workload_warm_up(load, i)) {
            link_exchange(&run.links[i]);
        }
    }

    double before = seconds_on(server_clock);
    play(&run);
    double cpu = (seconds_on(server_clock) - before) / (double)run.latency.count;
    printf("{\"cpu_us\": %g, \"p50_ms\": %g, \"p90_ms\": %g, \"p99_ms\": %g, \"digest\": %lu}\n",
           cpu * 1e6, spi_histogram_percentile(&run.latency, 50) * 1e3,
           spi_histogram_percentile(&run.latency, 90) * 1e3,
           spi_histogram_percentile(&run.latency, 99) * 1e3, digest_of(&replies));
    await_end_of_input();

    for (size_t i = 0; i < load->worlds; i++) {
        link_close(&run.links[i]);
    }
    spi_release(NULL, run.links);
    spi_release(NULL, run.timed);
    spi_release(NULL, run.descriptors);
    spi_release(NULL, run.watched);
    spi_buffer_free(&replies);
}

void hold_idle_streams(const char *address, size_t count) {
    static uint8_t only_a_sequence[] = {0x08, 0x01};
    const tape_tick tick = {.bytes = {.bytes = only_a_sequence, .size = sizeof only_a_sequence}};
    tape_link *links = allocate(count, sizeof *links);
    for (size_t i = 0; i < count; i++) {
        links[i] = link_open(address, false, &tick);
        link_exchange(&links[i]);
    }
    puts("{}");
    await_end_of_input();
    for (size_t i = 0; i < count; i++) {
        link_close(&links[i]);
    }
    spi_release(NULL, links);
}
