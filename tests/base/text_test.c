#include "base/text.h"

#include "base/error.h"
#include "base/memory.h"
#include "tests/support/test.h"

static const struct {
    const char *text;
    bool utf8;
} samples[] = {
    {"", true},
    {"hand_r", true},
    {"기사 é 🗡", true},
    {"\xB1\xE2\xBB\xE7", false}, /* EUC-KR */
    {"\xC0\x80", false},         /* an overlong NUL */
    {"\xED\xA0\x80", false},     /* a surrogate */
    {"\xF4\x90\x80\x80", false}, /* past U+10FFFF */
    {"\xE2\x82", false},         /* cut short */
    {"\xFF", false},
};

TEST_EACH(only_well_formed_text_is_utf8, SPI_COUNT(samples)) {
    ck_assert_int_eq(spi_text_is_utf8(samples[_i].text), samples[_i].utf8);
}

TEST(case_is_ignored_for_ascii_alone) {
    ck_assert(spi_text_equal_caseless("Hand_R", "hAND_r"));
    ck_assert(!spi_text_equal_caseless("hand", "hand_r"));
    ck_assert(!spi_text_equal_caseless("hand_r", "hand"));
    ck_assert(!spi_text_equal_caseless("É", "é"));
}

TEST(an_error_is_one_printable_line) {
    spi_error error;
    ck_assert(!spi_fail(&error, "bone \"%s\"", "é\n\x1B[31m\xFF\xC2\x9B"));
    spi_error_locate(&error, "character %d", 7);
    ck_assert_str_eq(error.message, "character 7: bone \"é??[31m???\"");
}

TEST(an_error_that_is_cut_short_stays_utf8) {
    spi_error error;
    spi_fail(&error, "%*s기사", (int)sizeof error.message - 3, "");
    ck_assert_uint_eq(strlen(error.message), sizeof error.message - 1);
    ck_assert(spi_text_is_utf8(error.message));
}
