#include "server/rpc/listener.h"

#include <unistd.h>

#include "server/rpc/bind.h"

struct spi_rpc_listener {
    spi_rpc_stream stream;
    spi_rpc_listener *next;
    spi_rpc_sockets *sockets; /* NULL once closed */
    const spi_allocator *allocator;
    spi_address address;

    /* libuv offers no further client until one is accepted, so turning one away takes a handle,
     * and that must work when there is no memory. */
    spi_rpc_stream refused;
    bool refusing;
    bool client_waits;

    int open_handles;
};

static void on_client(uv_stream_t *stream, int status);

static void on_handle_closed(uv_handle_t *handle) {
    spi_rpc_listener *listener = handle->data;
    if (--listener->open_handles == 0) {
        spi_release(listener->allocator, listener);
    }
}

static void on_refused(uv_handle_t *handle) {
    spi_rpc_listener *listener = handle->data;
    listener->refusing = false;
    if (listener->client_waits && listener->sockets) {
        on_client(&listener->stream.stream, 0);
    }
    on_handle_closed(handle);
}

static void refuse(spi_rpc_listener *listener) {
    listener->refusing = true;
    listener->open_handles++;
    spi_rpc_stream_accept(&listener->refused, &listener->stream.stream, listener);
    char peer[SPI_RPC_PEER_SIZE];
    spi_rpc_stream_name_peer(&listener->refused, peer);
    spi_rpc_sockets_report_refusal(listener->sockets, peer);
    uv_close(&listener->refused.handle, on_refused);
}

static void on_client(uv_stream_t *stream, int status) {
    spi_rpc_listener *listener = stream->data;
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

static void close_listener(spi_rpc_listener *listener) {
    if (listener->address.is_unix) {
        unlink(listener->address.path);
    }
    listener->sockets = NULL;
    uv_close(&listener->stream.handle, on_handle_closed);
}

/* Takes over the descriptor, also on failure. */
static int start(spi_rpc_listener *listener, int descriptor) {
    spi_rpc_stream *stream = &listener->stream;
    bool is_unix = listener->address.is_unix;
    spi_rpc_stream_init(stream, listener->sockets->loop, is_unix, listener);
    int status =
        is_unix ? uv_pipe_open(&stream->pipe, descriptor) : uv_tcp_open(&stream->tcp, descriptor);
    if (status < 0) {
        close(descriptor);
        return status;
    }
    return uv_listen(&stream->stream, SOMAXCONN, on_client);
}

bool spi_rpc_listeners_add(spi_rpc_listener **list, spi_rpc_sockets *sockets, spi_address *address,
                           spi_error *error) {
    const spi_allocator *allocator = sockets->options.allocator;
    spi_rpc_listener *listener = spi_allocate(allocator, sizeof *listener);
    if (!listener) {
        return spi_fail(error, "out of memory");
    }
    int descriptor = spi_rpc_bind(address, error);
    if (descriptor < 0) {
        spi_release(allocator, listener);
        return false;
    }
    *listener = (spi_rpc_listener){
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

void spi_rpc_listeners_close(spi_rpc_listener **list) {
    for (; *list; *list = (*list)->next) {
        close_listener(*list);
    }
}
