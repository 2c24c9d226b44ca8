/* The transport over a TCP or unix socket. */
#ifndef SPI_CLIENT_CHANNEL_SOCKET_H
#define SPI_CLIENT_CHANNEL_SOCKET_H

#include "base/memory.h"
#include "client/channel/resolve.h"
#include "client/channel/transport.h"

/* Starts to connect to the first endpoint, and goes on to the next whenever one fails. If all do,
 * reads and writes report why. Returns false only when memory runs out. */
bool spi_socket_open(spi_transport *transport, const spi_endpoints *endpoints,
                     const spi_allocator *allocator);

/* Whether an endpoint has accepted the connection. It may have been lost since. */
bool spi_socket_was_accepted(const spi_transport *transport);

/* For one that was not: counts the endpoint that is being tried as timed out. */
void spi_socket_skip_endpoint(const spi_transport *transport);

#endif
