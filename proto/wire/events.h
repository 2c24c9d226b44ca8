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
    SPI_REPLY_LESSON = 12,
};

/* Writes an event of the core's at `out`, and returns the end of what it wrote. */
uint8_t *spi_write_event(uint8_t *out, const sp_event *event);

/* Whether a field of a reply is a refusal, or an event that this release knows. */
#define SPI_EVENT_TAG_CASE(kind, member, number, fields)                                           \
    case SPI_WIRE_TAG(number, SPI_WIRE_DELIMITED):
static inline bool spi_is_event(uint64_t tag) {
    switch (tag) {
        SPI_EVENTS(SPI_EVENT_TAG_CASE)
    case SPI_WIRE_TAG(SPI_REPLY_REFUSAL, SPI_WIRE_DELIMITED):
        return true;
    default:
        return false;
    }
}

/* Fills all of `event` from such a field, and skips whatever in it is unknown. Returns false if it
 * is malformed.
 *
 * The event's strings are terminated where they lie, so the field's bytes must be writable, cannot
 * be read again, and must stay for as long as the event does. */
bool spi_read_event(const spi_wire_field *field, sp_event *event);

#endif
