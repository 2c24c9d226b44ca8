/* What an operator can tell sixphased. */
#ifndef SPI_SERVER_SETTINGS_H
#define SPI_SERVER_SETTINGS_H

#include <stdio.h>

#include "base/error.h"

typedef struct spi_settings {
    const char *listen;
    const char *http_listen; /* or NULL */
    const char *tls_cert;    /* a file, or NULL with the key */
    const char *tls_key;
    const char *tokens; /* a file, or NULL */
    size_t drain_seconds;

    size_t max_connections;
    size_t max_buffer_mib;
    size_t max_unread_mib;
    size_t silence_seconds;
    size_t stall_seconds;
    size_t unread_seconds;

    size_t max_sessions;
    size_t max_memory_mib;
    size_t max_world_sessions;
    size_t max_world_profiles;
    size_t max_world_actions;
    size_t max_world_memory_mib;

    const char *record; /* a folder, or NULL */
    size_t record_world_mib;
    size_t record_total_mib;

    bool insecure;
    bool help;
    bool version;
} spi_settings;

/* Fills every setting, from `arguments`, the environment or its default. They end with NULL, lack
 * the program's name, and are borrowed. */
bool spi_settings_parse(spi_settings *settings, const char *const *arguments, spi_error *error);

void spi_settings_print_help(FILE *out);

#endif
