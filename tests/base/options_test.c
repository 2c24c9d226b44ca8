#include "base/options.h"

#include "base/memory.h"
#include "tests/support/test.h"

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct settings {
    const char *file;
    const char *server;
    double gait;
    long count;
    bool fast;
} settings;

static const spi_option_word GAITS[] = {{"walk", 1}, {"run", 2}, {NULL}};
static const spi_option OPTIONS[] = {
    {NULL, "FILE", SPI_OPTION_TEXT, .offset = offsetof(settings, file), .required = true,
     .help = "a clip"},
    {"--server", "ADDRESS", SPI_OPTION_TEXT, .offset = offsetof(settings, server)},
    {"--gait", "G", SPI_OPTION_NUMBER, .offset = offsetof(settings, gait), .low = -1, .high = 3,
     .words = GAITS, .fallback = "walk"},
    {"--count", "N", SPI_OPTION_INTEGER, .offset = offsetof(settings, count), .high = 9},
    {"--fast", .offset = offsetof(settings, fast)},
};
static const spi_syntax SYNTAX = {.options = OPTIONS, .option_count = SPI_COUNT(OPTIONS)};

static settings parse(const char *const *arguments) {
    settings parsed = {0};
    spi_error error = {0};
    ck_assert_msg(spi_options_parse(&SYNTAX, arguments, &parsed, &error), "%s", error.message);
    return parsed;
}

TEST(an_option_that_is_not_given_is_its_fallback_or_zero) {
    settings parsed = parse(ARGUMENTS("a.bvh"));
    ck_assert_str_eq(parsed.file, "a.bvh");
    ck_assert_double_eq(parsed.gait, 1);
    ck_assert(!parsed.server && !parsed.count && !parsed.fast);
}

TEST(a_value_follows_a_space_or_an_equals_sign) {
    settings parsed =
        parse(ARGUMENTS("--server=unix:a=b", "--fast", "a.bvh", "--gait", "-0.5", "--count", "9"));
    ck_assert_str_eq(parsed.server, "unix:a=b");
    ck_assert_str_eq(parsed.file, "a.bvh");
    ck_assert_double_eq(parsed.gait, -0.5);
    ck_assert_int_eq(parsed.count, 9);
    ck_assert(parsed.fast);
}

TEST(a_word_stands_for_its_number_and_the_last_value_counts) {
    ck_assert_double_eq(parse(ARGUMENTS("a", "--gait=3", "--gait=Run")).gait, 2);
}

TEST(two_dashes_end_the_flags) {
    ck_assert_str_eq(parse(ARGUMENTS("--", "--help")).file, "--help");
}

static const struct {
    const char *arguments[4];
    const char *message;
} MISUSES[] = {
    {{"--fast"}, "FILE is required: a clip"},
    {{""}, "FILE is empty"},
    {{"a", "b"}, "\"b\" is one argument too many"},
    {{"--fats"}, "there is no option --fats; did you mean --fast?"},
    {{"-fast"}, "there is no option -fast; did you mean --fast?"},
    {{"--se=x"}, "there is no option --se; did you mean --server?"},
    {{"--quickly"}, "there is no option --quickly"},
    {{"--\033[2J"}, "there is no option --?[2J"},
    {{"--fast=1"}, "--fast takes no value"},
    {{"--server"}, "--server needs a value: --server ADDRESS"},
    {{"--server="}, "--server needs a value: --server ADDRESS"},
    {{"--server", "--fast"}, "--server needs a value: --server ADDRESS"},
    {{"--gait=3.1"}, "--gait takes walk, run or a number from -1 to 3, not \"3.1\""},
    {{"--gait=nan"}, "--gait takes walk, run or a number from -1 to 3, not \"nan\""},
    {{"--count=-1"}, "--count takes a whole number from 0 to 9, not \"-1\""},
    {{"--count=1.5"}, "--count takes a whole number from 0 to 9, not \"1.5\""},
    {{"--count=2x"}, "--count takes a whole number from 0 to 9, not \"2x\""},
};

TEST_EACH(a_misuse_is_named, SPI_COUNT(MISUSES)) {
    settings parsed = {0};
    spi_error error;
    ck_assert(!spi_options_parse(&SYNTAX, MISUSES[_i].arguments, &parsed, &error));
    ck_assert_str_eq(error.message, MISUSES[_i].message);
}

TEST(a_flag_that_is_a_list_keeps_each_value_and_no_operand) {
    typedef struct lists {
        spi_option_list marks;
        spi_option_list files;
    } lists;
    static const spi_option LISTS[] = {
        {"--marks", "FILE", SPI_OPTION_LIST, .offset = offsetof(lists, marks)},
        {NULL, "FILE...", SPI_OPTION_LIST, .offset = offsetof(lists, files)},
    };
    spi_syntax syntax = {LISTS, SPI_COUNT(LISTS)};
    lists given = {0};
    ck_assert(
        spi_options_parse(&syntax, ARGUMENTS("--marks", "a", "b", "--marks=c"), &given, NULL));
    ck_assert_uint_eq(given.marks.count, 2);
    ck_assert_str_eq(given.marks.items[1], "c");
    ck_assert_uint_eq(given.files.count, 1);
    ck_assert_str_eq(given.files.items[0], "b");
    spi_options_free(&syntax, &given);
}
