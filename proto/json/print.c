#include "proto/json/print.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/text.h"
#include "proto/json/field.h"
#include "proto/json/number.h"

/* A failure is noted and printing goes on, so that only the end has to check. */
typedef struct json_printer {
    spi_buffer out;
    bool failed;
    bool readable;
    bool in_list; /* of the value that is printed next */
    int depth;    /* of indentation */
} json_printer;

static void print_message(json_printer *printer, const ProtobufCMessage *message);

static int put_bytes(const char *bytes, size_t size, void *user) {
    json_printer *printer = user;
    printer->failed |= !spi_buffer_append(&printer->out, bytes, size);
    return 0;
}

static void put(json_printer *printer, const char *text) {
    put_bytes(text, strlen(text), printer);
}

SPI_PRINTF(2, 3) static void put_number(json_printer *printer, const char *format, ...) {
    char text[SPI_JSON_NUMBER_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    put(printer, text);
}

/* Of a field or an enum's value, which needs no escape. */
static void put_name(json_printer *printer, const char *name) {
    put(printer, "\"");
    put(printer, name);
    put(printer, "\"");
}

static void print_string(json_printer *printer, const char *text) {
    char *mended = strdup(text);
    if (!mended) {
        printer->failed = true;
        return;
    }
    spi_text_make_printable(mended);
    bool as_it_is = printer->readable && strcmp(mended, text) == 0;
    json_t *string = json_string_nocheck(spi_text_is_utf8(text) ? text : mended);
    size_t flags = JSON_ENCODE_ANY | (as_it_is ? 0 : JSON_ENSURE_ASCII);
    if (json_dump_callback(string, put_bytes, printer, flags) != 0) {
        printer->failed = true;
    }
    json_decref(string);
    free(mended);
}

static void print_bytes(json_printer *printer, const ProtobufCBinaryData *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    put(printer, "\"");
    for (size_t at = 0; at < bytes->len; at += 3) {
        size_t count = bytes->len - at < 3 ? bytes->len - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) {
            bits |= (uint32_t)bytes->data[at + i] << (16 - 8 * i);
        }
        char group[] = "====";
        for (size_t i = 0; i <= count; i++) {
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        }
        put(printer, group);
    }
    put(printer, "\"");
}

static void print_enum(json_printer *printer, const ProtobufCEnumDescriptor *type, int number) {
    const ProtobufCEnumValue *value = protobuf_c_enum_descriptor_get_value(type, number);
    if (value) {
        put_name(printer, value->name);
    } else {
        put_number(printer, "%d", number);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the message, and no type of ours holds itself */
static void print_value(json_printer *printer, const ProtobufCFieldDescriptor *field,
                        const void *item) {
    char text[SPI_JSON_NUMBER_SIZE];
    switch (field->type) {
    case PROTOBUF_C_TYPE_INT32:
    case PROTOBUF_C_TYPE_SINT32:
    case PROTOBUF_C_TYPE_SFIXED32:
        put_number(printer, "%" PRId32, *(const int32_t *)item);
        return;
    case PROTOBUF_C_TYPE_UINT32:
    case PROTOBUF_C_TYPE_FIXED32:
        put_number(printer, "%" PRIu32, *(const uint32_t *)item);
        return;
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_SINT64:
    case PROTOBUF_C_TYPE_SFIXED64:
        put_number(printer, "\"%" PRId64 "\"", *(const int64_t *)item);
        return;
    case PROTOBUF_C_TYPE_UINT64:
    case PROTOBUF_C_TYPE_FIXED64:
        put_number(printer, "\"%" PRIu64 "\"", *(const uint64_t *)item);
        return;
    case PROTOBUF_C_TYPE_FLOAT:
        put(printer, spi_json_float(*(const float *)item, text));
        return;
    case PROTOBUF_C_TYPE_DOUBLE:
        put(printer, spi_json_double(*(const double *)item, text));
        return;
    case PROTOBUF_C_TYPE_BOOL:
        put(printer, *(const protobuf_c_boolean *)item ? "true" : "false");
        return;
    case PROTOBUF_C_TYPE_ENUM:
        print_enum(printer, field->descriptor, *(const int *)item);
        return;
    case PROTOBUF_C_TYPE_STRING:
        print_string(printer, spi_text_or_empty(*(const char *const *)item));
        return;
    case PROTOBUF_C_TYPE_BYTES:
        print_bytes(printer, item);
        return;
    case PROTOBUF_C_TYPE_MESSAGE:
        print_message(printer, *(const ProtobufCMessage *const *)item);
        return;
    }
    abort();
}

static const void *member(const ProtobufCMessage *message, unsigned offset) {
    return (const char *)message + offset;
}

static bool is_default(const ProtobufCFieldDescriptor *field, const void *item) {
    static const uint64_t zero = 0;
    if (field->type == PROTOBUF_C_TYPE_STRING) {
        return !*spi_text_or_empty(*(const char *const *)item);
    }
    if (field->type == PROTOBUF_C_TYPE_BYTES) {
        return ((const ProtobufCBinaryData *)item)->len == 0;
    }
    return memcmp(item, &zero, spi_field_value_size(field)) == 0;
}

static bool is_printed(const json_printer *printer, const ProtobufCMessage *message,
                       const ProtobufCFieldDescriptor *field) {
    const void *quantifier = member(message, field->quantifier_offset);
    const void *item = member(message, field->offset);
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
        return *(const size_t *)quantifier > 0;
    }
    bool in_oneof = field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF;
    if (in_oneof && *(const uint32_t *)quantifier != field->id) {
        return false;
    }
    if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
        return *(const ProtobufCMessage *const *)item != NULL;
    }
    return in_oneof || !printer->readable || !is_default(field, item);
}

