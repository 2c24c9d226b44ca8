#include "tests/client/clips/fbx/writer.h"

#include <zlib.h>

#include "client/clips/fbx/ascii.h"
#include "tests/fuzz/require.h"

static void put(spi_buffer *out, const void *bytes, size_t size) {
    REQUIRE(spi_buffer_append(out, bytes, size));
}

static void patch(spi_buffer *out, size_t at, uint64_t number, size_t size) {
    for (size_t i = 0; i < size; i++) {
        out->bytes[at + i] = (uint8_t)(number >> 8 * i);
    }
}

static void put_number(spi_buffer *out, uint64_t number, size_t size) {
    put(out, &number, size);
    patch(out, out->size - size, number, size);
}

static void put_text(spi_buffer *out, spi_fbx_text text) {
    const char *colons = memmem(text.bytes, text.size, "::", 2);
    put(out, "S", 1);
    put_number(out, text.size, 4);
    if (!colons) {
        put(out, text.bytes, text.size);
        return;
    }
    size_t class_size = (size_t)(colons - text.bytes);
    put(out, colons + 2, text.size - class_size - 2);
    put(out, "\0\1", 2);
    put(out, text.bytes, class_size);
}

/* Returns their type code, which is the one that exporters use for an array of this name. */
static const char *put_elements(spi_buffer *out, spi_fbx_text name, const double *numbers,
                                size_t count) {
    const char *code = spi_fbx_is(name, "KeyAttrDataFloat") ? "f" : "i";
    for (size_t i = 0; i < count; i++) {
        union {
            double wide;
            float narrow;
            uint64_t wide_bits;
            uint32_t narrow_bits;
        } as = {numbers[i]};
        if (spi_fbx_is(name, "Vertices")) {
            code = "d";
            put_number(out, as.wide_bits, 8);
        } else if (spi_fbx_is(name, "KeyValueFloat")) {
            code = "f";
            as.narrow = (float)numbers[i];
            put_number(out, as.narrow_bits, 4);
        } else if (spi_fbx_is(name, "KeyTime")) {
            code = "l";
            put_number(out, (uint64_t)(int64_t)numbers[i], 8);
        } else {
            put_number(out, (uint64_t)(int64_t)numbers[i], 4);
        }
    }
    return code;
}

static void put_array(spi_buffer *out, spi_fbx_text name, const spi_fbx_value *array,
                      bool deflates) {
    double numbers[32];
    REQUIRE(array->count <= SPI_COUNT(numbers) &&
            spi_fbx_ascii_numbers(array->text, numbers, array->count));
    spi_buffer plain = {0};
    put(out, put_elements(&plain, name, numbers, array->count), 1);
    uint8_t deflated[2 * sizeof numbers];
    uLongf size = sizeof deflated;
    REQUIRE(compress(deflated, &size, plain.bytes, plain.size) == Z_OK);
    size = deflates ? size : plain.size;
    put_number(out, array->count, 4);
    put_number(out, deflates, 4);
    put_number(out, size, 4);
    put(out, deflates ? deflated : plain.bytes, size);
    spi_buffer_free(&plain);
}

static void put_value(spi_buffer *out, spi_fbx_text name, const spi_fbx_value *value, bool wide) {
    if (value->form == SPI_FBX_ASCII_ARRAY) {
        put_array(out, name, value, wide);
    } else if (value->form == SPI_FBX_TEXT && spi_fbx_is(name, "Type")) {
        put(out, "C", 1);
        put(out, value->text.bytes, 1);
    } else if (value->form == SPI_FBX_TEXT) {
        put_text(out, value->text);
    } else if (value->form == SPI_FBX_INTEGER && value->integer == (int32_t)value->integer) {
        put(out, "I", 1);
        put_number(out, (uint64_t)value->integer, 4);
    } else {
        put(out, value->form == SPI_FBX_REAL ? "D" : "L", 1);
        put_number(out, (uint64_t)value->integer, 8);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): the parser has bounded the depth */
static void put_records(spi_buffer *out, const spi_fbx_record *record, bool wide) {
    static const uint8_t empty_header[25];
    size_t width = wide ? 8 : 4;
    for (; record; record = record->next) {
        size_t start = out->size;
        put(out, empty_header, 3 * width);
        put_number(out, record->name.size, 1);
        put(out, record->name.bytes, record->name.size);
        size_t values = out->size;
        for (size_t i = 0; i < record->value_count; i++) {
            put_value(out, record->name, &record->values[i], wide);
        }
        patch(out, start + width, record->value_count, width);
        patch(out, start + 2 * width, out->size - values, width);
        if (record->children) {
            put_records(out, record->children, wide);
        }
        patch(out, start, out->size, width);
    }
    put(out, empty_header, 3 * width + 1);
}

spi_buffer write_fbx(const char *ascii, fbx_form form) {
    spi_buffer out = {0};
    if (form == FBX_ASCII) {
        put(&out, ascii, strlen(ascii));
    } else if (form == FBX_WINDOWS_ASCII) {
        put(&out, "\xEF\xBB\xBF", 3);
        for (const char *c = ascii; *c; c++) {
            put(&out, *c == '\n' ? "\r\n" : c, *c == '\n' ? 2 : 1);
        }
    } else {
        spi_fbx_document document = {0};
        REQUIRE(spi_fbx_parse_ascii(&document, (const uint8_t *)ascii, strlen(ascii), NULL));
        put(&out, "Kaydara FBX Binary  \0\x1A", 23);
        put_number(&out, form == FBX_WIDE_BINARY ? 7500 : 7400, 4);
        put_records(&out, document.root.children, form == FBX_WIDE_BINARY);
        spi_fbx_document_free(&document);
    }
    return out;
}
