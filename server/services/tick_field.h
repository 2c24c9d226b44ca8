/* Cuts any tick into its fields, so that each can be decoded alone. It finds only where they end;
 * whether they are sound is for the decoder to say. */
#ifndef SPI_SERVER_SERVICES_TICK_FIELD_H
#define SPI_SERVER_SERVICES_TICK_FIELD_H

#include "proto/wire/read.h"

enum {
    SPI_TICK_SEQUENCE_TAG = SPI_WIRE_TAG(1, SPI_WIRE_VARINT),
    SPI_TICK_PROFILE_TAG = SPI_WIRE_TAG(2, SPI_WIRE_DELIMITED),
    SPI_TICK_COMMAND_TAG = SPI_WIRE_TAG(3, SPI_WIRE_DELIMITED),
};

typedef struct spi_tick_field {
    uint64_t tag;            /* 0 if it has no end */
    spi_wire_reader whole;   /* which is a Tick too */
    spi_wire_reader content; /* of a profile or a command */
} spi_tick_field;

/* Takes the next field. One that has no end takes all that is left. */
spi_tick_field spi_tick_field_take(spi_wire_reader *tick);

#endif
