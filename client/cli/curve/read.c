#include "client/cli/curve/read.h"

#include <iconv.h>
#include <jansson.h>
#include <string.h>

#include "client/cli/curve/csv.h"
#include "client/cli/curve/unreal_or_json.h"

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

/* Which UTF-16 the bytes are in, by their mark or by the zero half of an ASCII letter; or NULL. */
static const char *wide_encoding(const uint8_t *bytes, size_t size) {
    if (size >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || bytes[1] == 0)) {
        return "UTF-16LE";
    }
    if (size >= 2 && ((bytes[0] == 0xFE && bytes[1] == 0xFF) || bytes[0] == 0)) {
        return "UTF-16BE";
    }
    return NULL;
}

/* `text` has room for twice `size`. */
static bool transcode(const char *encoding, const void *bytes, size_t size, spi_buffer *text) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return false;
    }
    char *from = (char *)bytes;
    char *to = (char *)text->bytes;
    size_t room = 2 * size;
    bool whole = iconv(converter, &from, &size, &to, &room) != (size_t)-1;
    iconv_close(converter);
    text->size = (size_t)(to - (char *)text->bytes);
    return whole;
}

static bool decode(const void *bytes, size_t size, spi_buffer *text, spi_error *error) {
    const char *encoding = wide_encoding(bytes, size);
    if (!spi_buffer_reserve(text, 2 * size + 1) ||
        (!encoding && !spi_buffer_append(text, bytes, size))) {
        return spi_fail(error, "there is no memory to decode the curve's text");
    }
    if ((encoding && !transcode(encoding, bytes, size, text)) ||
        memchr(text->bytes, '\0', text->size)) {
        return spi_fail(error, "this is not text in UTF-8 or UTF-16; copy an asset's keys in "
                               "Unreal's curve editor, or save a spreadsheet as CSV");
    }
    text->bytes[text->size] = '\0';
    size_t mark_size = strlen(BYTE_ORDER_MARK);
    while (text->size > mark_size && memcmp(text->bytes, BYTE_ORDER_MARK, mark_size) == 0) {
        spi_buffer_consume(text, mark_size);
    }
    return true;
}

static spi_curve_format format_of(const char *text) {
    char first = text[strspn(text, " \t\r\n")];
    if (first == '{' || first == '[') {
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
