#include "proto/messages/decode.h"

#include <assert.h>
#include <string.h>

#include "proto/messages/unpack.h"

static const char never_utf8 = '\xFF';

bool spi_fault_set(spi_fault *fault, spi_grpc_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    spi_fail_with_list(&fault->error, format, arguments);
    va_end(arguments);
    fault->code = code;
    return false;
}

bool spi_fault_no_memory(spi_fault *fault) {
    return spi_fault_set(fault, SPI_GRPC_RESOURCE_EXHAUSTED, "the server is out of memory");
}

bool spi_fault_from_arena(spi_fault *fault, const spi_arena *arena) {
    assert(arena->failure != SPI_ARENA_NO_FAILURE);
    if (arena->failure == SPI_ARENA_NO_MEMORY) {
        return spi_fault_no_memory(fault);
    }
    return spi_fault_set(fault, SPI_GRPC_RESOURCE_EXHAUSTED,
                         "the message is over the limit of %zu MiB once decoded; send less at once",
                         arena->limit >> 20);
}

/* protobuf-c asks for exactly a string's length and a terminator, so the arena knows its end. */
static void mark_nuls_in_text(char *text) {
    size_t length = spi_arena_size_of(text) - 1;
    for (size_t i = strlen(text); i < length; i += strlen(text + i)) {
        text[i] = never_utf8;
    }
}

/* The pointers that a string or message field holds: none if another of its oneof is set. */
static size_t field_values(ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                           void ***values) {
    void *member = (char *)message + field->offset;
    const void *quantifier = (char *)message + field->quantifier_offset;
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
        *values = *(void ***)member;
        return *(const size_t *)quantifier;
    }
    *values = member;
    bool in_oneof = field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF;
    return in_oneof && *(const uint32_t *)quantifier != field->id ? 0 : 1;
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than the message's type does */
static void mark_nuls(ProtobufCMessage *message) {
    for (unsigned f = 0; f < message->descriptor->n_fields; f++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[f];
        if (field->type != PROTOBUF_C_TYPE_STRING && field->type != PROTOBUF_C_TYPE_MESSAGE) {
            continue;
        }
        void **values = NULL;
        size_t count = field_values(message, field, &values);
        for (size_t i = 0; i < count; i++) {
            if (!values[i] || values[i] == field->default_value) {
                continue;
            }
            if (field->type == PROTOBUF_C_TYPE_STRING) {
                mark_nuls_in_text(values[i]);
            } else {
                mark_nuls(values[i]);
            }
        }
    }
}

static void *allocate(void *arena, size_t size) {
    return spi_arena_allocate(arena, 1, size);
}

static void keep(void *arena, void *memory) {
    (void)arena;
    (void)memory;
}

void *spi_arena_new_message(spi_arena *arena, const ProtobufCMessageDescriptor *type) {
    void *message = spi_arena_allocate(arena, 1, type->sizeof_message);
    if (message) {
        protobuf_c_message_init(type, message);
    }
    return message;
}

void *spi_decode(spi_arena *arena, const ProtobufCMessageDescriptor *type, const uint8_t *bytes,
                 size_t size, spi_fault *fault) {
    ProtobufCAllocator allocator = {.alloc = allocate, .free = keep, .allocator_data = arena};
    ProtobufCMessage *message = spi_unpack(type, &allocator, size, bytes);
    if (arena->failure != SPI_ARENA_NO_FAILURE) {
        spi_fault_from_arena(fault, arena);
        return NULL;
    }
    if (!message) {
        spi_fault_set(fault, SPI_GRPC_INTERNAL, "the message cannot be decoded as a %s",
                      type->name);
        return NULL;
    }
    mark_nuls(message);
    return message;
}
