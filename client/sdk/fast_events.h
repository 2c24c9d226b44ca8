/* The events of every frame, read by hand: what nanopb would read, at a small part of its cost. */
#ifndef SPI_SDK_FAST_EVENTS_H
#define SPI_SDK_FAST_EVENTS_H

#include "client/sdk/decode.h"

/* Takes the next field off a reply if it is a response, a cycle's end, a play rate or a footfall,
 * in the plainest encoding. All of `event` is written, and its strings are as spi_decode_field's.
 * Otherwise it returns false with the reply and its bytes unchanged. `event` is then spoiled if the
 * field is of those four kinds, and else untouched. */
bool spi_read_fast_event(spi_reply *reply, sp_event *event);

#endif
