#include "server/rpc/stream.h"

enum {
    KEEPALIVE_SECONDS = 60
};

void spi_rpc_stream_init(spi_rpc_stream *stream, uv_loop_t *loop, bool is_unix, void *data) {
    /* Neither can fail, since neither opens a socket. */
    if (is_unix) {
        uv_pipe_init(loop, &stream->pipe, 0);
    } else {
        uv_tcp_init(loop, &stream->tcp);
    }
    stream->handle.data = data;
}

bool spi_rpc_stream_accept(spi_rpc_stream *stream, uv_stream_t *listener, void *data) {
    spi_rpc_stream_init(stream, listener->loop, listener->type == UV_NAMED_PIPE, data);
    if (uv_accept(listener, &stream->stream) < 0) {
        return false;
    }
    if (listener->type == UV_TCP) {
        /* With Nagle's algorithm, the end of a reply would wait 40 ms for a delayed ACK. */
        uv_tcp_nodelay(&stream->tcp, 1);
        /* A machine that vanishes must not keep its calls for ever. */
        uv_tcp_keepalive(&stream->tcp, 1, KEEPALIVE_SECONDS);
    }
    return true;
}
