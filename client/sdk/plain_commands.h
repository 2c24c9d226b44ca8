/* The commands of every frame, written by hand: the bytes that nanopb would write, at a small part
 * of its cost. Each appends one field of a Tick, or returns false when memory runs out. */
#ifndef SPI_SDK_PLAIN_COMMANDS_H
#define SPI_SDK_PLAIN_COMMANDS_H

#include <stdbool.h>

#include "base/buffer.h"
#include "client/sdk/request.h"

/* It is sent as just the required bones, in their order and with no names. */
bool spi_write_snapshot(spi_buffer *tick, const spi_request *request);

bool spi_write_locomotion(spi_buffer *tick, const spi_request *request);

#endif
