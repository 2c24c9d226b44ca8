#include "client/cli/tools/private_server.h"

bool spi_private_server_start(spi_private_server *server, spi_error *error) {
    *server = (spi_private_server){0};
    return spi_fail(error, "sixphased runs only on Linux; start it there, and give --server");
}

void spi_private_server_stop(spi_private_server *server) {
    (void)server;
}
