/* What the services tell an operator. Every array is indexed by an enum, so labels are bounded. */
#ifndef SPI_SERVER_SERVICES_STATS_H
#define SPI_SERVER_SERVICES_STATS_H

#include <stddef.h>
#include <stdint.h>

#include "core/model/event.h"
#include "net/grpc/status.h"

enum {
    SPI_TICK_BUCKETS = 8,
    SPI_OPENED_COUNT = 0, /* where sessions are counted among the events: no kind is 0 */
};

/* The upper bound of a bucket of ticks' durations, from 16 microseconds to 262 ms. */
static inline double spi_tick_bucket_seconds(int bucket) {
    return 16e-6 * (1 << 2 * bucket);
}

typedef struct spi_services_stats {
    /* Now. */
    size_t worlds;
    size_t sessions;
    size_t watchers;
    size_t memory; /* bytes that all worlds hold */

    /* Since the start. */
    uint64_t worlds_begun;
    uint64_t ticks;
    uint64_t ticks_deferred; /* that waited for a later turn of the loop */
    uint64_t worlds_evicted; /* to make room for one within its share */
    uint64_t commands;
    uint64_t tick_bytes;
    uint64_t reply_bytes;
    uint64_t events[SPI_EVENT_KINDS];
    uint64_t refusals[SP_OVER_LIMIT + 1];
    uint64_t failures[SPI_GRPC_UNAUTHENTICATED +
                      1]; /* worlds' streams that we ended, and calls that we denied */
    double tick_seconds;
    uint64_t
        ticks_by_duration[SPI_TICK_BUCKETS + 1]; /* each tick is in one; the last has no bound */
} spi_services_stats;

/* For the log. `event` is "world_began", "world_ended" or "call_failed". `world` is a client's
 * text, and may be empty; so may `cause`. Neither ever holds a token. `write` may be NULL, and must
 * not call the services. */
typedef struct spi_services_log {
    void (*write)(void *user, const char *event, const char *world, const char *cause);
    void *user;
} spi_services_log;

#endif
