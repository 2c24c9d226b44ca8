#include "server/rpc/rpc.h"

#include "server/rpc/bind.h"
#include "server/rpc/listener.h"
#include "server/rpc/sockets.h"

/* Stopping and closing may be asked for from a method's callback, deep inside a connection. So
 * they only take note, and the next turn does the work. */
struct spi_rpc_server {
    uv_idle_t turn; /* runs before the loop next waits, and only while there is work */
    spi_rpc_listener *listeners;
    bool stopping;
    bool connections_stopped;
    bool closing;
    void (*on_stopped)(void *user); /* NULL once called */
    void *stop_user;
    spi_rpc_sockets sockets;
};

static void on_closed(uv_handle_t *handle) {
    spi_rpc_server *server = handle->data;
    spi_release(server->sockets.options.allocator, server);
}

static void on_turn(uv_idle_t *turn) {
    spi_rpc_server *server = turn->data;
    spi_rpc_sockets *sockets = &server->sockets;
    if (server->closing) {
        spi_rpc_sockets_close(sockets);
        uv_close((uv_handle_t *)turn, on_closed);
        return;
    }
    if (server->stopping && !server->connections_stopped) {
        server->connections_stopped = true;
        spi_rpc_sockets_stop(sockets);
    }
    if (spi_rpc_sockets_serve(sockets)) {
        return;
    }
    if (server->closing || server->stopping != server->connections_stopped) {
        return; /* a method has just asked for it, which takes another turn */
    }
    uv_idle_stop(turn);
    if (server->on_stopped && sockets->count == 0) {
        void (*on_stopped)(void *user) = server->on_stopped;
        server->on_stopped = NULL;
        on_stopped(server->stop_user);
    }
}

static void wake(void *user) {
    spi_rpc_server *server = user;
    uv_idle_start(&server->turn, on_turn);
}

spi_rpc_server *spi_rpc_server_create(uv_loop_t *loop, const spi_rpc_options *options) {
    spi_rpc_server *server = spi_allocate_zeroed(options->allocator, 1, sizeof *server);
    if (!server) {
        return NULL;
    }
    uv_idle_init(loop, &server->turn);
    server->turn.data = server;
    spi_rpc_sockets_init(&server->sockets, loop, options, (spi_rpc_waker){wake, server});
    return server;
}

bool spi_rpc_server_listen(spi_rpc_server *server, const char *address, spi_rpc_bound *bound,
                           spi_error *error) {
    spi_address parsed;
    if (server->stopping) {
        return spi_fail(error, "cannot listen on %s: the server is stopping", address);
    }
    if (!spi_address_parse(&parsed, address, error)) {
        return false;
    }
    if (!spi_rpc_listeners_add(&server->listeners, &server->sockets, &parsed, error)) {
        spi_error_locate(error, "cannot listen on %s", address);
        return false;
    }
    if (bound) {
        spi_address_format(&parsed, bound->text);
        bound->is_local = spi_rpc_is_local(&parsed);
    }
    return true;
}

void spi_rpc_server_set_tls(spi_rpc_server *server, spi_tls_context *context) {
    spi_tls_context_release(server->sockets.tls);
    server->sockets.tls = context;
}

spi_rpc_statistics spi_rpc_server_statistics(const spi_rpc_server *server) {
    spi_rpc_statistics statistics = server->sockets.statistics;
    statistics.connections = server->sockets.count;
    statistics.buffer_bytes = server->sockets.ledger.held;
    return statistics;
}

void spi_rpc_server_stop(spi_rpc_server *server, void (*on_stopped)(void *user), void *user) {
    if (server->stopping) {
        return;
    }
    server->stopping = true;
    server->on_stopped = on_stopped;
    server->stop_user = user;
    spi_rpc_listeners_close(&server->listeners);
    wake(server);
}

void spi_rpc_server_close(spi_rpc_server *server) {
    if (!server) {
        return;
    }
    server->closing = true;
    spi_rpc_listeners_close(&server->listeners);
    wake(server);
}
