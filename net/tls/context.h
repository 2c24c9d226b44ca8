/* What many TLS connections share: a server's identity, or a client's trust. Either side speaks
 * TLS 1.2 or later with the ciphers that HTTP/2 allows, and never renegotiates.
 *
 * Making one reads files and takes milliseconds. OpenSSL takes its memory from malloc. */
#ifndef SPI_NET_TLS_CONTEXT_H
#define SPI_NET_TLS_CONTEXT_H

#include "base/error.h"

typedef struct ssl_ctx_st spi_tls_context;

/* From PEM files: the certificate followed by its intermediates, and its key, which must not need
 * a passphrase. Returns NULL with an error that names the file. */
spi_tls_context *spi_tls_context_for_server(const char *chain_path, const char *key_path,
                                            spi_error *error);

/* Trusts the certificates in the PEM text and no others; or the system's, if it is NULL. */
spi_tls_context *spi_tls_context_for_client(const char *ca_pem, spi_error *error);

/* A context counts its references, and each connection holds one, so its maker may release it
 * while they go on. Releasing NULL does nothing. */
void spi_tls_context_release(spi_tls_context *context);

/* OpenSSL's words for the first error that it has queued on this thread. Empties the queue. */
const char *spi_tls_take_reason(void);

#endif
