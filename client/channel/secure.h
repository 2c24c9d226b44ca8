/* TLS over another transport. */
#ifndef SPI_CLIENT_CHANNEL_SECURE_H
#define SPI_CLIENT_CHANNEL_SECURE_H

#include "client/channel/transport.h"
#include "net/tls/tls.h"

enum {
    /* The least room that a read must offer. All that has come is then decrypted at once, and no
     * bytes wait where poll cannot see them. */
    SPI_SECURE_READ_SIZE = 40 << 10
};

typedef struct spi_secure spi_secure;

/* Makes the client's side, which checks the certificate for `name`. Returns NULL when memory runs
 * out. */
spi_secure *spi_secure_create(spi_tls_context *context, const char *name,
                              const spi_allocator *allocator);

/* Takes over `inner`, and returns the transport to use in its place, whose closing frees `secure`.
 * Its `write` counts bytes only when `inner` has taken them, so offer the same ones until then. */
spi_transport spi_secure_wrap(spi_secure *secure, const spi_transport *inner);

spi_tls_state spi_secure_get_state(const spi_secure *secure);

/* For one that wraps nothing. Does nothing for NULL. */
void spi_secure_free(spi_secure *secure);

#endif
