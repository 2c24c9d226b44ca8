#include "net/tls/system_cas.h"

#include <openssl/ssl.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

static const char *const USUAL_FILES[] = {
    "/etc/ssl/certs/ca-certificates.crt",                /* Debian, Ubuntu, Arch, SteamOS */
    "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", /* Fedora, RHEL */
    "/etc/ssl/ca-bundle.pem",                            /* SUSE */
    "/etc/ssl/cert.pem",                                 /* Alpine */
};

static bool trust_usual_file(SSL_CTX *context, const char *root) {
    for (size_t i = 0; i < SPI_COUNT(USUAL_FILES); i++) {
        char path[FILENAME_MAX];
        (void)snprintf(path, sizeof path, "%s%s", root, USUAL_FILES[i]);
        if (SSL_CTX_load_verify_file(context, path) == 1) {
            return true;
        }
    }
    return false;
}

bool spi_tls_trust_system_cas(spi_tls_context *context, const char *root) {
    bool chosen =
        getenv(X509_get_default_cert_file_env()) || getenv(X509_get_default_cert_dir_env());
    /* OpenSSL's own file would be the same again, and takes tens of milliseconds to read. */
    if (!chosen && trust_usual_file(context, root)) {
        return SSL_CTX_set_default_verify_dir(context) == 1;
    }
    return SSL_CTX_set_default_verify_paths(context) == 1;
}
