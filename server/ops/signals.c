#include "server/ops/signals.h"

#include <signal.h>

#include "base/memory.h"

static const int taken[] = {SIGTERM, SIGINT, SIGHUP};

static void on_signal(uv_signal_t *handle, int number) {
    spi_signals *signals = handle->data;
    signals->on_signal(signals->user, number);
}

/* Returns libuv's status. */
static int watch(spi_signals *signals, uv_loop_t *loop, int number) {
    uv_signal_t *handle = &signals->handles[signals->handle_count];
    int status = uv_signal_init(loop, handle);
    if (status < 0) {
        return status;
    }
    signals->handle_count++;
    handle->data = signals;
    return uv_signal_start(handle, on_signal, number);
}

bool spi_signals_watch(spi_signals *signals, uv_loop_t *loop, spi_error *error) {
    _Static_assert(SPI_COUNT(taken) == SPI_COUNT(signals->handles), "a handle for each");
    signal(SIGPIPE, SIG_IGN);
    /* A file that reaches `ulimit -f` then fails to be written, as on a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < SPI_COUNT(taken); i++) {
        int status = watch(signals, loop, taken[i]);
        if (status < 0) {
            return spi_fail(error, "cannot watch for signals: %s", uv_strerror(status));
        }
    }
    return true;
}

void spi_signals_close(spi_signals *signals) {
    sigset_t held;
    sigemptyset(&held);
    for (size_t i = 0; i < SPI_COUNT(taken); i++) {
        sigaddset(&held, taken[i]);
    }
    sigprocmask(SIG_BLOCK, &held, NULL);
    while (signals->handle_count > 0) {
        uv_close((uv_handle_t *)&signals->handles[--signals->handle_count], NULL);
    }
}
