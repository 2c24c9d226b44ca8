/* How OpenSSL is started. A program gets start.c, and a library with its own copy of OpenSSL gets
 * client/linking/private_openssl.c in place of that. */
#ifndef SPI_NET_TLS_START_H
#define SPI_NET_TLS_START_H

#include <stdbool.h>

/* Comes before any other use of OpenSSL. It may be called again, and on any thread. */
bool spi_tls_start(void);

#endif
