#include "server/rpc/ledger.h"

#include <stdint.h>

enum {
    LARGEST_AFTER_EVICTION = 4 << 10
};

/* The one that would hold the most if `asking` got `size` more. */
static spi_rpc_account *largest_account(spi_rpc_account *asking, size_t size) {
    spi_rpc_account *largest = asking;
    size_t most = size > SIZE_MAX - asking->budget.used ? SIZE_MAX : asking->budget.used + size;
    spi_rpc_account *account = NULL;
    LIST_FOREACH(account, &asking->ledger->accounts, in_ledger) {
        if (account->budget.used > most) {
            largest = account;
            most = account->budget.used;
        }
    }
    return largest;
}

static bool has_room(const spi_rpc_ledger *ledger, size_t size) {
    return size <= ledger->limit && ledger->held <= ledger->limit - size;
}

static void book(const spi_rpc_account *account, size_t used_before) {
    if (account->ledger) {
        account->ledger->held = account->ledger->held - used_before + account->budget.used;
    }
}

static void *allocate(void *user, size_t size) {
    spi_rpc_account *account = user;
    while (account->ledger && !has_room(account->ledger, size)) {
        spi_rpc_account *largest = largest_account(account, size);
        spi_rpc_account_close(largest);
        largest->on_evicted(largest->user);
    }
    if (!account->ledger && size > LARGEST_AFTER_EVICTION) {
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

void spi_rpc_account_open(spi_rpc_account *account, spi_rpc_ledger *ledger,
                          void (*on_evicted)(void *user), void *user) {
    *account = (spi_rpc_account){
        .allocator = {allocate, release, account},
        .budget = {.limit = SIZE_MAX, .source = ledger->source},
        .ledger = ledger,
        .on_evicted = on_evicted,
        .user = user,
    };
    LIST_INSERT_HEAD(&ledger->accounts, account, in_ledger);
}

void spi_rpc_account_close(spi_rpc_account *account) {
    if (account->ledger) {
        account->ledger->held -= account->budget.used;
        account->ledger = NULL;
        LIST_REMOVE(account, in_ledger);
    }
}
