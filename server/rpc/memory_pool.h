/* The memory of all connections together, and who holds it.
 *
 * A plain cap would fail whoever allocates next, who is seldom the one to blame. Here an allocation
 * that would pass the limit evicts the account that holds the most. What an evicted account holds
 * no longer counts, so its owner must release it within the loop's turn. While guests
 * together hold over a quarter of the limit, it is one of them that goes. */
#ifndef SPI_SERVER_RPC_MEMORY_POOL_H
#define SPI_SERVER_RPC_MEMORY_POOL_H

#include <sys/queue.h>

#include "base/budget.h"

/* Start with all zeroed but `limit` and `source`. */
typedef struct spi_rpc_memory_pool {
    size_t limit; /* bytes */
    const spi_allocator *source;
    size_t held; /* by the accounts that stand */
    LIST_HEAD(, spi_rpc_account) accounts;
} spi_rpc_memory_pool;

/* It must not move while it has memory. */
typedef struct spi_rpc_account {
    spi_allocator allocator; /* once evicted, it has only small blocks: enough to say why */
    spi_budget budget;
    spi_rpc_memory_pool *pool; /* NULL once closed or evicted */
    LIST_ENTRY(spi_rpc_account) in_pool;
    void (*on_evicted)(void *user);
    bool (*is_guest)(const void *user); /* may be set once it is open */
    void *user;
} spi_rpc_account;

/* `on_evicted` is called from within anybody's allocation, so it must only take note. */
void spi_rpc_account_open(spi_rpc_account *account, spi_rpc_memory_pool *pool,
                          void (*on_evicted)(void *user), void *user);

/* What it still holds can be released later, also when the pool is gone. Closing again does
 * nothing. */
void spi_rpc_account_close(spi_rpc_account *account);

#endif
