/* Who may reach the server: its certificate, its tokens, and where it listens without them. */
#ifndef SPI_SERVER_ACCESS_H
#define SPI_SERVER_ACCESS_H

#include "server/rpc/rpc.h"
#include "server/services/services.h"
#include "server/settings.h"

/* Each reads the files that the settings name, if they name any, and puts them to use. A failure
 * changes nothing, and its message holds no part of a file. */
bool spi_access_load_tokens(const spi_settings *settings, spi_services *services, spi_error *error);
bool spi_access_load_tls(const spi_settings *settings, spi_rpc_server *server, spi_error *error);

/* Parses an address to listen on, and fails if the settings do not allow it. A host's name that had
 * to be judged becomes its number, so that it cannot come to mean another. Nothing listens yet. */
bool spi_access_vet_address(const spi_settings *settings, const char *text, spi_address *address,
                            spi_error *error);

#endif
