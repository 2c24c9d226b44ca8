#include "client/channel/socket.h"

typedef struct stream_socket {
    const spi_allocator *allocator;
    spi_endpoints endpoints;
    size_t tried;
    spi_fd fd; /* SPI_NO_FD once every endpoint has failed */
    bool connected;
    int connect_error; /* the cause that best says why endpoints failed */
} stream_socket;

static void give_up_endpoint(stream_socket *stream, int cause) {
    if (stream->fd != SPI_NO_FD) {
        spi_system_close(stream->fd);
    }
    stream->fd = SPI_NO_FD;
    /* That this machine has no IPv6, say, is not why another of the endpoints failed. */
    if (spi_cause_get_kind(cause) != SPI_CAUSE_NO_WAY_OUT || stream->connect_error == 0) {
        stream->connect_error = cause;
    }
}

static bool start_connecting(stream_socket *stream, const spi_endpoint *endpoint) {
    return spi_system_start() &&
           spi_system_connect(&stream->fd, (const struct sockaddr *)&endpoint->address,
                              endpoint->size, spi_endpoint_is_local(endpoint));
}

static void try_next_endpoint(stream_socket *stream) {
    while (stream->fd == SPI_NO_FD && stream->tried < stream->endpoints.count) {
        if (!start_connecting(stream, &stream->endpoints.items[stream->tried++])) {
            give_up_endpoint(stream, spi_system_cause());
        }
    }
}

static void go_on_connecting(stream_socket *stream) {
    int cause = 0;
    while (!stream->connected && stream->fd != SPI_NO_FD &&
           spi_system_finish_connecting(stream->fd, &cause)) {
        stream->connected = cause == 0;
        if (!stream->connected) {
            give_up_endpoint(stream, cause);
            try_next_endpoint(stream);
        }
    }
}

static ssize_t report(spi_error *error, const char *what, int cause) {
    spi_error reason;
    spi_cause_describe(cause, &reason);
    bool nobody_listens = spi_cause_get_kind(cause) == SPI_CAUSE_NOBODY_LISTENS;
    spi_fail(error, "%s (%s)%s", what, reason.message,
             nobody_listens ? "; is sixphased running?" : "");
    return -1;
}

static ssize_t while_unconnected(const stream_socket *stream, spi_error *error) {
    return stream->fd != SPI_NO_FD ? 0 : report(error, "cannot connect", stream->connect_error);
}

static ssize_t after_failure(spi_error *error) {
    int cause = spi_system_cause();
    return spi_cause_get_kind(cause) == SPI_CAUSE_NOT_NOW
               ? 0
               : report(error, "the connection was lost", cause);
}

static ssize_t socket_read(void *self, uint8_t *bytes, size_t capacity, spi_error *error) {
    stream_socket *stream = self;
    go_on_connecting(stream);
    if (!stream->connected) {
        return while_unconnected(stream, error);
    }
    ssize_t count = spi_system_receive(stream->fd, bytes, capacity);
    if (count == 0) {
        spi_fail(error, "the server closed the connection");
        return -1;
    }
    return count > 0 ? count : after_failure(error);
}

static ssize_t socket_write(void *self, const uint8_t *bytes, size_t size, spi_error *error) {
    stream_socket *stream = self;
    go_on_connecting(stream);
    if (!stream->connected) {
        return while_unconnected(stream, error);
    }
    ssize_t count = spi_system_send(stream->fd, bytes, size);
    return count >= 0 ? count : after_failure(error);
}

static ssize_t socket_write_pieces(void *self, const struct iovec *pieces, size_t count,
                                   spi_error *error) {
    stream_socket *stream = self;
    go_on_connecting(stream);
    if (!stream->connected) {
        return while_unconnected(stream, error);
    }
    ssize_t size = spi_system_send_pieces(stream->fd, pieces, count);
    return size >= 0 ? size : after_failure(error);
}

static struct pollfd socket_pollfd(const void *self, bool wants_to_write) {
    const stream_socket *stream = self;
    bool out = wants_to_write || !stream->connected;
    return (struct pollfd){.fd = stream->fd, .events = out ? POLLIN | POLLOUT : POLLIN};
}

static void socket_close(void *self) {
    stream_socket *stream = self;
    give_up_endpoint(stream, 0);
    spi_release(stream->allocator, stream);
}

bool spi_socket_open(spi_transport *transport, const spi_endpoints *endpoints,
                     const spi_allocator *allocator) {
    stream_socket *stream = spi_allocate(allocator, sizeof *stream);
    if (!stream) {
        return false;
    }
    *stream = (stream_socket){.allocator = allocator, .endpoints = *endpoints, .fd = SPI_NO_FD};
    try_next_endpoint(stream);
    *transport = (spi_transport){
        .read = socket_read,
        .write = socket_write,
        .pollfd = socket_pollfd,
        .close = socket_close,
        .self = stream,
        .write_pieces = socket_write_pieces,
    };
    return true;
}

bool spi_socket_was_accepted(const spi_transport *transport) {
    const stream_socket *stream = transport->self;
    return stream->connected;
}

void spi_socket_skip_endpoint(const spi_transport *transport) {
    give_up_endpoint(transport->self, SPI_CAUSE_TIMED_OUT);
    try_next_endpoint(transport->self);
}
