/* The back end that runs a world in the game's own process, with a server's limits. Its events go
 * to the client's queue as they happen, and a poll ends its tick as a flush does. */
#ifndef SPI_SDK_LOCAL_H
#define SPI_SDK_LOCAL_H

#include "client/sdk/backend.h"

/* NULL when memory runs out. */
spi_backend *spi_local_backend_create(sp_client *client);

#endif
