#include "server/rpc/memory_pool.h"

#include "tests/support/test.h"

typedef struct holder {
    spi_rpc_account account;
    int evictions;
} holder;

static void count_eviction(void *user) {
    ((holder *)user)->evictions++;
}

static void *open_holding(holder *self, spi_rpc_memory_pool *pool, size_t size) {
    self->evictions = 0;
    spi_rpc_account_open(&self->account, pool, count_eviction, self);
    return spi_allocate(&self->account.allocator, size);
}

TEST(the_account_that_holds_the_most_is_evicted_and_not_the_one_that_asks) {
    spi_rpc_memory_pool pool = {.limit = 100000};
    holder holders[3];
    void *blocks[] = {
        open_holding(&holders[0], &pool, 30000),
        open_holding(&holders[1], &pool, 60000),
        open_holding(&holders[2], &pool, 20000),
    };
    for (int i = 0; i < 3; i++) {
        ck_assert_ptr_nonnull(blocks[i]);
        ck_assert_int_eq(holders[i].evictions, i == 1);
        spi_release(&holders[i].account.allocator, blocks[i]);
    }
    ck_assert_uint_eq(pool.held, 0);
}

TEST_EACH(an_account_that_would_hold_the_most_gets_only_enough_to_say_so, 2) {
    spi_rpc_memory_pool pool = {.limit = 100000};
    holder modest;
    holder greedy;
    void *kept = open_holding(&modest, &pool, 40000);
    ck_assert_ptr_null(open_holding(&greedy, &pool, _i ? SIZE_MAX : 70000));
    void *last_words = spi_allocate(&greedy.account.allocator, 200);
    ck_assert_ptr_nonnull(last_words);
    ck_assert_int_eq(greedy.evictions, 1);
    ck_assert_int_eq(modest.evictions, 0);
    ck_assert_uint_eq(pool.held, modest.account.budget.used);
    spi_release(&greedy.account.allocator, last_words);
    spi_release(&modest.account.allocator, kept);
}

static bool always(const void *user) {
    (void)user;
    return true;
}

TEST_EACH(guests_go_first_once_they_hold_a_quarter_however_small_each_is, 2) {
    spi_rpc_memory_pool pool = {.limit = 100000};
    holder holders[4];
    void *blocks[4];
    for (int i = 0; i < 2; i++) {
        blocks[i] = open_holding(&holders[i], &pool, (_i ? 15000U : 10000U) - 100U * (size_t)i);
        holders[i].account.is_guest = always;
    }
    blocks[2] = open_holding(&holders[2], &pool, 50000);
    blocks[3] = open_holding(&holders[3], &pool, 31000);
    for (int i = 0; i < 4; i++) {
        ck_assert_int_eq(holders[i].evictions, i == (_i ? 0 : 2));
        spi_release(&holders[i].account.allocator, blocks[i]);
    }
}
