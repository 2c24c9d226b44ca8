/* How a client reaches its servers, and who it says it is. A dialer outlives the channels that use
 * it, and does once whatever is slow or reads configuration, so that reconnecting never blocks.
 * OpenSSL and c-ares take their memory from malloc, not from the allocator. */
#ifndef SPI_CLIENT_CHANNEL_DIALER_H
#define SPI_CLIENT_CHANNEL_DIALER_H

#include "base/error.h"
#include "base/memory.h"
#include "net/grpc/status.h"

enum {
    SPI_MAX_TOKEN = 4096
};

typedef struct spi_dialer spi_dialer;

/* The texts are copied. An empty `server_name` or `token` is none. */
typedef struct spi_dialer_options {
    const char *ca_pem;      /* the certificates to trust; NULL for the system's */
    const char *server_name; /* what the certificate must be for; by default the address's host,
                                or "localhost" on a unix socket */
    const char *token;       /* sent with every call as a bearer token, and put in no sentence */
    bool tls;                /* also implied by `ca_pem` or `server_name` */
    bool insecure;           /* lets the token go beyond loopback without TLS */

    const char *name_servers;       /* "IP:PORT,..." to ask in place of the system's; for tests */
    const spi_allocator *allocator; /* must outlive the dialer */
} spi_dialer_options;

/* The next two return SPI_GRPC_OK, or else fill `error` and return SPI_GRPC_INVALID_ARGUMENT or,
 * when memory or descriptors run out, SPI_GRPC_RESOURCE_EXHAUSTED. Both may read files. */

/* `*dialer` is NULL after a failure. */
spi_grpc_code spi_dialer_create(spi_dialer **dialer, const spi_dialer_options *options,
                                spi_error *error);

/* Checks an address's form and that the token may go there. It connects to nothing.
 * spi_channel_open does this too, so call it beforehand only to hear of mistakes early. */
spi_grpc_code spi_dialer_check(const spi_dialer *dialer, const char *address, spi_error *error);

/* Close its channels first. Does nothing for NULL. */
void spi_dialer_free(spi_dialer *dialer);

#endif
