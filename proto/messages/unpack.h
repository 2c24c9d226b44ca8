/* protobuf-c's decoder, held to protobuf's rules. Alone, it refuses a group, and does not rightly
 * merge a message that comes in parts. */
#ifndef SPI_PROTO_MESSAGES_UNPACK_H
#define SPI_PROTO_MESSAGES_UNPACK_H

#include <protobuf-c/protobuf-c.h>

/* As protobuf_c_message_unpack. Its time is linear in the size, for a type that does not contain
 * itself. Only bytes with such a group or message are copied, once for each level of the type. */
void *spi_unpack(const ProtobufCMessageDescriptor *type, ProtobufCAllocator *allocator, size_t size,
                 const uint8_t *bytes);

#endif
