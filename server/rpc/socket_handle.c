#include "server/rpc/socket_handle.h"

#include <stdio.h>

enum {
    KEEPALIVE_SECONDS = 60
};

void spi_rpc_handle_init(spi_rpc_handle *socket, uv_loop_t *loop, bool is_unix, void *data) {
    /* Neither can fail, since neither opens a socket. */
    if (is_unix) {
        uv_pipe_init(loop, &socket->pipe, 0);
    } else {
        uv_tcp_init(loop, &socket->tcp);
    }
    socket->handle.data = data;
}

bool spi_rpc_handle_accept(spi_rpc_handle *socket, uv_stream_t *listener, void *data) {
    spi_rpc_handle_init(socket, listener->loop, listener->type == UV_NAMED_PIPE, data);
    if (uv_accept(listener, &socket->stream) < 0) {
        return false;
    }
    if (listener->type == UV_TCP) {
        /* With Nagle's algorithm, the end of a reply would wait 40 ms for a delayed ACK. */
        uv_tcp_nodelay(&socket->tcp, 1);
        /* A machine that vanishes must not keep its calls for ever. */
        uv_tcp_keepalive(&socket->tcp, 1, KEEPALIVE_SECONDS);
    }
    return true;
}

void spi_rpc_handle_name_peer(const spi_rpc_handle *socket, char text[SPI_RPC_PEER_SIZE]) {
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } name;
    int size = sizeof name;
    char host[INET6_ADDRSTRLEN];
    if (socket->handle.type != UV_TCP || uv_tcp_getpeername(&socket->tcp, &name.any, &size) < 0 ||
        uv_ip_name(&name.any, host, sizeof host) < 0) {
        text[0] = '\0';
    } else if (name.any.sa_family == AF_INET6) {
        snprintf(text, SPI_RPC_PEER_SIZE, "[%s]:%d", host, ntohs(name.v6.sin6_port));
    } else {
        snprintf(text, SPI_RPC_PEER_SIZE, "%s:%d", host, ntohs(name.v4.sin_port));
    }
}
