#include "base/decoding.h"

#include "tests/support/test.h"

typedef struct sample {
    const char *bytes;
    size_t size;
    const char *outcome;
} sample;

#define BYTES(literal) literal, sizeof(literal) - 1

static const sample texts[] = {
    {BYTES(""), ""},
    {BYTES("\xEF\xBB\xBF"), ""},
    {BYTES("é\r\n"), "é\r\n"},
    {BYTES("\xEF\xBB\xBF\xEF\xBB\xBFé"), "é"},
    {BYTES("\xFF\xFE\x4B\x62\x4B\x62\x3D\xD8\xE1\xDD"), "手手🗡"},
    {BYTES("\xFE\xFF\0x\x62\x4B"), "x手"},
    {BYTES("\xFF\xFE\0\0x\0\0\0"), "x"},
    {BYTES("\0\0\xFE\xFF\0\0\0x"), "x"},
};

TEST_EACH(a_mark_tells_the_encoding_and_is_dropped, SPI_COUNT(texts)) {
    spi_buffer text = {0};
    ck_assert(spi_decode_text(texts[_i].bytes, texts[_i].size, &text, NULL));
    ck_assert_str_eq((const char *)text.bytes, texts[_i].outcome);
    ck_assert_uint_eq(text.size, strlen(texts[_i].outcome));
    spi_buffer_free(&text);
}

static const sample refusals[] = {
    {BYTES("a\r\nb\r\xE9paule"), "line 3: this is not UTF-8 text"},
    {BYTES("a\n\xE2\x82"), "line 2: this is not UTF-8 text"},
    {BYTES("\xFF\xFEx\0y"), "line 1: this is not UTF-16LE text"},
    {BYTES("x\0y\0"), "UTF-16 with no byte order mark"},
    {BYTES("PK\3\4\x14\0\xFF"), "line 1: there is a NUL byte"},
};

TEST_EACH(what_is_not_text_gets_its_line_and_cause, SPI_COUNT(refusals)) {
    spi_buffer text = {0};
    spi_error error;
    ck_assert(!spi_decode_text(refusals[_i].bytes, refusals[_i].size, &text, &error));
    assert_contains(error.message, refusals[_i].outcome);
    spi_buffer_free(&text);
}
