/* From an address to a bound socket. libuv's own binding reports some errors late and others under
 * another name, so this asks the system. */
#ifndef SPI_SERVER_RPC_BIND_H
#define SPI_SERVER_RPC_BIND_H

#include "net/grpc/address.h"

/* Returns a descriptor, or -1. Of a name's addresses it takes the first that this machine has,
 * IPv4 before IPv6, and writes its number and port back to `address`. A socket file that nobody
 * listens on is replaced. */
int spi_rpc_bind(spi_address *address, spi_error *error);

/* Whether an address that was bound is out of other machines' reach. */
bool spi_rpc_is_local(const spi_address *address);

#endif
