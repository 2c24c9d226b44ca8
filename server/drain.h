/* Stopping without a game noticing: wait for the worlds to leave, and then for their last words to
 * be delivered, but never past a deadline. */
#ifndef SPI_SERVER_DRAIN_H
#define SPI_SERVER_DRAIN_H

#include "server/rpc/rpc.h"
#include "server/services/services.h"

/* Start with all zeroed but `on_over` and `user`. It must stay where it is until it has been closed
 * and the loop has run until idle. */
typedef struct spi_drain {
    void (*on_over)(void *user, const char *cause); /* must close it, and the server */
    void *user;
    spi_services *services; /* NULL until it begins */
    spi_rpc_server *server;
    uv_timer_t timer;
    uint64_t deadline_ms; /* on the loop's clock */
    bool worlds_left;
} spi_drain;

void spi_drain_begin(spi_drain *drain, uv_loop_t *loop, spi_services *services,
                     spi_rpc_server *server, uint64_t seconds);

static inline bool spi_drain_has_begun(const spi_drain *drain) {
    return drain->services != NULL;
}

/* Call it once. Does nothing if it has not begun. */
void spi_drain_close(spi_drain *drain);

#endif
