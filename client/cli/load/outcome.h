/* What a trial asks for, what came of it, and what that means. */
#ifndef SPI_CLI_OUTCOME_H
#define SPI_CLI_OUTCOME_H

#include <stddef.h>

#include "base/error.h"
#include "client/cli/load/histogram.h"

typedef struct spi_workload {
    size_t characters;  /* in all, twins included */
    size_t connections; /* at most as many */
    double hertz;
    double seconds;
} spi_workload;

/* The ticks that open the characters are in none of its figures. */
typedef struct spi_outcome {
    spi_workload workload;
    double elapsed; /* seconds since the first tick was due */
    bool interrupted;

    uint64_t ticks_sent;
    uint64_t ticks_answered;
    uint64_t ticks_lost; /* due and never answered, sent or not; counted at the end */
    uint64_t responses;
    uint64_t hit_windows; /* that opened */
    uint64_t play_rates;  /* one for each snapshot that was answered */
    uint64_t refusals;
    uint64_t mismatches;  /* pairs of twins that differ, and answers that fit no request */
    uint64_t disconnects; /* connections that ended early */
    spi_error fault;      /* the first of those three, or empty */

    spi_histogram latency;  /* of each tick, from when it was due until it was answered or lost */
    spi_histogram lateness; /* of each frame, from when it could be sent until it was */
    double cpu_share;       /* of one core, that we used */
} spi_outcome;

/* Adds one to `counter`, and keeps the sentence if it is the first. */
void spi_outcome_fault(spi_outcome *outcome, uint64_t *counter, const char *format, ...)
    SPI_PRINTF(3, 4);

/* Fails if there was a fault or a lost tick. */
bool spi_outcome_check(const spi_outcome *outcome, spi_error *error);

/* Whether no tick was lost and p99 stayed within one frame. */
bool spi_outcome_kept_up(const spi_outcome *outcome);

/* Whether the latencies say more about us than about the server. */
bool spi_outcome_tool_bound(const spi_outcome *outcome);

/* The search for the most characters that a server keeps up with: doubling, then bisection. Set the
 * first two fields and zero the rest. */
typedef struct spi_search {
    size_t next;    /* characters to try; 0 once the capacity is known to within 5% */
    size_t ceiling; /* the most that may be tried */

    size_t capacity; /* the most that were kept up with, or 0 */
    size_t too_many; /* the fewest that were not, or 0 */
    bool tool_bound; /* at `too_many` */
} spi_search;

/* Takes the outcome of trying `next`. */
void spi_search_take(spi_search *search, const spi_outcome *outcome);

#endif
