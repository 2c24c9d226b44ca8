/* A server as it is run in earnest: with TLS, tokens, metrics and a folder of recordings. */
#ifndef TESTS_SOAK_SITE_H
#define TESTS_SOAK_SITE_H

#include "client/channel/dialer.h"
#include "tests/support/certificates.h"
#include "tests/support/server.h"

#define SITE_GAME_TOKEN "0123456789abcdef0123456789abcdef"

typedef struct soak_site {
    test_server server;
    test_certificates certificates; /* whose folder also has the tokens and the recordings */
    char recordings[96];
    spi_dialer *game;
    spi_dialer *tools;
    spi_dialer *stranger; /* trusts the server, and has no token */
} soak_site;

void site_open(soak_site *site);

/* Stops the server, and removes its files. */
void site_close(soak_site *site);

#endif
