/* The inside of a dialer. Private to this folder. */
#ifndef SPI_CLIENT_CHANNEL_DIALER_INTERNAL_H
#define SPI_CLIENT_CHANNEL_DIALER_INTERNAL_H

#include "client/channel/dialer.h"
#include "net/tls/context.h"

struct spi_dialer {
    const spi_allocator *allocator;
    spi_tls_context *tls; /* NULL for none, as are the next three */
    char *server_name;
    char *authorization; /* the header's value */
    char *name_servers;
    bool insecure;
};

#endif
