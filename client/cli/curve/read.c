#include "client/cli/curve/read.h"

#include <jansson.h>
#include <string.h>

#include "base/decoding.h"
#include "client/cli/curve/csv.h"
#include "client/cli/curve/unreal_or_json.h"

static bool decode(const void *bytes, size_t size, spi_buffer *text, spi_error *error) {
    spi_error cause;
    return spi_decode_text(bytes, size, text, &cause) ||
           spi_fail(error, "%s (a spreadsheet as CSV), or copy an asset's keys in Unreal",
                    cause.message);
}

static const char *past_spaces(const char *text) {
    return text + strspn(text, " \t\r\n");
}

static spi_curve_format format_of(const char *text) {
    const char *start = past_spaces(text);
    char first = *start;
    /* A table's corner may be in brackets too, as "[cm/s]" is. */
    if (first == '{' || (first == '[' && strchr("{[]\"", *past_spaces(start + 1)))) {
        return SPI_CURVE_JSON;
    }
    if (strstr(text, "=(") || (strchr(text, '=') && strstr(text, "(("))) {
        return SPI_CURVE_UNREAL;
    }
    if (first == '(' && strchr(text, '=')) {
        return SPI_CURVE_UNREAL;
    }
    return strstr(text, "\":") ? SPI_CURVE_JSON : SPI_CURVE_CSV;
}

static bool check_json(const char *text, spi_error *error) {
    json_error_t fault;
    json_t *root = json_loads(text, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &fault);
    if (!root) {
        return spi_fail(error, "line %d: this is not valid JSON: %s", fault.line, fault.text);
    }
    json_decref(root);
    return true;
}

static bool has_a_number(const spi_curve_document *document) {
    const spi_written_key *keys = (const spi_written_key *)document->keys.bytes;
    for (size_t i = 0; i < spi_curve_document_key_count(document); i++) {
        if (keys[i].numbers[SPI_KEY_TIME].text.start || keys[i].numbers[SPI_KEY_VALUE].text.start) {
            return true;
        }
    }
    return false;
}

bool spi_curve_read(const void *bytes, size_t size, spi_curve_document *document,
                    spi_error *error) {
    *document = (spi_curve_document){.decimal_mark = '.'};
    if (size > SPI_CURVE_MAX_TEXT_SIZE) {
        return spi_fail(error, "it is larger than the limit of %d MiB",
                        SPI_CURVE_MAX_TEXT_SIZE >> 20);
    }
    if (size == 0) {
        return spi_fail(error, "it is empty");
    }
    if (!decode(bytes, size, &document->text, error)) {
        return false;
    }
    const char *text = (const char *)document->text.bytes;
    document->format = format_of(text);
    if (document->format == SPI_CURVE_JSON && !check_json(text, error)) {
        return false;
    }
    bool read = document->format == SPI_CURVE_CSV ? spi_curve_read_csv(document, error)
                                                  : spi_curve_read_unreal_or_json(document, error);
    return read && ((document->curve_count > 0 && has_a_number(document)) ||
                    spi_fail(error, "it holds no keys; give Unreal's copied curve text, CSV rows "
                                    "of a time and a value, or JSON with \"keys\""));
}
