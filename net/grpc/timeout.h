/* The grpc-timeout header. */
#ifndef SPI_NET_GRPC_TIMEOUT_H
#define SPI_NET_GRPC_TIMEOUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Reads one to eight digits and a unit of "HMSmun", and returns false for anything else. A time
 * too long for 64 bits gives UINT64_MAX, so take care when adding it to a clock. */
bool spi_grpc_timeout_parse(const char *value, size_t length, uint64_t *nanoseconds);

#endif
