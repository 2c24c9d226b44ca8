#include "server/drain.h"

enum {
    LOOK_MS = 10,
    /* Other calls, such as a balancer's health watch, never end by themselves. */
    LAST_WORDS_MS = 2000,
};

static void on_stopped(void *user) {
    spi_drain *drain = user;
    drain->on_over(drain->user, "every world has left");
}

static void look(uv_timer_t *timer) {
    spi_drain *drain = timer->data;
    uint64_t now = uv_now(timer->loop);
    if (!drain->worlds_left && spi_services_get_stats(drain->services).worlds == 0) {
        drain->worlds_left = true;
        if (drain->deadline_ms > now + LAST_WORDS_MS) {
            drain->deadline_ms = now + LAST_WORDS_MS;
        }
        spi_rpc_server_stop(drain->server, on_stopped, drain);
    }
    if (now < drain->deadline_ms) {
        return;
    }
    if (drain->worlds_left) {
        on_stopped(drain);
    } else {
        drain->on_over(drain->user, "--drain-seconds have passed");
    }
}

void spi_drain_begin(spi_drain *drain, uv_loop_t *loop, spi_services *services,
                     spi_rpc_server *server, uint64_t seconds) {
    drain->services = services;
    drain->server = server;
    drain->deadline_ms = uv_now(loop) + seconds * 1000;
    spi_services_drain(services);
    uv_timer_init(loop, &drain->timer);
    drain->timer.data = drain;
    uv_timer_start(&drain->timer, look, 0, LOOK_MS);
}

void spi_drain_close(spi_drain *drain) {
    if (spi_drain_has_begun(drain)) {
        uv_close((uv_handle_t *)&drain->timer, NULL);
    }
}
