#include "server/services/protobuf_call.h"

void *spi_protobuf_call_decode(spi_rpc_call *call, spi_arena *arena,
                               const ProtobufCMessageDescriptor *type, const uint8_t *bytes,
                               size_t size) {
    spi_fault fault;
    void *message = spi_decode(arena, type, bytes, size, &fault);
    if (!message) {
        spi_protobuf_call_fail(call, &fault);
    }
    return message;
}

void spi_protobuf_call_send(spi_rpc_call *call, const ProtobufCMessage *message) {
    uint8_t *room = spi_rpc_call_reserve(call, protobuf_c_message_get_packed_size(message));
    if (room) {
        spi_rpc_call_commit(call, protobuf_c_message_pack(message, room));
    }
}

void spi_protobuf_call_fail(spi_rpc_call *call, const spi_fault *fault) {
    spi_rpc_call_fail(call, fault->code, "%s", fault->error.message);
}
