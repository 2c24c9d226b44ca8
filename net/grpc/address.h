/* Where a server listens, as users write it: "HOST:PORT", "[IPV6]:PORT" or "unix:PATH". */
#ifndef SPI_NET_GRPC_ADDRESS_H
#define SPI_NET_GRPC_ADDRESS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

#define SPI_DEFAULT_ADDRESS "127.0.0.1:7466"

enum {
    SPI_ADDRESS_MAX_HOST = 255,
    SPI_ADDRESS_MAX_PATH = 107, /* what a sockaddr_un holds */
    SPI_ADDRESS_TEXT_SIZE = SPI_ADDRESS_MAX_HOST + sizeof "[]:65535",
};

typedef struct spi_address {
    bool is_unix;
    char path[SPI_ADDRESS_MAX_PATH + 1];
    char host[SPI_ADDRESS_MAX_HOST + 1]; /* a name or a number, without brackets */
    uint16_t port;                       /* 0 lets a server take any free one */
} spi_address;

/* Checks the form only, and resolves nothing. gRPC's "unix:///PATH" is understood too. */
bool spi_address_parse(spi_address *address, const char *text, spi_error *error);

/* Writes the form that spi_address_parse reads, and returns `text`. */
const char *spi_address_format(const spi_address *address, char text[SPI_ADDRESS_TEXT_SIZE]);

#endif
