/* A libuv stream that is either TCP or a unix socket. */
#ifndef SPI_SERVER_RPC_SOCKET_HANDLE_H
#define SPI_SERVER_RPC_SOCKET_HANDLE_H

#include <stdbool.h>
#include <uv.h>

enum {
    SPI_RPC_PEER_SIZE = INET6_ADDRSTRLEN + sizeof "[]:65535"
};

typedef union spi_rpc_handle {
    uv_handle_t handle;
    uv_stream_t stream;
    uv_tcp_t tcp;
    uv_pipe_t pipe;
} spi_rpc_handle;

/* After either, whatever the result, the handle must be closed. `data` becomes its data. */
void spi_rpc_handle_init(spi_rpc_handle *socket, uv_loop_t *loop, bool is_unix, void *data);
bool spi_rpc_handle_accept(spi_rpc_handle *socket, uv_stream_t *listener, void *data);

/* The address of the other end; empty for a unix socket, or if that end is gone. */
void spi_rpc_handle_name_peer(const spi_rpc_handle *socket, char text[SPI_RPC_PEER_SIZE]);

#endif
