#include "server/rpc/rpc.h"

#include <unistd.h>

#include "net/grpc/address.h"
#include "server/rpc/bind.h"
#include "server/rpc/sockets.h"

/* One address that the server listens on. */
typedef struct rpc_listener {
    spi_rpc_handle stream;
    struct rpc_listener *next;
    spi_rpc_sockets *sockets; /* NULL once closed */
    const spi_allocator *allocator;
    spi_address address;

    /* libuv offers no further client until one is accepted, so turning one away takes a handle,
     * and that must work when there is no memory. */
    spi_rpc_handle refused;
    bool refusing;
    bool client_waits;

    int open_handles;
} rpc_listener;

/* Stopping and closing may be asked for from a method's callback, deep inside a connection. So
 * they only take note, and the next turn does the work. */
struct spi_rpc_server {
    uv_idle_t turn; /* runs before the loop next waits, and only while there is work */
    rpc_listener *listeners;
    bool stopping;
    bool connections_stopped;
    bool closing;
    void (*on_stopped)(void *user); /* NULL once called */
    void *stop_user;
    spi_rpc_sockets sockets;
};

/* ---- Listeners ------------------------------------------------------------------------------- */

static void on_client(uv_stream_t *stream, int status);

static void on_handle_closed(uv_handle_t *handle) {
    rpc_listener *listener = handle->data;
    if (--listener->open_handles == 0) {
        spi_release(listener->allocator, listener);
    }
}

static void on_refused(uv_handle_t *handle) {
    rpc_listener *listener = handle->data;
    listener->refusing = false;
    if (listener->client_waits && listener->sockets) {
        on_client(&listener->stream.stream, 0);
    }
    on_handle_closed(handle);
}

static void refuse(rpc_listener *listener) {
    listener->refusing = true;
    listener->open_handles++;
    spi_rpc_handle_accept(&listener->refused, &listener->stream.stream, listener);
    char peer[SPI_RPC_PEER_SIZE];
    spi_rpc_handle_name_peer(&listener->refused, peer);
    spi_rpc_sockets_report_refusal(listener->sockets, peer);
    uv_close(&listener->refused.handle, on_refused);
}

static void on_client(uv_stream_t *stream, int status) {
    rpc_listener *listener = stream->data;
    listener->client_waits = false;
    if (status < 0 || spi_rpc_sockets_accept(listener->sockets, stream)) {
        return;
    }
    if (listener->refusing) {
        listener->client_waits = true;
    } else {
        refuse(listener);
    }
}

static void close_listener(rpc_listener *listener) {
    if (listener->address.is_unix) {
        unlink(listener->address.path);
    }
    listener->sockets = NULL;
    uv_close(&listener->stream.handle, on_handle_closed);
}

/* Takes over the descriptor, also on failure. */
static int start(rpc_listener *listener, int descriptor) {
    spi_rpc_handle *stream = &listener->stream;
    bool is_unix = listener->address.is_unix;
    spi_rpc_handle_init(stream, listener->sockets->loop, is_unix, listener);
    int status =
        is_unix ? uv_pipe_open(&stream->pipe, descriptor) : uv_tcp_open(&stream->tcp, descriptor);
    if (status < 0) {
        close(descriptor);
        return status;
    }
    return uv_listen(&stream->stream, SOMAXCONN, on_client);
}

/* Puts a new listener at the head of `*list`; its clients join `sockets`. `address` becomes the
 * numeric one that was bound. */
static bool add_listener(rpc_listener **list, spi_rpc_sockets *sockets, spi_address *address,
                         spi_error *error) {
    const spi_allocator *allocator = sockets->options.allocator;
    rpc_listener *listener = spi_allocate(allocator, sizeof *listener);
    if (!listener) {
        return spi_fail(error, "there is no memory for a listener");
    }
    int descriptor = spi_rpc_bind(address, error);
    if (descriptor < 0) {
        spi_release(allocator, listener);
        return false;
    }
    *listener = (rpc_listener){
        .next = *list,
        .sockets = sockets,
        .allocator = allocator,
        .address = *address,
        .open_handles = 1,
    };
    int status = start(listener, descriptor);
    if (status < 0) {
        close_listener(listener);
        return spi_fail(error, "%s", uv_strerror(status));
    }
    *list = listener;
    return true;
}

/* Empties the list and removes its socket files. The loop frees the memory. */
static void close_listeners(rpc_listener **list) {
    for (; *list; *list = (*list)->next) {
        close_listener(*list);
    }
}

/* ---- The server ------------------------------------------------------------------------------ */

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
    if (!add_listener(&server->listeners, &server->sockets, &parsed, error)) {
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
    statistics.buffer_bytes = server->sockets.pool.held;
    return statistics;
}

void spi_rpc_server_stop(spi_rpc_server *server, void (*on_stopped)(void *user), void *user) {
    if (server->stopping) {
        return;
    }
    server->stopping = true;
    server->on_stopped = on_stopped;
    server->stop_user = user;
    close_listeners(&server->listeners);
    wake(server);
}

void spi_rpc_server_close(spi_rpc_server *server) {
    if (!server) {
        return;
    }
    server->closing = true;
    close_listeners(&server->listeners);
    wake(server);
}
