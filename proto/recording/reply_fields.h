/* The fields that a release's replies can have. Protobuf leaves zeros out, so a reply alone cannot
 * say whether a field was zero or did not exist yet.
 *
 * A field is named by the numbers that lead to it from TickReply: "4.3" is a response's stage. A
 * list has a space after each name. */
#ifndef SPI_PROTO_RECORDING_REPLY_FIELDS_H
#define SPI_PROTO_RECORDING_REPLY_FIELDS_H

#include <stdbool.h>

#include "proto/recording/recording.h"

/* Lists this release's in the header. */
void spi_list_reply_fields(spi_recording_header *header);

/* A header that lists none is taken to have them all. */
bool spi_has_reply_field(const spi_recording_header *header, const char *name);

#endif
