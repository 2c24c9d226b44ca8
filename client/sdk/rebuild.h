/* Telling a new world what the game has told the ones before it. */
#ifndef SPI_SDK_REBUILD_H
#define SPI_SDK_REBUILD_H

#include "client/sdk/client.h"

/* Gives it every profile, lesson and session. Returns false when memory runs out, having given a
 * part. */
bool spi_rebuild_world(sp_client *client, spi_backend *backend);

/* The parts of that: a profile with its lessons, and a session of the profile that has its name. */
bool spi_rebuild_profile(sp_client *client, spi_backend *backend, spi_profile *profile);
bool spi_rebuild_session(spi_backend *backend, spi_character *character);

/* Opens one of the character's windows again, as it will stand in a snapshot of this time. */
sp_status spi_rebuild_window(spi_backend *backend, spi_character *character,
                             const spi_contexts *contexts, const spi_window *window, double time,
                             spi_error *error);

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
