/* Finds the CAs that this machine trusts. OpenSSL knows only where they are on the system that it
 * was built for, and a game takes it to others. */
#ifndef SPI_NET_TLS_SYSTEM_CAS_H
#define SPI_NET_TLS_SYSTEM_CAS_H

#include <stdbool.h>

#include "net/tls/context.h"

/* Trusts the first of the systems' usual files that is found below `root`, which is "" but in
 * tests, and OpenSSL's own folder. With no such file, or if SSL_CERT_FILE or SSL_CERT_DIR is set,
 * it leaves the choice to OpenSSL. On Windows it trusts the store of roots instead. Finding no CA
 * is no failure. */
bool spi_tls_trust_system_cas(spi_tls_context *context, const char *root);

#endif
