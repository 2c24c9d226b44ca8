/* What the process does in each turn of the loop, besides serving sockets: the services' long work,
 * and giving freed memory back to the system. */
#ifndef SPI_SERVER_CHORES_H
#define SPI_SERVER_CHORES_H

#include "server/rpc/rpc.h"
#include "server/services/services.h"

/* Zero it at first. It must not move, and must outlive the loop's run. */
typedef struct spi_chores {
    spi_services *services; /* NULL unless it is open */
    const spi_rpc_server *server;
    uv_prepare_t each_turn;
    uv_idle_t hurry; /* while it is active, the loop does not wait */
    uv_timer_t trim_timer;
    size_t most_held; /* bytes, since memory was last given back */
} spi_chores;

void spi_chores_open(spi_chores *chores, uv_loop_t *loop, spi_services *services,
                     const spi_rpc_server *server);

/* Does nothing unless it is open. */
void spi_chores_close(spi_chores *chores);

#endif
