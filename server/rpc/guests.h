/* Which connection gives up its place when all are taken.
 *
 * Every client begins as a guest, so a newcomer cannot be asked for its right before it is let in.
 * Instead it takes a guest's place, and has the time until it is the oldest to show that right. */
#ifndef SPI_SERVER_RPC_GUESTS_H
#define SPI_SERVER_RPC_GUESTS_H

#include "server/rpc/socket.h"

bool spi_rpc_has_guest(const spi_rpc_sockets *sockets);

/* Closes and reports a guest other than the newcomer. Returns false if there is none. */
bool spi_rpc_displace_guest(const spi_rpc_socket *newcomer);

#endif
