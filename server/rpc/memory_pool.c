#include "server/rpc/memory_pool.h"

#include <stdint.h>

enum {
    LARGEST_AFTER_EVICTION = 4 << 10
};

/* The one that would hold the most if `asking` got `size` more. */
static spi_rpc_account *largest_account(spi_rpc_account *asking, size_t size) {
    spi_rpc_account *largest = asking;
    size_t most = size > SIZE_MAX - asking->budget.used ? SIZE_MAX : asking->budget.used + size;
    spi_rpc_account *account = NULL;
    LIST_FOREACH(account, &asking->pool->accounts, in_pool) {
        if (account->budget.used > most) {
            largest = account;
            most = account->budget.used;
        }
    }
    return largest;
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
        spi_rpc_account *largest = largest_account(account, size);
        spi_rpc_account_close(largest);
        largest->on_evicted(largest->user);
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
