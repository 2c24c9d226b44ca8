/* The signals that ask a server to stop, taken on its loop. */
#ifndef SPI_SERVER_OPS_SIGNALS_H
#define SPI_SERVER_OPS_SIGNALS_H

#include <uv.h>

#include "base/error.h"

/* Start with all zeroed but `on_stop` and `user`. It must stay where it is until it has been closed
 * and the loop has run until idle. */
typedef struct spi_signals {
    void (*on_stop)(void *user, const char *signal_name);
    void *user;
    uv_signal_t handles[2];
    size_t handle_count;
} spi_signals;

/* Takes SIGTERM and SIGINT, and ignores SIGPIPE. Close it also if this fails. */
bool spi_signals_watch(spi_signals *signals, uv_loop_t *loop, spi_error *error);

/* `on_stop` is called no more. Further signals to stop are held back, so that they cannot cut the
 * process's clean exit short. */
void spi_signals_close(spi_signals *signals);

#endif
