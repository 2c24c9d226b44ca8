/* What an operator can tell sixphased. */
#ifndef SPI_SERVER_SETTINGS_H
#define SPI_SERVER_SETTINGS_H

#include <stdio.h>

#include "base/error.h"

typedef struct spi_settings {
    const char *listen;
    size_t drain_seconds;
    size_t max_connections;
    size_t max_sessions;
    size_t max_world_sessions;
    size_t max_world_profiles;
    const char *record; /* a folder, or NULL */
    size_t record_world_mib;
    size_t record_total_mib;
    bool help;
    bool version;
} spi_settings;

/* Fills every setting, from `arguments` or with its default. They end with NULL, lack the program's
 * name, and are borrowed. */
bool spi_settings_parse(spi_settings *settings, const char *const *arguments, spi_error *error);

void spi_settings_print_help(FILE *out);

#endif
