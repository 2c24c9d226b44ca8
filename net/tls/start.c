#include "net/tls/start.h"

#include <openssl/ssl.h>

/* The system's OpenSSL keeps its defaults, and so follows the machine's openssl.cnf. */
bool spi_tls_start(void) {
    return OPENSSL_init_ssl(0, NULL) == 1;
}
