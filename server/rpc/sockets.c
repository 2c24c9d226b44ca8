#include "server/rpc/sockets.h"

#include <sys/resource.h>

#include "server/rpc/guests.h"

enum {
    /* Kept from clients, so that certificates can be reloaded and metrics scraped. */
    SPARE_DESCRIPTORS = 16
};

void spi_rpc_sockets_init(spi_rpc_sockets *sockets, uv_loop_t *loop, const spi_rpc_options *options,
                          spi_rpc_waker waker) {
    sockets->loop = loop;
    sockets->options = spi_rpc_options_with_defaults(options);
    sockets->waker = waker;
    sockets->places = sockets->options.max_connections;
    sockets->pool.limit = sockets->options.max_buffer_size;
    sockets->pool.source = options->allocator;
    STAILQ_INIT(&sockets->woken);
    sockets->output.allocator = options->allocator;
    sockets->scratch.allocator = options->allocator;
}

spi_rpc_reporter spi_rpc_sockets_reporter(spi_rpc_sockets *sockets, const char *peer) {
    return (spi_rpc_reporter){&sockets->statistics, &sockets->options, peer};
}

/* The system hands out the lowest free descriptor, so a high one says that few are left. */
static bool leaves_descriptors(const spi_rpc_socket *socket, spi_error *error) {
    struct rlimit limit;
    int descriptor = -1;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || uv_fileno(&socket->stream.handle, &descriptor)) {
        return true;
    }
    return (rlim_t)descriptor + SPARE_DESCRIPTORS < limit.rlim_cur ||
           spi_fail(error, "the process is near its limit of %ju open files; raise `ulimit -n`",
                    (uintmax_t)limit.rlim_cur);
}

static void refuse(spi_rpc_sockets *sockets, const char *peer, const char *reason,
                   const char *detail) {
    spi_rpc_reporter reporter = spi_rpc_sockets_reporter(sockets, peer);
    spi_rpc_report_refusal(&reporter, reason, detail);
}

static bool admit(spi_rpc_socket *socket) {
    spi_error error;
    spi_rpc_sockets *sockets = socket->sockets;
    bool has_descriptor = leaves_descriptors(socket, &error);
    if (!has_descriptor) {
        sockets->places = sockets->count - 1;
    }
    bool displaced = sockets->count > sockets->places && spi_rpc_displace_guest(socket);
    if (!has_descriptor && !displaced) {
        refuse(sockets, socket->peer, "descriptors", error.message);
        return false;
    }
    if (!spi_rpc_socket_start(socket)) {
        refuse(sockets, socket->peer, "memory",
               "the server is out of memory for another connection");
        return false;
    }
    sockets->statistics.accepted++;
    return true;
}

bool spi_rpc_sockets_accept(spi_rpc_sockets *sockets, uv_stream_t *listener) {
    const spi_rpc_options *options = &sockets->options;
    bool has_place = sockets->count < options->max_connections || spi_rpc_has_guest(sockets);
    spi_rpc_socket *socket = has_place ? spi_allocate(options->allocator, sizeof *socket) : NULL;
    if (socket && !(spi_rpc_socket_accept(socket, sockets, listener) && admit(socket))) {
        spi_rpc_socket_close_by(socket, 0);
    }
    return socket != NULL;
}

void spi_rpc_sockets_report_refusal(spi_rpc_sockets *sockets, const char *peer) {
    if (sockets->count < sockets->options.max_connections) {
        refuse(sockets, peer, "memory", "the server is out of memory for another connection");
        return;
    }
    spi_error error;
    spi_fail(&error, "the server is at its limit of %zu connections",
             sockets->options.max_connections);
    refuse(sockets, peer, "connections", error.message);
}

bool spi_rpc_sockets_serve(spi_rpc_sockets *sockets) {
    uint64_t now = uv_hrtime();
    STAILQ_HEAD(, spi_rpc_socket) turn = STAILQ_HEAD_INITIALIZER(turn);
    STAILQ_CONCAT(&turn, &sockets->woken);
    while (!STAILQ_EMPTY(&turn)) {
        spi_rpc_socket *socket = STAILQ_FIRST(&turn);
        STAILQ_REMOVE_HEAD(&turn, in_woken);
        spi_rpc_socket_serve(socket, now);
    }
    return !STAILQ_EMPTY(&sockets->woken);
}

void spi_rpc_sockets_stop(spi_rpc_sockets *sockets) {
    uint64_t now = uv_hrtime();
    spi_rpc_socket *socket = NULL;
    LIST_FOREACH(socket, &sockets->all, in_all) {
        if (spi_rpc_tls_layer_is_shaking_hands(&socket->tls_layer)) {
            spi_rpc_socket_close_by(socket, 0);
        } else if (socket->connection) {
            spi_rpc_connection_stop(socket->connection, now);
        }
    }
}

void spi_rpc_sockets_close(spi_rpc_sockets *sockets) {
    spi_rpc_socket *socket = NULL;
    LIST_FOREACH(socket, &sockets->all, in_all) {
        if (socket->connection) {
            spi_rpc_connection_abort(socket->connection);
        }
        spi_rpc_socket_close_by(socket, 0);
    }
    spi_rpc_sockets_serve(sockets);
    spi_buffer_free(&sockets->output);
    spi_buffer_free(&sockets->scratch);
    spi_tls_context_release(sockets->tls);
}
