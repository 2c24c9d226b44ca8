#include "proto/json/scalar.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/nearest.h"
#include "base/text.h"

bool spi_json_refuse(const json_t *value, const char *wanted, spi_error *error) {
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    if (json_is_string(value)) {
        return spi_fail(error, "it is the text \"%.64s\"; give %s", json_string_value(value),
                        wanted);
    }
    if (json_is_number(value)) {
        return spi_fail(error, "it is %.15g; give %s", json_number_value(value), wanted);
    }
    return spi_fail(error, "it is %s; give %s", kinds[json_typeof(value)], wanted);
}

/* jansson reads a number in quotes too, so that no locale and no other spelling has a say. */
static bool to_double(const json_t *value, double *number) {
    const char *text = json_string_value(value);
    if (!text) {
        *number = json_number_value(value);
        return json_is_number(value);
    }
    if (strcmp(text, "NaN") == 0) {
        *number = NAN;
        return true;
    }
    if (strcmp(text + (*text == '-'), "Infinity") == 0) {
        *number = *text == '-' ? -INFINITY : INFINITY;
        return true;
    }
    json_t *unquoted = json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    bool is_number = json_is_number(unquoted);
    *number = json_number_value(unquoted);
    json_decref(unquoted);
    return is_number;
}

static bool read_real(const json_t *value, bool is_float, void *item, spi_error *error) {
    const double float_overflow = 0x1.ffffffp127; /* halfway from the greatest float to 2^128 */
    double number = 0;
    if (!to_double(value, &number)) {
        return spi_json_refuse(value, "a number, such as 1.5", error);
    }
    if (!is_float) {
        *(double *)item = number;
    } else if (isfinite(number) && fabs(number) >= float_overflow) {
        return spi_json_refuse(value, "a number from -3.4e38 to 3.4e38", error);
    } else {
        *(float *)item = (float)number;
    }
    return true;
}

static bool to_integer(const json_t *value, bool *negative, uint64_t *magnitude) {
    if (json_is_integer(value)) {
        json_int_t number = json_integer_value(value);
        *negative = number < 0;
        *magnitude = *negative ? -(uint64_t)number : (uint64_t)number;
        return true;
    }
    const char *text = spi_text_or_empty(json_string_value(value));
    const char *digits = text + (*text == '-');
    if (*digits && digits[strspn(digits, "0123456789")] == '\0') {
        errno = 0;
        *negative = digits != text;
        *magnitude = strtoull(digits, NULL, 10);
        return errno == 0;
    }
    /* From 2^53 on, a double may not be the number that was written. */
    double number = 0;
    if (!to_double(value, &number) || number != floor(number) || fabs(number) >= 0x1p53) {
        return false;
    }
    *negative = number < 0;
    *magnitude = (uint64_t)fabs(number);
    return true;
}

/* `most` tells the type: it is the greatest value of one of the four. */
static bool read_integer(const json_t *value, uint64_t most, void *item, spi_error *error) {
    bool is_signed = most == INT32_MAX || most == INT64_MAX;
    uint64_t most_below_zero = is_signed ? most + 1 : 0;
    bool negative = false;
    uint64_t magnitude = 0;
    if (!to_integer(value, &negative, &magnitude) ||
        magnitude > (negative ? most_below_zero : most)) {
        spi_error wanted;
        spi_fail(&wanted, "a whole number from %s%ju to %ju", is_signed ? "-" : "",
                 (uintmax_t)most_below_zero, (uintmax_t)most);
        return spi_json_refuse(value, wanted.message, error);
    }
    uint64_t bits = negative ? -magnitude : magnitude;
    if (most <= UINT32_MAX) {
        *(uint32_t *)item = (uint32_t)bits;
    } else {
        *(uint64_t *)item = bits;
    }
    return true;
}

/* The bytes that all of an enum's names begin with, up to an underscore: "RATE_MODE_". */
static size_t prefix_size(const ProtobufCEnumDescriptor *type) {
    const char *first = type->values[0].name;
    size_t size = strlen(first);
    for (unsigned i = 0; i < type->n_values; i++) {
        while (size > 0 &&
               (first[size - 1] != '_' || strncmp(first, type->values[i].name, size) != 0)) {
            size--;
        }
    }
    return size;
}

