/* Telling a new world what the game has told the ones before it. */
#ifndef SPI_SDK_REBUILD_H
#define SPI_SDK_REBUILD_H

#include "client/sdk/client.h"

/* Gives it every profile, lesson and session. Returns false when memory runs out, having given a
 * part. */
bool spi_rebuild_world(sp_client *client, spi_backend *backend);

/* What spi_rebuilt_run does for a character that has had no snapshot since. */
sp_status spi_rebuild_character(spi_backend *backend, spi_character *character,
                                const spi_command *command, spi_error *error);

/* Runs a command on a back end that may have been rebuilt. A window's start must say where its
 * clock stands in the next snapshot, so a character's windows wait for that. */
static inline sp_status spi_rebuilt_run(spi_backend *backend, spi_character *character,
                                        const spi_command *command, spi_error *error) {
    return character && character->rebuilt
               ? spi_rebuild_character(backend, character, command, error)
               : backend->run(backend, character, command, error);
}

#endif
