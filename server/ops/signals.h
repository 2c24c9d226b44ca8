/* The signals that an operator sends to a server, taken on its loop. */
#ifndef SPI_SERVER_OPS_SIGNALS_H
#define SPI_SERVER_OPS_SIGNALS_H

#include <uv.h>

#include "base/error.h"

/* Start with all zeroed but `on_signal` and `user`. It must stay where it is until it has been
 * closed and the loop has run until idle. */
typedef struct spi_signals {
    void (*on_signal)(void *user, int number);
    void *user;
    uv_signal_t handles[3];
    size_t handle_count;
} spi_signals;

/* Takes SIGTERM, SIGINT and SIGHUP, and ignores SIGPIPE. Close it also if this fails. */
bool spi_signals_watch(spi_signals *signals, uv_loop_t *loop, spi_error *error);

/* `on_signal` is called no more. Further signals of these are held back, so that they cannot cut
 * the process's clean exit short. */
void spi_signals_close(spi_signals *signals);

#endif
