#include "server/services/tokens.h"

#include "tests/support/test.h"

#define SECRET "0123456789abcdef"

static spi_tokens *parse(const char *text, spi_error *error) {
    return spi_tokens_parse(text, strlen(text), NULL, error);
}

TEST(a_file_from_any_editor_gives_each_token_its_right_and_holder) {
    spi_tokens *tokens = parse("\xEF\xBB\xBF# who may connect\r\n\r\nGame\tarena " SECRET "#1\r\n"
                               "  tools on-call " SECRET "== # until May",
                               NULL);
    ck_assert_uint_eq(tokens->count, 2);
    ck_assert_str_eq(spi_tokens_find(tokens, "Bearer " SECRET "#1")->holder, "arena");
    ck_assert_int_eq(spi_tokens_find(tokens, "bearer  " SECRET "==")->right, SPI_RIGHT_TOOLS);
    const char *const wrong[] = {
        NULL, "", "Bearer", "Bearer " SECRET, SECRET "==", "Basic " SECRET "=="};
    for (size_t i = 0; i < SPI_COUNT(wrong); i++) {
        ck_assert_ptr_null(spi_tokens_find(tokens, wrong[i]));
    }
    spi_tokens_free(tokens);
}

static const char *const faults[][2] = {
    {"# nothing\n", "no token"},
    {SECRET, "line 1: write"},
    {"\ngame " SECRET, "line 2: write"},
    {"admin a " SECRET, "line 1: write"},
    {"game a " SECRET " " SECRET, "line 1: write"},
    {"game " SECRET " short", "16 to 1024"},
    {"game a " SECRET "\xC2\xA0", "ASCII"},
    {"game " SECRET SECRET SECRET SECRET " " SECRET, "at most 63"},
    {"game a " SECRET "\ntools b " SECRET, "line 2: an earlier line"},
};

TEST_EACH(a_bad_line_is_named_and_never_quoted, SPI_COUNT(faults)) {
    spi_error error;
    ck_assert_ptr_null(parse(faults[_i][0], &error));
    assert_contains(error.message, faults[_i][1]);
    ck_assert_ptr_null(strstr(error.message, "0123"));
}
