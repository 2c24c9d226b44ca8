/* Finds the world or the session that a user means, or says what is there instead. */
#ifndef SPI_CLI_LOOKUP_H
#define SPI_CLI_LOOKUP_H

#include "client/cli/tools/format.h"
#include "client/cli/tools/inspector.h"

/* The settings of a command about one session. */
typedef struct spi_session_settings {
    spi_remote remote;
    const char *world;     /* NULL for any */
    const char *character; /* an id, or else a name */
    bool json;
} spi_session_settings;

/* The rows of a table of options that fill all of them but `json`. */
#define SPI_SESSION_OPTIONS                                                                        \
    {NULL, "WORLD", SPI_OPTION_TEXT, .offset = offsetof(spi_session_settings, world),              \
     .help = "needed only if several worlds have the character, or behind a proxy"},               \
        {NULL,                                                                                     \
         "CHARACTER",                                                                              \
         SPI_OPTION_TEXT,                                                                          \
         .required = true,                                                                         \
         .offset = offsetof(spi_session_settings, character),                                      \
         .help = "its id, or its name"},                                                           \
        SPI_REMOTE_OPTIONS(spi_session_settings, remote)

/* Fails unless exactly one session fits. Frees as spi_inspector_get_session's result does. */
Sixphase__V1__Session *spi_look_up_session(spi_inspector *inspector, const char *world,
                                           const char *character, spi_error *error);

/* Fails if there is no such world. */
bool spi_look_up_world(spi_inspector *inspector, const char *world, spi_error *error);

/* Adds its name to `name`. Fails unless the server has exactly one world. */
bool spi_look_up_only_world(spi_inspector *inspector, spi_string *name, spi_error *error);

#endif
