#include "proto/json/print.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "proto/json/number.h"

/* A failure is noted and printing goes on, so that only the end has to check. */
typedef struct json_printer {
    FILE *out;
    bool failed;
} json_printer;

static void print_message(json_printer *printer, const ProtobufCMessage *message);

static void put(json_printer *printer, const char *text) {
    printer->failed |= fputs(text, printer->out) == EOF;
}

static void print_string(json_printer *printer, const char *text) {
    char *mended = NULL;
    if (!spi_text_is_utf8(text)) {
        mended = strdup(text);
        if (!mended) {
            printer->failed = true;
            return;
        }
        spi_text_make_printable(mended);
    }
    json_t *string = json_string_nocheck(mended ? mended : text);
    printer->failed |= json_dumpf(string, printer->out, JSON_ENCODE_ANY | JSON_ENSURE_ASCII) != 0;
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
    int written =
        value ? fprintf(printer->out, "\"%s\"", value->name) : fprintf(printer->out, "%d", number);
    printer->failed |= written < 0;
}

/* Prints the value at `item`, and returns its size, which leads to the next in an array. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as the message, and no type of ours holds itself */
static size_t print_value(json_printer *printer, const ProtobufCFieldDescriptor *field,
                          const void *item) {
    char text[SPI_JSON_NUMBER_SIZE];
    switch (field->type) {
    case PROTOBUF_C_TYPE_INT32:
    case PROTOBUF_C_TYPE_SINT32:
    case PROTOBUF_C_TYPE_SFIXED32:
        printer->failed |= fprintf(printer->out, "%" PRId32, *(const int32_t *)item) < 0;
        return sizeof(int32_t);
    case PROTOBUF_C_TYPE_UINT32:
    case PROTOBUF_C_TYPE_FIXED32:
        printer->failed |= fprintf(printer->out, "%" PRIu32, *(const uint32_t *)item) < 0;
        return sizeof(uint32_t);
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_SINT64:
    case PROTOBUF_C_TYPE_SFIXED64:
        printer->failed |= fprintf(printer->out, "\"%" PRId64 "\"", *(const int64_t *)item) < 0;
        return sizeof(int64_t);
    case PROTOBUF_C_TYPE_UINT64:
    case PROTOBUF_C_TYPE_FIXED64:
        printer->failed |= fprintf(printer->out, "\"%" PRIu64 "\"", *(const uint64_t *)item) < 0;
        return sizeof(uint64_t);
    case PROTOBUF_C_TYPE_FLOAT:
        put(printer, spi_json_float(*(const float *)item, text));
        return sizeof(float);
    case PROTOBUF_C_TYPE_DOUBLE:
        put(printer, spi_json_double(*(const double *)item, text));
        return sizeof(double);
    case PROTOBUF_C_TYPE_BOOL:
        put(printer, *(const protobuf_c_boolean *)item ? "true" : "false");
        return sizeof(protobuf_c_boolean);
    case PROTOBUF_C_TYPE_ENUM:
        print_enum(printer, field->descriptor, *(const int *)item);
        return sizeof(int);
    case PROTOBUF_C_TYPE_STRING:
        print_string(printer, spi_text_or_empty(*(const char *const *)item));
        return sizeof(char *);
    case PROTOBUF_C_TYPE_BYTES:
        print_bytes(printer, item);
        return sizeof(ProtobufCBinaryData);
    case PROTOBUF_C_TYPE_MESSAGE:
        print_message(printer, *(const ProtobufCMessage *const *)item);
        return sizeof(ProtobufCMessage *);
    }
    abort();
}

static const void *member(const ProtobufCMessage *message, unsigned offset) {
    return (const char *)message + offset;
}

static bool is_present(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field) {
    const void *quantifier = member(message, field->quantifier_offset);
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
        return *(const size_t *)quantifier > 0;
    }
    if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF && *(const uint32_t *)quantifier != field->id) {
        return false;
    }
    return field->type != PROTOBUF_C_TYPE_MESSAGE ||
           *(const ProtobufCMessage *const *)member(message, field->offset) != NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): see print_value */
static void print_field(json_printer *printer, const ProtobufCMessage *message,
                        const ProtobufCFieldDescriptor *field) {
    printer->failed |= fprintf(printer->out, "\"%s\":", field->name) < 0;
    if (field->label != PROTOBUF_C_LABEL_REPEATED) {
        print_value(printer, field, member(message, field->offset));
        return;
    }
    size_t count = *(const size_t *)member(message, field->quantifier_offset);
    const char *item = *(const char *const *)member(message, field->offset);
    for (size_t i = 0; i < count; i++) {
        put(printer, i == 0 ? "[" : ",");
        item += print_value(printer, field, item);
    }
    put(printer, "]");
}

/* NOLINTNEXTLINE(misc-no-recursion): see print_value */
static void print_message(json_printer *printer, const ProtobufCMessage *message) {
    const char *separator = "";
    put(printer, "{");
    for (unsigned i = 0; i < message->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
        if (is_present(message, field)) {
            put(printer, separator);
            print_field(printer, message, field);
            separator = ",";
        }
    }
    put(printer, "}");
}

char *spi_json_print(const ProtobufCMessage *message) {
    char *line = NULL;
    size_t size = 0;
    json_printer printer = {.out = open_memstream(&line, &size)};
    if (!printer.out) {
        return NULL;
    }
    print_message(&printer, message);
    if (fclose(printer.out) != 0 || printer.failed) {
        free(line);
        return NULL;
    }
    return line;
}
