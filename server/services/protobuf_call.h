/* What every service does with a call: take a request, and answer it or fail. */
#ifndef SPI_SERVER_SERVICES_PROTOBUF_CALL_H
#define SPI_SERVER_SERVICES_PROTOBUF_CALL_H

#include "proto/messages/decode.h"
#include "server/rpc/call.h"

/* As spi_decode, but it fails the call where it returns NULL. */
void *spi_protobuf_call_decode(spi_rpc_call *call, spi_arena *arena,
                               const ProtobufCMessageDescriptor *type, const uint8_t *bytes,
                               size_t size);

void spi_protobuf_call_send(spi_rpc_call *call, const ProtobufCMessage *message);

void spi_protobuf_call_fail(spi_rpc_call *call, const spi_fault *fault);

#endif
