/* One address that the server listens on. */
#ifndef SPI_SERVER_RPC_LISTENER_H
#define SPI_SERVER_RPC_LISTENER_H

#include "net/grpc/address.h"
#include "server/rpc/sockets.h"

typedef struct spi_rpc_listener spi_rpc_listener;

/* Puts a new listener at the head of `*list`; its clients join `sockets`. `address` becomes the
 * numeric one that was bound. */
bool spi_rpc_listeners_add(spi_rpc_listener **list, spi_rpc_sockets *sockets, spi_address *address,
                           spi_error *error);

/* Empties the list and removes its socket files. The loop frees the memory. */
void spi_rpc_listeners_close(spi_rpc_listener **list);

#endif