static bool refuse_enum(const json_t *value, const ProtobufCEnumDescriptor *type,
                        spi_error *error) {
    const char *typed = spi_text_or_empty(json_string_value(value));
    size_t prefix = prefix_size(type);
    bool prefixed = strncasecmp(typed, type->values[0].name, prefix) == 0;
    spi_nearest nearest = {.typed = prefixed ? typed + prefix : typed};
    spi_error wanted = {"one of"};
    const char *separator = " ";
    for (unsigned i = 0; i < type->n_values; i++) {
        if (type->values[i].value != 0) {
            spi_error so_far = wanted;
            spi_fail(&wanted, "%s%s%s", so_far.message, separator, type->values[i].name + prefix);
            spi_nearest_offer(&nearest, type->values[i].name + prefix);
            separator = ", ";
        }
    }
    /* Any one letter is near any other. */
    if (nearest.word && nearest.distance < strlen(nearest.word)) {
        return spi_fail(error, "there is no \"%.64s\"; did you mean \"%s\"?", typed, nearest.word);
    }
    return spi_json_refuse(value, wanted.message, error);
}

static bool read_enum(const json_t *value, const ProtobufCEnumDescriptor *type, int *item,
                      spi_error *error) {
    const char *name = json_string_value(value);
    size_t prefix = prefix_size(type);
    for (unsigned i = 0; i < type->n_values; i++) {
        const ProtobufCEnumValue *known = &type->values[i];
        if (name ? spi_text_equal_caseless(name, known->name) ||
                       spi_text_equal_caseless(name, known->name + prefix)
                 : json_is_number(value) && json_number_value(value) == known->value) {
            *item = known->value;
            return true;
        }
    }
    return refuse_enum(value, type, error);
}

static bool read_string(const json_t *value, char **item, spi_arena *arena, spi_error *error) {
    if (!json_is_string(value)) {
        return spi_json_refuse(value, "text in double quotes", error);
    }
    *item = spi_arena_copy_text(arena, json_string_value(value));
    return *item != NULL;
}

/* In either alphabet, and with or without padding. */
static bool read_bytes(const json_t *value, ProtobufCBinaryData *item, spi_arena *arena,
                       spi_error *error) {
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/-_";
    const char *text = json_string_value(value);
    size_t count = text ? strspn(text, digits) : 0;
    if (!text || count % 4 == 1 || text[count + strspn(text + count, "=")] != '\0') {
        return spi_json_refuse(value, "base64", error);
    }
    *item = (ProtobufCBinaryData){.data = spi_arena_allocate(arena, count, 1)};
    uint32_t bits = 0;
    for (size_t i = 0; item->data && i < count; i++) {
        uint32_t digit = (uint32_t)(strchr(digits, text[i]) - digits);
        bits = (bits & 0xFF) << 6 | (digit < 64 ? digit : digit - 2);
        if (i % 4 != 0) {
            item->data[item->len++] = (uint8_t)(bits >> (6 - 2 * (i % 4)));
        }
    }
    return item->data != NULL;
}

bool spi_json_read_scalar(const json_t *value, const ProtobufCFieldDescriptor *field, void *item,
                          spi_arena *arena, spi_error *error) {
    switch (field->type) {
    case PROTOBUF_C_TYPE_INT32:
    case PROTOBUF_C_TYPE_SINT32:
    case PROTOBUF_C_TYPE_SFIXED32:
        return read_integer(value, INT32_MAX, item, error);
    case PROTOBUF_C_TYPE_UINT32:
    case PROTOBUF_C_TYPE_FIXED32:
        return read_integer(value, UINT32_MAX, item, error);
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_SINT64:
    case PROTOBUF_C_TYPE_SFIXED64:
        return read_integer(value, INT64_MAX, item, error);
    case PROTOBUF_C_TYPE_UINT64:
    case PROTOBUF_C_TYPE_FIXED64:
        return read_integer(value, UINT64_MAX, item, error);
    case PROTOBUF_C_TYPE_FLOAT:
    case PROTOBUF_C_TYPE_DOUBLE:
        return read_real(value, field->type == PROTOBUF_C_TYPE_FLOAT, item, error);
    case PROTOBUF_C_TYPE_BOOL:
        *(protobuf_c_boolean *)item = json_is_true(value);
        return json_is_boolean(value) ||
               spi_json_refuse(value, "true or false, with no quotes", error);
    case PROTOBUF_C_TYPE_ENUM:
        return read_enum(value, field->descriptor, item, error);
    case PROTOBUF_C_TYPE_STRING:
        return read_string(value, item, arena, error);
    case PROTOBUF_C_TYPE_BYTES:
        return read_bytes(value, item, arena, error);
    case PROTOBUF_C_TYPE_MESSAGE:
        break;
    }
    abort();
}