static void break_line(json_printer *printer) {
    put(printer, "\n");
    for (int i = 0; i < printer->depth; i++) {
        put(printer, "  ");
    }
}

/* An object or a list while it is printed. One that is tall has a line for each item. */
typedef struct json_group {
    const char *brackets;
    bool tall;
    size_t count;
} json_group;

static json_group open_group(json_printer *printer, const char *brackets, bool tall) {
    put_bytes(brackets, 1, printer);
    json_group group = {brackets, tall && printer->readable};
    printer->depth += group.tall;
    return group;
}

static void begin_item(json_printer *printer, json_group *group) {
    if (group->count++ > 0) {
        put(printer, printer->readable && !group->tall ? ", " : ",");
    }
    if (group->tall) {
        break_line(printer);
    }
}

static void close_group(json_printer *printer, const json_group *group) {
    printer->depth -= group->tall;
    if (group->tall && group->count > 0) {
        break_line(printer);
    }
    put(printer, group->brackets + 1);
}

static bool is_tall_list(const ProtobufCFieldDescriptor *field) {
    return field->label == PROTOBUF_C_LABEL_REPEATED &&
           (field->type == PROTOBUF_C_TYPE_MESSAGE || field->type == PROTOBUF_C_TYPE_STRING);
}

/* An item of a list reads best as one row, unless it holds more than scalars. */
static bool is_tall_message(const json_printer *printer, const ProtobufCMessage *message) {
    bool tall = !printer->in_list;
    for (unsigned i = 0; i < message->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
        tall |= (field->type == PROTOBUF_C_TYPE_MESSAGE || is_tall_list(field)) &&
                is_printed(printer, message, field);
    }
    return tall;
}

/* NOLINTNEXTLINE(misc-no-recursion): see print_value */
static void print_field(json_printer *printer, const ProtobufCMessage *message,
                        const ProtobufCFieldDescriptor *field) {
    put_name(printer, field->name);
    put(printer, printer->readable ? ": " : ":");
    if (field->label != PROTOBUF_C_LABEL_REPEATED) {
        printer->in_list = false;
        print_value(printer, field, member(message, field->offset));
        return;
    }
    size_t count = *(const size_t *)member(message, field->quantifier_offset);
    const char *items = *(const char *const *)member(message, field->offset);
    json_group list = open_group(printer, "[]", is_tall_list(field));
    for (size_t i = 0; i < count; i++) {
        begin_item(printer, &list);
        printer->in_list = true;
        print_value(printer, field, items + i * spi_field_value_size(field));
    }
    close_group(printer, &list);
}

/* NOLINTNEXTLINE(misc-no-recursion): see print_value */
static void print_message(json_printer *printer, const ProtobufCMessage *message) {
    json_group object = open_group(printer, "{}", is_tall_message(printer, message));
    for (unsigned i = 0; i < message->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
        if (is_printed(printer, message, field)) {
            begin_item(printer, &object);
            print_field(printer, message, field);
        }
    }
    close_group(printer, &object);
}

static char *print(const ProtobufCMessage *message, bool readable) {
    json_printer printer = {.readable = readable};
    print_message(&printer, message);
    put_bytes("", 1, &printer);
    if (printer.failed) {
        spi_buffer_free(&printer.out);
    }
    return (char *)printer.out.bytes;
}

char *spi_json_print(const ProtobufCMessage *message) {
    return print(message, false);
}

char *spi_json_print_readable(const ProtobufCMessage *message) {
    return print(message, true);
}
