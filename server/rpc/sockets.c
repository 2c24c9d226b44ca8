#include "server/rpc/sockets.h"

/* How long a connection that is over may take to get its last bytes written. */
#define LAST_WRITE_TIME (10000 * SPI_RPC_MILLISECOND)

/* How long it then waits for the client to close first. Closing while bytes still arrive would
 * send a TCP reset, which can cut off the status that the client has yet to read. */
#define LINGER_TIME (500 * SPI_RPC_MILLISECOND)

enum {
    WRITE_SIZE = 256 << 10 /* about the most that is gathered for one write */
};

typedef struct spi_rpc_socket {
    spi_rpc_stream stream;
    uv_timer_t timer;
    uint64_t timer_due;
    spi_rpc_sockets *sockets; /* NULL once closed */
    LIST_ENTRY(spi_rpc_socket) in_all;
    STAILQ_ENTRY(spi_rpc_socket) in_woken;
    bool woken;

    spi_rpc_connection *connection; /* NULL once it is over */
    uint64_t close_at;              /* 0 for now */

    spi_buffer unwritten; /* what the system did not take at once; nothing is added meanwhile */
    uv_write_t write;
    uv_shutdown_t shutdown;
} spi_rpc_socket;

static void wake(void *user) {
    spi_rpc_socket *socket = user;
    spi_rpc_sockets *sockets = socket->sockets;
    if (sockets && !socket->woken) {
        socket->woken = true;
        STAILQ_INSERT_TAIL(&sockets->woken, socket, in_woken);
        sockets->waker.wake(sockets->waker.user);
    }
}

static void close_by(spi_rpc_socket *socket, uint64_t time) {
    if (time < socket->close_at) {
        socket->close_at = time;
    }
    wake(socket);
}

static void on_timer_closed(uv_handle_t *handle) {
    spi_rpc_socket *socket = handle->data;
    spi_buffer_free(&socket->unwritten);
    spi_release(socket->unwritten.allocator, socket);
}

static void on_stream_closed(uv_handle_t *handle) {
    spi_rpc_socket *socket = handle->data;
    uv_close((uv_handle_t *)&socket->timer, on_timer_closed);
}

static void close_socket(spi_rpc_socket *socket) {
    LIST_REMOVE(socket, in_all);
    socket->sockets->count--;
    socket->sockets = NULL;
    spi_rpc_connection_free(socket->connection);
    socket->connection = NULL;
    uv_timer_stop(&socket->timer);
    uv_close(&socket->stream.handle, on_stream_closed);
}

static void lend_input(uv_handle_t *handle, size_t suggested_size, uv_buf_t *buffer) {
    (void)suggested_size;
    spi_rpc_socket *socket = handle->data;
    *buffer = uv_buf_init(socket->sockets->input, sizeof socket->sockets->input);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    spi_rpc_socket *socket = stream->data;
    if (size < 0) {
        close_by(socket, 0);
    } else if (size > 0 && socket->connection) {
        spi_rpc_connection_receive(socket->connection, (const uint8_t *)buffer->base, (size_t)size,
                                   uv_hrtime());
        wake(socket);
    }
}

static void on_written(uv_write_t *request, int status) {
    spi_rpc_socket *socket = request->handle->data;
    spi_buffer_free(&socket->unwritten);
    close_by(socket, status < 0 ? 0 : SPI_RPC_NEVER);
}

static uv_buf_t content_of(const spi_buffer *buffer) {
    return uv_buf_init((char *)buffer->bytes, (unsigned)buffer->size);
}

static bool write_output(spi_rpc_socket *socket, const spi_buffer *output) {
    uv_buf_t bytes = content_of(output);
    int result = uv_try_write(&socket->stream.stream, &bytes, 1);
    if (result < 0 && result != UV_EAGAIN) {
        return false;
    }
    size_t written = result < 0 ? 0 : (size_t)result;
    if (written == output->size) {
        return true;
    }
    if (!spi_buffer_append(&socket->unwritten, output->bytes + written, output->size - written)) {
        return false;
    }
    bytes = content_of(&socket->unwritten);
    return uv_write(&socket->write, &socket->stream.stream, &bytes, 1, on_written) == 0;
}

