/* The back end that runs a world in the game's own process, with a server's limits. Its events go
 * to the client's queue as they happen, and a poll ends its tick as a flush does. */
#ifndef SPI_SDK_LOCAL_H
#define SPI_SDK_LOCAL_H

#include "client/sdk/backend.h"

/* NULL when memory runs out. */
spi_backend *spi_local_backend_create(sp_client *client);

/* Its `run`, by name, so that the calls of every frame can be compiled as one piece with it. */
sp_status spi_local_run(spi_backend *backend, struct spi_character *character,
                        const spi_command *command, spi_error *error);

#endif
