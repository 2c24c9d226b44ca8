/* Commands as the fields of a Tick, written in place. Tests hold them to protobuf-c. */
#ifndef SPI_SDK_FAST_COMMANDS_H
#define SPI_SDK_FAST_COMMANDS_H

#include "core/world/command.h"
#include "proto/wire/write.h"

/* The bytes that a checked command may take. */
size_t spi_command_room(const spi_command *command);

/* Writes it where the caller has made that room, and returns where the next field goes. A snapshot
 * is sent as just the required bones, in their order and with no names. A boundary names each of
 * its regions once, and none where all are meant. */
uint8_t *spi_write_command(uint8_t *out, const spi_command *command);

#endif
