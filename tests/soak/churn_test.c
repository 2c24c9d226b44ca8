#include "tests/soak/churn.h"

#include "tests/soak/match.h"
#include "tests/support/test.h"

TEST(churn_leaves_only_the_world_that_stays_and_no_leak) {
    soak_site site;
    site_open(&site);
    test_churn churn = churn_begin(&site);
    while (churn.rounds < 8) {
        churn_round(&churn);
    }
    ck_assert_uint_eq(churn_count_worlds(&churn), 1);
    churn_end(&churn);
    site_close(&site);
}

TEST(a_match_plants_feet_and_has_hits_once_they_are_learned) {
    soak_site site;
    site_open(&site);
    soak_match match = {&site};
    match_play(&match, 100);
    ck_assert_uint_eq(match.hits, 0);
    match_play(&match, 300);
    ck_assert(match.hits > 0 && match.planted_feet > 0);
    match_end(&match);
    site_close(&site);
}
