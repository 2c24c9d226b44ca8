/* Clients that come and go in every way, round after round, beside one world that stays.
 * Whatever the server answers wrongly aborts the process. */
#ifndef TESTS_SOAK_CHURN_H
#define TESTS_SOAK_CHURN_H

#include "client/channel/channel.h"
#include "tests/soak/site.h"

enum {
    /* After so many, the world that stays has all the profiles and learned actions that it may. */
    CHURN_WARM_UP_ROUNDS = 300
};

typedef struct churn_client {
    spi_channel *channel;
    spi_call *call;
} churn_client;

typedef struct test_churn {
    const soak_site *site; /* borrowed */
    churn_client resident;
    uint64_t rounds;
    uint64_t turned_away; /* clients with no token, or with no TLS */
} test_churn;

test_churn churn_begin(const soak_site *site);
void churn_round(test_churn *churn);
void churn_end(test_churn *churn);

/* Asks the server how many worlds it has. */
size_t churn_count_worlds(const test_churn *churn);

#endif
