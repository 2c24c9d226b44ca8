/* Profiles as JSON for people to read and edit: indented, and without the fields that are at their
 * default. Nothing here checks a profile. */
#ifndef SPI_CLI_PROFILE_JSON_H
#define SPI_CLI_PROFILE_JSON_H

#include "sixphase.h"
#include "sixphase/v1/profile.pb-c.h"

/* Each returns text with no final newline, which the caller frees with free(), or NULL when memory
 * runs out. */
char *spi_profile_message_json(const Sixphase__V1__Profile *message);
char *spi_profile_spec_json(const sp_profile *spec);

/* The same on one line, for scripts. */
char *spi_profile_spec_json_line(const sp_profile *spec);

#endif
