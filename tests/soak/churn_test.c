#include "tests/soak/churn.h"

#include "tests/support/server.h"
#include "tests/support/test.h"

TEST(churn_leaves_only_the_world_that_stays_and_no_leak) {
    test_server server;
    server_start(&server, NULL);
    test_churn churn = churn_begin(server.address);
    while (churn.rounds < 8) {
        churn_round(&churn);
    }
    ck_assert_uint_eq(churn_count_worlds(&churn), 1);
    churn_end(&churn);
    server_stop(&server);
}
