/* A TickReply's bytes as events, one at a time and in the order in which the server wrote them.
 * This is nanopb's reading, for whatever fast_events.h does not read. */
#ifndef SPI_SDK_DECODE_H
#define SPI_SDK_DECODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "sixphase.h"

/* What is left of a reply. */
typedef struct spi_reply {
    uint8_t *bytes;
    size_t size;
} spi_reply;

/* One field of a reply. It is all zero for one that tells a game nothing, or that we don't know. */
typedef struct spi_reply_field {
    sp_event event;
    uint32_t refused_index; /* of a refusal */
    uint64_t sequence;
    bool opened; /* it is no event, but says that the event's character was opened */
    bool draining;
} spi_reply_field;

/* Takes the next field off a reply that is not empty, or returns false if it is malformed.
 * The event's strings are terminated where they lie, so those bytes cannot be decoded again, and
 * must stay for as long as the event does. */
bool spi_decode_field(spi_reply *reply, spi_reply_field *field);

#endif
