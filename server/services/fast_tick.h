/* The ticks and commands of every frame, read in place. protobuf-c remains the authority: whatever
 * is not plain goes to it, and tests hold the two to the same result. */
#ifndef SPI_SERVER_SERVICES_FAST_TICK_H
#define SPI_SERVER_SERVICES_FAST_TICK_H

#include "core/world/command.h"
#include "proto/wire/read.h"

/* A tick that holds its sequence, then commands, and nothing else. */
typedef struct spi_fast_tick {
    uint64_t sequence;
    size_t command_count;
    spi_wire_reader commands;
} spi_fast_tick;

/* Returns whether the tick is plain. It does not look inside the commands. */
bool spi_fast_tick_read(const uint8_t *bytes, size_t size, spi_fast_tick *tick);

/* Returns whether the command is a snapshot that names no bones, or a locomotion. A snapshot's
 * arrays are left where they lie in `bytes`. */
bool spi_fast_command_read(spi_wire_reader bytes, spi_command *command);

#endif
