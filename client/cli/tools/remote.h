/* How a command names its server. Whatever it takes to reach one belongs here, so that every
 * command has the same options. */
#ifndef SPI_CLI_REMOTE_H
#define SPI_CLI_REMOTE_H

#include "client/channel/channel.h"
#include "client/cli/shell/command.h"
#include "proto/grpc/address.h"
#include "sixphase.h"

/* A member of a command's settings. It borrows its texts. */
typedef struct spi_remote {
    const char *address; /* NULL if none was given: read it through spi_remote_address */
} spi_remote;

/* The rows of a table of options that fill the spi_remote `member` of `settings_type`. */
#define SPI_REMOTE_OPTIONS(settings_type, member)                                                  \
    SPI_REMOTE_OPTIONS_OR(settings_type, member, SPI_DEFAULT_ADDRESS)

/* The same for a command that does something else when no server is named. The literal `otherwise`
 * ends the help's "without it, $SIXPHASE_SERVER or else ...". */
#define SPI_REMOTE_OPTIONS_OR(settings_type, member, otherwise)                                    \
    {                                                                                              \
        "--server", "ADDRESS", SPI_OPTION_TEXT,                                                    \
            .offset = offsetof(settings_type, member) + offsetof(spi_remote, address),             \
            .help = "HOST:PORT or unix:PATH; without it, $SIXPHASE_SERVER or else " otherwise      \
    }

/* Whether the user gave --server, or a SIXPHASE_SERVER that is not empty. */
bool spi_remote_is_named(const spi_remote *remote);

/* That of --server, else SIXPHASE_SERVER unless it is empty, else the default. */
const char *spi_remote_address(const spi_remote *remote);

/* Checks the form of what the user gave, and connects to nothing. A failure is misuse. */
bool spi_remote_check(const spi_remote *remote, spi_error *error);

/* As spi_channel_open. */
spi_channel *spi_remote_open_channel(const spi_remote *remote);

/* Fills those of the SDK's options that say how to reach the server. */
void spi_remote_fill_options(const spi_remote *remote, sp_options *options);

/* As spi_call_start, with the metadata that a proxy routes by, unless `world` is NULL or empty. */
spi_call *spi_remote_start_call(spi_channel *channel, const char *method, const char *world);

#endif
