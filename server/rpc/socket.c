#include "server/rpc/socket.h"

/* How long a connection that is over may take to get its last bytes written. */
#define LAST_WRITE_TIME (10000 * SPI_RPC_MILLISECOND)

/* How long it then waits for the client to close first. Closing while bytes still arrive would
 * send a TCP reset, which can cut off the status that the client has yet to read. */
#define LINGER_TIME (500 * SPI_RPC_MILLISECOND)

enum {
    WRITE_SIZE = 256 << 10 /* about the most that is gathered for one write */
};

static void wake(void *user) {
    spi_rpc_socket *socket = user;
    spi_rpc_sockets *sockets = socket->sockets;
    if (sockets && !socket->woken) {
        socket->woken = true;
        STAILQ_INSERT_TAIL(&sockets->woken, socket, in_woken);
        sockets->waker.wake(sockets->waker.user);
    }
}

void spi_rpc_socket_close_by(spi_rpc_socket *socket, uint64_t time) {
    if (time < socket->close_at) {
        socket->close_at = time;
    }
    wake(socket);
}

static void on_timer_closed(uv_handle_t *handle) {
    spi_rpc_socket *socket = handle->data;
    spi_buffer_free(&socket->unwritten);
    spi_release(socket->account.budget.source, socket);
}

static void on_stream_closed(uv_handle_t *handle) {
    spi_rpc_socket *socket = handle->data;
    uv_close((uv_handle_t *)&socket->timer, on_timer_closed);
}

static void end_connection(spi_rpc_socket *socket) {
    spi_rpc_connection *connection = socket->connection;
    socket->connection = NULL;
    spi_rpc_connection_free(connection);
    spi_rpc_tls_layer_free(&socket->tls_layer);
}

static void close_socket(spi_rpc_socket *socket) {
    LIST_REMOVE(socket, in_all);
    socket->sockets->count--;
    /* A server that is stopping waits for the last one. */
    socket->sockets->waker.wake(socket->sockets->waker.user);
    socket->sockets = NULL;
    spi_rpc_account_close(&socket->account);
    end_connection(socket);
    uv_timer_stop(&socket->timer);
    uv_close(&socket->stream.handle, on_stream_closed);
}

void spi_rpc_socket_close(spi_rpc_socket *socket) {
    if (socket->woken) {
        STAILQ_REMOVE(&socket->sockets->woken, socket, spi_rpc_socket, in_woken);
    }
    close_socket(socket);
}

static void lend_input(uv_handle_t *handle, size_t suggested_size, uv_buf_t *buffer) {
    (void)suggested_size;
    spi_rpc_socket *socket = handle->data;
    *buffer = uv_buf_init(socket->sockets->input, sizeof socket->sockets->input);
}

static void receive(spi_rpc_socket *socket, uint8_t *bytes, size_t size, uint64_t now) {
    spi_error error;
    if (!spi_rpc_tls_layer_receive(&socket->tls_layer, socket->connection, bytes, size, now,
                                   &error)) {
        spi_rpc_reporter reporter = spi_rpc_sockets_reporter(socket->sockets, socket->peer);
        spi_rpc_report_drop(&reporter, "connection_dropped", SPI_RPC_DROP_TLS, error.message);
    }
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    spi_rpc_socket *socket = stream->data;
    if (size < 0) {
        spi_rpc_socket_close_by(socket, 0);
        return;
    }
    /* libuv would read up to 32 full buffers before it turned to anybody else. */
    if ((size_t)size == buffer->len) {
        socket->paused = true;
        uv_read_stop(stream);
        wake(socket);
    }
    /* Unless it already waits for its turn, it is served at once: the next socket's ticks would
     * recall the loan of its reply. */
    bool waits = socket->woken;
    socket->woken = true;
    uint64_t now = uv_hrtime();
    if (size > 0 && socket->connection) {
        receive(socket, (uint8_t *)buffer->base, (size_t)size, now);
    }
    if (!waits) {
        spi_rpc_socket_serve(socket, now);
    }
}

static void on_written(uv_write_t *request, int status) {
    spi_rpc_socket *socket = request->handle->data;
    spi_buffer_free(&socket->unwritten);
    spi_rpc_socket_close_by(socket, status < 0 ? 0 : SPI_RPC_NEVER);
}

static int try_write(spi_rpc_socket *socket, const spi_output *output) {
    struct iovec parts[SPI_OUTPUT_MAX_PARTS];
    size_t count = spi_output_list(output, parts);
    /* libuv promises that the two types are laid out alike. */
    return uv_try_write(&socket->stream.stream, (const uv_buf_t *)parts, (unsigned)count);
}

static bool write_output(spi_rpc_socket *socket, const spi_output *output) {
    int result = try_write(socket, output);
    if (result < 0 && result != UV_EAGAIN) {
        return false;
    }
    size_t written = result < 0 ? 0 : (size_t)result;
    if (written == spi_output_size(output)) {
        return true;
    }
    if (!spi_output_copy_rest(output, written, &socket->unwritten)) {
        return false;
    }
    uv_buf_t rest = uv_buf_init((char *)socket->unwritten.bytes, (unsigned)socket->unwritten.size);
    return uv_write(&socket->write, &socket->stream.stream, &rest, 1, on_written) == 0;
}

