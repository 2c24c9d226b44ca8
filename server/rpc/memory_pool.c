#include "server/rpc/memory_pool.h"

#include <stdint.h>

enum {
    LARGEST_AFTER_EVICTION = 4 << 10
};

typedef struct candidate {
    spi_rpc_account *account;
    size_t holds;
} candidate;

static void keep_larger(candidate *largest, candidate other) {
    if (!largest->account || other.holds > largest->holds) {
        *largest = other;
    }
}

static size_t add(size_t a, size_t b) {
    return a > SIZE_MAX - b ? SIZE_MAX : a + b;
}

/* Who must go, judged as if `asking` had got `size` more. */
static spi_rpc_account *choose(spi_rpc_account *asking, size_t size) {
    candidate of_all = {asking, add(asking->budget.used, size)};
    candidate of_guests = {0};
    size_t guests_hold = 0;
    spi_rpc_account *account = NULL;
    LIST_FOREACH(account, &asking->pool->accounts, in_pool) {
        candidate each = {account, add(account->budget.used, account == asking ? size : 0)};
        keep_larger(&of_all, each);
        if (account->is_guest && account->is_guest(account->user)) {
            keep_larger(&of_guests, each);
            guests_hold = add(guests_hold, each.holds);
        }
    }
    bool guests_first = of_guests.account && guests_hold > asking->pool->limit / 4;
    return guests_first ? of_guests.account : of_all.account;
}

static bool has_room(const spi_rpc_memory_pool *pool, size_t size) {
    return size <= pool->limit && pool->held <= pool->limit - size;
}

static void book(const spi_rpc_account *account, size_t used_before) {
    if (account->pool) {
        account->pool->held = account->pool->held - used_before + account->budget.used;
    }
}

static void *allocate(void *user, size_t size) {
    spi_rpc_account *account = user;
    while (account->pool && !has_room(account->pool, size)) {
        spi_rpc_account *chosen = choose(account, size);
        spi_rpc_account_close(chosen);
        chosen->on_evicted(chosen->user);
    }
    if (!account->pool && size > LARGEST_AFTER_EVICTION) {
        return NULL;
    }
    size_t used_before = account->budget.used;
    spi_allocator counted = spi_budget_allocator(&account->budget);
    void *memory = spi_allocate(&counted, size);
    book(account, used_before);
    return memory;
}

static void release(void *user, void *memory) {
    spi_rpc_account *account = user;
    size_t used_before = account->budget.used;
    spi_allocator counted = spi_budget_allocator(&account->budget);
    spi_release(&counted, memory);
    book(account, used_before);
}

void spi_rpc_account_open(spi_rpc_account *account, spi_rpc_memory_pool *pool,
                          void (*on_evicted)(void *user), void *user) {
    *account = (spi_rpc_account){
        .allocator = {allocate, release, account},
        .budget = {.limit = SIZE_MAX, .source = pool->source},
        .pool = pool,
        .on_evicted = on_evicted,
        .user = user,
    };
    LIST_INSERT_HEAD(&pool->accounts, account, in_pool);
}

void spi_rpc_account_close(spi_rpc_account *account) {
    if (account->pool) {
        account->pool->held -= account->budget.used;
        account->pool = NULL;
        LIST_REMOVE(account, in_pool);
    }
}
