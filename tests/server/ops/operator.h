/* What an operator does to a server: probing it, scraping it, and writing its files. */
#ifndef TESTS_SERVER_OPS_OPERATOR_H
#define TESTS_SERVER_OPS_OPERATOR_H

#include "tests/server/services/peer.h"

#define WITH_HTTP "--http-listen=127.0.0.1:0"
#define FLAGS(...) ((const char *[]){__VA_ARGS__, NULL})

/* A connection to the port at the end of a loopback address, or to the server's HTTP port. */
int connect_to(const char *address);
int http_connect(const test_server *server);

/* The whole answer to a request such as "GET /livez". It lasts until the next. */
const char *http_ask(const test_server *server, const char *request);

/* The value of a sample, named with its label if it has one. */
double metric(const test_server *server, const char *sample);

void write_file(const char *path, const char *text);

#endif
