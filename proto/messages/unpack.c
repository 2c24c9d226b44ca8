#include "proto/messages/unpack.h"

#include <stdlib.h>

#include "proto/wire/any_field.h"

/* Of one type's fields, a bit for each. */
typedef uint64_t field_set;

static field_set only(const ProtobufCMessageDescriptor *type,
                      const ProtobufCFieldDescriptor *field) {
    assert(field - type->fields < 64);
    return (field_set)1 << (field - type->fields);
}

static const ProtobufCFieldDescriptor *known_as(const ProtobufCMessageDescriptor *type,
                                                const spi_wire_field *found) {
    return spi_wire_is_group(found)
               ? NULL
               : protobuf_c_message_descriptor_get_field(type, (unsigned)(found->tag >> 3));
}

static bool holds_message(const ProtobufCFieldDescriptor *field, const spi_wire_field *found) {
    return field && field->type == PROTOBUF_C_TYPE_MESSAGE &&
           (found->tag & 7) == SPI_WIRE_DELIMITED;
}

static bool share_a_oneof(const ProtobufCFieldDescriptor *a, const ProtobufCFieldDescriptor *b) {
    return a && b && a != b && a->flags & b->flags & PROTOBUF_C_FIELD_FLAG_ONEOF &&
           a->quantifier_offset == b->quantifier_offset;
}

/* NOLINTBEGIN(misc-no-recursion): it goes no deeper than the message's type does */

/* Whether it is well-formed, with no group and no message in parts. */
static bool is_plain(const ProtobufCMessageDescriptor *type, spi_wire_reader in) {
    field_set seen = 0;
    for (spi_wire_field found; in.next != in.end;) {
        if (!spi_wire_read_any_field(&in, &found) || spi_wire_is_group(&found)) {
            return false;
        }
        const ProtobufCFieldDescriptor *field = known_as(type, &found);
        if (holds_message(field, &found)) {
            if (seen & only(type, field) || !is_plain(field->descriptor, found.content)) {
                return false;
            }
            seen |= field->label == PROTOBUF_C_LABEL_REPEATED ? 0 : only(type, field);
        }
    }
    return true;
}

/* ---- Making bytes plain ---------------------------------------------------------------------- */

/* What it writes is never longer than what it reads. */
typedef struct rewriter {
    ProtobufCAllocator *allocator;
    uint8_t *out;
} rewriter;

static uint8_t *allocate(ProtobufCAllocator *allocator, size_t size) {
    return allocator ? allocator->alloc(allocator->allocator_data, size) : malloc(size);
}

static void release(ProtobufCAllocator *allocator, uint8_t *memory) {
    if (!allocator) {
        free(memory);
    } else if (memory) {
        allocator->free(allocator->allocator_data, memory);
    }
}

static size_t varint_size(uint64_t number) {
    size_t size = 1;
    while (number >>= 7) {
        size++;
    }
    return size;
}

static uint8_t *put_padded_varint(uint8_t *out, uint64_t number, size_t size) {
    for (; size > 0; size--, number >>= 7) {
        *out++ = (uint8_t)((number & 0x7F) | (size > 1 ? 0x80 : 0));
    }
    return out;
}

static bool has_whole_fields(spi_wire_reader in) {
    bool whole = true;
    for (spi_wire_field found; whole && in.next != in.end;) {
        whole = spi_wire_read_any_field(&in, &found);
    }
    return whole;
}

/* Finds a message's next part, unless another member of its oneof replaces it first. */
static bool next_part(const ProtobufCMessageDescriptor *type, const ProtobufCFieldDescriptor *field,
                      spi_wire_reader *in, spi_wire_reader *part) {
    bool in_oneof = field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF;
    for (spi_wire_field found; spi_wire_read_any_field(in, &found);) {
        if (found.tag == SPI_WIRE_TAG(field->id, SPI_WIRE_DELIMITED)) {
            *part = found.content;
            return true;
        }
        if (in_oneof && share_a_oneof(field, known_as(type, &found))) {
            break;
        }
    }
    return false;
}