/* Makes one write. Returns whether there may be more for the next turn. */
static bool flush(spi_rpc_socket *socket) {
    if (socket->unwritten.size > 0) {
        return false;
    }
    spi_borrowed borrowed[SPI_OUTPUT_MAX_BORROWED];
    spi_output output = {.copied = &socket->sockets->output, .borrowed = borrowed};
    spi_buffer_clear(output.copied);
    if (!spi_rpc_tls_layer_send(&socket->tls_layer, socket->connection, &output, WRITE_SIZE,
                                &socket->sockets->scratch) ||
        (spi_output_size(&output) > 0 && !write_output(socket, &output))) {
        socket->close_at = 0;
    }
    return spi_output_size(&output) >= WRITE_SIZE;
}

static void on_shut_down(uv_shutdown_t *request, int status) {
    spi_rpc_socket_close_by(request->handle->data, status < 0 ? 0 : uv_hrtime() + LINGER_TIME);
}

static void linger(spi_rpc_socket *socket, uint64_t now) {
    end_connection(socket);
    bool shutting_down = uv_shutdown(&socket->shutdown, &socket->stream.stream, on_shut_down) == 0;
    spi_rpc_socket_close_by(socket, shutting_down ? now + LAST_WRITE_TIME : 0);
}

static void on_timer(uv_timer_t *timer) {
    spi_rpc_socket *socket = timer->data;
    socket->timer_due = SPI_RPC_NEVER;
    wake(socket);
}

/* A timer that is already due earlier is left alone: waking for nothing is harmless. */
static void wake_at(spi_rpc_socket *socket, uint64_t time, uint64_t now) {
    if (time <= now) {
        wake(socket);
    } else if (time < socket->timer_due) {
        socket->timer_due = time;
        uv_timer_start(&socket->timer, on_timer, (time - now) / SPI_RPC_MILLISECOND + 1, 0);
    }
}

void spi_rpc_socket_serve(spi_rpc_socket *socket, uint64_t now) {
    bool more = false;
    if (socket->connection) {
        spi_rpc_connection_advance(socket->connection, now);
        more = flush(socket);
        if (spi_rpc_connection_is_over(socket->connection) ||
            spi_rpc_tls_layer_is_over(&socket->tls_layer)) {
            linger(socket, now);
        }
    }
    if (socket->paused && uv_read_start(&socket->stream.stream, lend_input, on_read) < 0) {
        socket->close_at = 0;
    }
    socket->paused = false;
    if (socket->close_at <= now) {
        close_socket(socket);
        return;
    }
    /* Until here the socket counted as woken, so that its own work did not queue it again. */
    socket->woken = false;
    uint64_t due =
        socket->connection ? spi_rpc_connection_deadline(socket->connection) : socket->close_at;
    wake_at(socket, more ? now : due, now);
}

static void on_evicted(void *user) {
    spi_rpc_socket *socket = user;
    if (socket->connection) {
        spi_rpc_connection_evict(socket->connection);
    }
    /* A client that is not reading will not get its status either, and must not keep the memory. */
    bool can_hear = socket->connection && socket->unwritten.size == 0;
    spi_rpc_socket_close_by(socket, can_hear ? SPI_RPC_NEVER : 0);
}

bool spi_rpc_socket_is_guest(const spi_rpc_socket *socket) {
    return !socket->connection || spi_rpc_connection_is_guest(socket->connection);
}

static bool is_guest(const void *socket) {
    return spi_rpc_socket_is_guest(socket);
}

bool spi_rpc_socket_accept(spi_rpc_socket *socket, spi_rpc_sockets *sockets,
                           uv_stream_t *listener) {
    *socket = (spi_rpc_socket){
        .timer_due = SPI_RPC_NEVER,
        .accepted_at = uv_hrtime(),
        .sockets = sockets,
        .close_at = SPI_RPC_NEVER,
        .unwritten = {.allocator = &socket->account.allocator},
    };
    LIST_INSERT_HEAD(&sockets->all, socket, in_all);
    sockets->count++;
    spi_rpc_account_open(&socket->account, &sockets->pool, on_evicted, socket);
    socket->account.is_guest = is_guest;
    uv_timer_init(sockets->loop, &socket->timer);
    socket->timer.data = socket;
    if (!spi_rpc_handle_accept(&socket->stream, listener, socket)) {
        return false;
    }
    spi_rpc_handle_name_peer(&socket->stream, socket->peer);
    return true;
}

bool spi_rpc_socket_start(spi_rpc_socket *socket) {
    spi_rpc_sockets *sockets = socket->sockets;
    spi_rpc_options options = sockets->options;
    options.allocator = &socket->account.allocator;
    if (spi_rpc_tls_layer_open(&socket->tls_layer, sockets->tls, options.allocator) &&
        uv_read_start(&socket->stream.stream, lend_input, on_read) == 0) {
        socket->connection =
            spi_rpc_connection_open(&options, (spi_rpc_waker){wake, socket}, uv_hrtime());
    }
    if (!socket->connection) {
        return false;
    }
    spi_rpc_connection_report_to(socket->connection,
                                 spi_rpc_sockets_reporter(sockets, socket->peer));
    wake(socket);
    return true;
}
