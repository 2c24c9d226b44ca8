/* How a command names its server. Whatever it takes to reach one belongs here, so that every
 * command has the same options. A token is never an argument, which other users could see. */
#ifndef SPI_CLI_REMOTE_H
#define SPI_CLI_REMOTE_H

#include "client/channel/channel.h"
#include "client/cli/shell/command.h"
#include "net/grpc/address.h"
#include "sixphase.h"

/* A member of a command's settings, which opens a copy. With only an address it works unopened. */
typedef struct spi_remote {
    /* The options, borrowed. */
    const char *address;
    const char *ca_file;
    const char *server_name;
    const char *token_file;
    bool tls;
    bool insecure;

    /* Owned once it is open. Copies borrow them, and threads may share them. */
    char *ca_pem;
    char *token;
    spi_dialer *dialer;
} spi_remote;

/* The rows of a table of options that fill the spi_remote `member` of `settings_type`. */
#define SPI_REMOTE_OPTIONS(settings_type, member)                                                  \
    SPI_REMOTE_OPTIONS_WITH(                                                                       \
        settings_type, member,                                                                     \
        "HOST:PORT or unix:PATH; without it, $SIXPHASE_SERVER or else " SPI_DEFAULT_ADDRESS)

/* The same for a command that acts as a game. */
#define SPI_GAME_REMOTE_OPTIONS(settings_type, member, otherwise)                                  \
    SPI_REMOTE_OPTIONS_WITH(settings_type, member,                                                 \
                            "HOST:PORT or unix:PATH, or several with commas; without it, "         \
                            "$SIXPHASE_SERVER or else " otherwise)

/* clang-format off */
#define SPI_REMOTE_OPTIONS_WITH(type, member, server_help)                                         \
    {"--server", "ADDRESS", SPI_OPTION_TEXT, .offset = SPI_REMOTE_AT(type, member, address),       \
     .help = (server_help)},                                                                       \
    {"--tls", .offset = SPI_REMOTE_AT(type, member, tls),                                          \
     .help = "use TLS, trusting the system's CAs; or SIXPHASE_TLS=1"},                             \
    {"--ca", "FILE", SPI_OPTION_TEXT, .offset = SPI_REMOTE_AT(type, member, ca_file),              \
     .help = "use TLS, trusting these PEM certificates; or $SIXPHASE_CA"},                         \
    {"--server-name", "NAME", SPI_OPTION_TEXT, .offset = SPI_REMOTE_AT(type, member, server_name), \
     .help = "use TLS, expecting a certificate for this name; or $SIXPHASE_SERVER_NAME"},          \
    {"--token-file", "FILE", SPI_OPTION_TEXT, .offset = SPI_REMOTE_AT(type, member, token_file),   \
     .help = "send the token in this file; or $SIXPHASE_TOKEN_FILE, or $SIXPHASE_TOKEN itself"},   \
    {"--insecure", .offset = SPI_REMOTE_AT(type, member, insecure),                                \
     .help = "let the token leave this machine without TLS; or SIXPHASE_INSECURE=1"}
/* clang-format on */

#define SPI_REMOTE_AT(type, member, field) (offsetof(type, member) + offsetof(spi_remote, field))

typedef enum spi_remote_use {
    SPI_REMOTE_FOR_TOOL,   /* one server, by default the local one */
    SPI_REMOTE_FOR_GAME,   /* any number, through the SDK; by default none */
    SPI_REMOTE_FOR_REPLAY, /* one, and none unless --server itself is given */
} spi_remote_use;

/* Adds what the environment says, reads the files once, and checks it all. It connects to nothing.
 * If `address` is still NULL, the command is to run the world itself, which needs none of that.
 * After a failure there is nothing to close. */
spi_exit spi_remote_open(spi_remote *remote, spi_remote_use use, spi_error *error);

/* Close its channels first. */
void spi_remote_close(spi_remote *remote);

/* Its address, or the default. */
const char *spi_remote_address(const spi_remote *remote);

/* As spi_channel_open. */
spi_channel *spi_remote_open_channel(const spi_remote *remote);

/* Fills those of the SDK's options that say how to reach the server. */
void spi_remote_fill_options(const spi_remote *remote, sp_options *options);

/* As spi_call_start, with the metadata that a proxy routes by, unless `world` is NULL or empty. */
spi_call *spi_remote_start_call(spi_channel *channel, const char *method, const char *world);

#endif
