/* Events as the fields of a TickReply, written and read in place. Both are expanded from the lists
 * in core/model/event.h, and tests hold both to protobuf-c. */
#ifndef SPI_PROTO_WIRE_EVENTS_H
#define SPI_PROTO_WIRE_EVENTS_H

#include "core/model/event.h"
#include "proto/wire/read.h"

enum {
    SPI_MAX_ENCODED_EVENT = 256 + 2 * SPI_MAX_NAME_SIZE /* bytes */
};

/* The fields of a TickReply that are not in those lists. */
enum {
    SPI_REPLY_SEQUENCE = 1,
    SPI_REPLY_REFUSAL = 2,
    SPI_REPLY_OPENED = 3,
    SPI_REPLY_DRAINING = 9,
};

/* Writes an event of the core's at `out`, and returns the end of what it wrote. */
uint8_t *spi_write_event(uint8_t *out, const sp_event *event);

/* Fills all of `event` if the field is an event or a refusal, and else makes its kind 0. Whatever
 * it does not know is skipped. Returns false if the field is malformed.
 *
 * The event's strings are terminated where they lie, so the field's bytes must be writable, cannot
 * be read again, and must stay for as long as the event does. */
bool spi_read_event(const spi_wire_field *field, sp_event *event);

#endif
