#include "proto/recording/reply_fields.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "sixphase/v1/analyzer.pb-c.h"

/* NOLINTNEXTLINE(misc-no-recursion): as deep as a reply, and no type of ours holds itself */
static void list_fields(spi_recording_header *header, const ProtobufCMessageDescriptor *type,
                        const char *parent) {
    for (unsigned i = 0; i < type->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &type->fields[i];
        char name[64];
        snprintf(name, sizeof name, "%s%s%u", parent, *parent ? "." : "", field->id);
        size_t used = strlen(header->reply_fields);
        assert(used + strlen(name) + 1 < sizeof header->reply_fields);
        snprintf(header->reply_fields + used, sizeof header->reply_fields - used, "%s ", name);
        if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
            list_fields(header, field->descriptor, name);
        }
    }
}

void spi_list_reply_fields(spi_recording_header *header) {
    header->reply_fields[0] = '\0';
    list_fields(header, &sixphase__v1__tick_reply__descriptor, "");
}

bool spi_has_reply_field(const spi_recording_header *header, const char *name) {
    const char *at = header->reply_fields;
    while (*at) {
        size_t length = strcspn(at, " ");
        if (length == strlen(name) && memcmp(at, name, length) == 0) {
            return true;
        }
        at += length + strspn(at + length, " ");
    }
    return at == header->reply_fields;
}