/* Writes until the connection has no more, or the system takes no more. */
static void flush(spi_rpc_socket *socket) {
    spi_buffer *output = &socket->sockets->output;
    bool more = true;
    while (more && socket->unwritten.size == 0) {
        spi_buffer_clear(output);
        spi_rpc_connection_send(socket->connection, output, WRITE_SIZE);
        more = output->size >= WRITE_SIZE;
        if (output->size > 0 && !write_output(socket, output)) {
            socket->close_at = 0;
            return;
        }
    }
}

static void on_shut_down(uv_shutdown_t *request, int status) {
    close_by(request->handle->data, status < 0 ? 0 : uv_hrtime() + LINGER_TIME);
}

static void linger(spi_rpc_socket *socket, uint64_t now) {
    spi_rpc_connection_free(socket->connection);
    socket->connection = NULL;
    bool shutting_down = uv_shutdown(&socket->shutdown, &socket->stream.stream, on_shut_down) == 0;
    close_by(socket, shutting_down ? now + LAST_WRITE_TIME : 0);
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

static void serve(spi_rpc_socket *socket, uint64_t now) {
    if (socket->connection) {
        spi_rpc_connection_advance(socket->connection, now);
        flush(socket);
        if (spi_rpc_connection_is_over(socket->connection)) {
            linger(socket, now);
        }
    }
    if (socket->close_at <= now) {
        close_socket(socket);
        return;
    }
    /* Until here the socket counted as woken, so that its own work did not queue it again. */
    socket->woken = false;
    wake_at(socket,
            socket->connection ? spi_rpc_connection_deadline(socket->connection) : socket->close_at,
            now);
}

void spi_rpc_sockets_init(spi_rpc_sockets *sockets, uv_loop_t *loop, const spi_rpc_options *options,
                          spi_rpc_waker waker) {
    sockets->loop = loop;
    sockets->options = spi_rpc_options_with_defaults(options);
    sockets->waker = waker;
    LIST_INIT(&sockets->all);
    STAILQ_INIT(&sockets->woken);
    sockets->count = 0;
    sockets->output = (spi_buffer){.allocator = options->allocator};
}

bool spi_rpc_sockets_accept(spi_rpc_sockets *sockets, uv_stream_t *listener) {
    const spi_rpc_options *options = &sockets->options;
    if (sockets->count >= options->max_connections) {
        return false;
    }
    spi_rpc_socket *socket = spi_allocate(options->allocator, sizeof *socket);
    if (!socket) {
        return false;
    }
    *socket = (spi_rpc_socket){
        .timer_due = SPI_RPC_NEVER,
        .sockets = sockets,
        .close_at = SPI_RPC_NEVER,
        .unwritten = {.allocator = options->allocator},
    };
    LIST_INSERT_HEAD(&sockets->all, socket, in_all);
    sockets->count++;
    uv_timer_init(sockets->loop, &socket->timer);
    socket->timer.data = socket;

    if (spi_rpc_stream_accept(&socket->stream, listener, socket) &&
        uv_read_start(&socket->stream.stream, lend_input, on_read) == 0) {
        socket->connection =
            spi_rpc_connection_open(options, (spi_rpc_waker){wake, socket}, uv_hrtime());
    }
    close_by(socket, socket->connection ? SPI_RPC_NEVER : 0);
    return true;
}

void spi_rpc_sockets_serve(spi_rpc_sockets *sockets) {
    uint64_t now = uv_hrtime();
    while (!STAILQ_EMPTY(&sockets->woken)) {
        spi_rpc_socket *socket = STAILQ_FIRST(&sockets->woken);
        STAILQ_REMOVE_HEAD(&sockets->woken, in_woken);
        serve(socket, now);
    }
}

void spi_rpc_sockets_stop(spi_rpc_sockets *sockets) {
    uint64_t now = uv_hrtime();
    spi_rpc_socket *socket = NULL;
    LIST_FOREACH(socket, &sockets->all, in_all) {
        if (socket->connection) {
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
        close_by(socket, 0);
    }
    spi_rpc_sockets_serve(sockets);
    spi_buffer_free(&sockets->output);
}