static bool rewrite(rewriter *self, const ProtobufCMessageDescriptor *type, spi_wire_reader in);

static bool put_message(rewriter *self, const ProtobufCFieldDescriptor *field,
                        spi_wire_reader content) {
    uint32_t tag = SPI_WIRE_TAG(field->id, SPI_WIRE_DELIMITED);
    uint8_t *length = put_padded_varint(self->out, tag, varint_size(tag));
    size_t length_size = varint_size(spi_wire_left(content));
    self->out = length + length_size;
    bool sound = rewrite(self, field->descriptor, content);
    put_padded_varint(length, (size_t)(self->out - length) - length_size, length_size);
    return sound;
}

/* To merge messages is to read their bytes as one. The first part is the first field of `in`. */
static bool put_merged(rewriter *self, const ProtobufCMessageDescriptor *type,
                       const ProtobufCFieldDescriptor *field, spi_wire_reader in) {
    size_t size = 0;
    spi_wire_reader part = {0};
    for (spi_wire_reader rest = in; next_part(type, field, &rest, &part);) {
        size += spi_wire_left(part);
        in.end = part.end;
    }
    if (size <= spi_wire_left(part)) { /* the others are empty */
        return put_message(self, field, part);
    }
    uint8_t *joined = allocate(self->allocator, size);
    bool sound = joined != NULL;
    for (uint8_t *end = joined; sound && next_part(type, field, &in, &part);) {
        sound = has_whole_fields(part);
        end = mempcpy(end, part.next, spi_wire_left(part));
    }
    sound = sound && put_message(self, field, (spi_wire_reader){joined, joined + size});
    release(self->allocator, joined);
    return sound;
}

static field_set replaced_by(const ProtobufCMessageDescriptor *type,
                             const ProtobufCFieldDescriptor *field, field_set among) {
    field_set replaced = 0;
    for (; among; among &= among - 1) {
        const ProtobufCFieldDescriptor *other = &type->fields[__builtin_ctzll(among)];
        replaced |= share_a_oneof(field, other) ? only(type, other) : 0;
    }
    return replaced;
}

static bool rewrite(rewriter *self, const ProtobufCMessageDescriptor *type, spi_wire_reader in) {
    field_set merged = 0; /* whose parts to come have been written */
    bool sound = true;
    for (spi_wire_field found; sound && in.next != in.end;) {
        spi_wire_reader from = in;
        if (!spi_wire_read_any_field(&in, &found)) {
            return false;
        }
        const ProtobufCFieldDescriptor *field = known_as(type, &found);
        if (!field) {
            continue;
        }
        merged &= ~replaced_by(type, field, merged);
        if (!holds_message(field, &found)) {
            self->out = mempcpy(self->out, from.next, (size_t)(in.next - from.next));
        } else if (field->label == PROTOBUF_C_LABEL_REPEATED) {
            sound = put_message(self, field, found.content);
        } else if (!(merged & only(type, field))) {
            merged |= only(type, field);
            sound = put_merged(self, type, field, from);
        }
    }
    return sound;
}
/* NOLINTEND(misc-no-recursion) */

void *spi_unpack(const ProtobufCMessageDescriptor *type, ProtobufCAllocator *allocator, size_t size,
                 const uint8_t *bytes) {
    if (size == 0 || is_plain(type, (spi_wire_reader){bytes, bytes + size})) {
        return protobuf_c_message_unpack(type, allocator, size, bytes);
    }
    uint8_t *plain = allocate(allocator, size);
    rewriter self = {allocator, plain};
    void *message = NULL;
    if (plain && rewrite(&self, type, (spi_wire_reader){bytes, bytes + size})) {
        message = protobuf_c_message_unpack(type, allocator, (size_t)(self.out - plain), plain);
    }
    release(allocator, plain);
    return message;
}
