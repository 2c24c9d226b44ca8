#include "net/grpc/status.h"

#include "base/memory.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

TEST(codes_have_their_names) {
    ck_assert_str_eq(spi_grpc_code_name(0), "OK");
    ck_assert_str_eq(spi_grpc_code_name(10), "ABORTED");
    ck_assert_str_eq(spi_grpc_code_name(16), "UNAUTHENTICATED");
    ck_assert_str_eq(spi_grpc_code_name(17), "UNKNOWN");
}

TEST(a_status_that_is_no_code_is_unknown) {
    ck_assert_int_eq(spi_grpc_code_parse("0", 1), SPI_GRPC_OK);
    ck_assert_int_eq(spi_grpc_code_parse("149", 2), SPI_GRPC_UNAVAILABLE);
    const char *bad[] = {"", "17", "-1", "0x", "18446744073709551616"};
    for (size_t i = 0; i < SPI_COUNT(bad); i++) {
        ck_assert_int_eq(spi_grpc_code_parse(bad[i], strlen(bad[i])), SPI_GRPC_UNKNOWN);
    }
}

static const struct {
    const char *message;
    size_t capacity;
    const char *value;
} encodings[] = {
    {"", 1, ""},
    {"100% ~ok", 64, "100%25 ~ok"},
    {"\xC3\xA9\r\n\x7F", 64, "%C3%A9%0D%0A%7F"},
    {" a b ", 64, "%20a b%20"},
    {"a\xC3\xA9", 8, "a%C3%A9"},
    {"a\xC3\xA9", 7, "a"},
    {"ab cd", 4, "ab"},
};

TEST_EACH(a_message_is_escaped_and_cut_between_characters, SPI_COUNT(encodings)) {
    char value[64];
    size_t length = spi_grpc_percent_encode(value, encodings[_i].capacity, encodings[_i].message);
    ck_assert_str_eq(value, encodings[_i].value);
    ck_assert_uint_eq(length, strlen(value));
}

TEST(decoding_keeps_broken_escapes_and_cuts_what_does_not_fit) {
    char message[32];
    const char *value = "%c3%A9 %zz %00 %41 %4";
    ck_assert_uint_eq(spi_grpc_percent_decode(message, sizeof message, value, strlen(value)), 13);
    ck_assert_str_eq(message, "\xC3\xA9 %zz ? A %4");
    ck_assert_uint_eq(spi_grpc_percent_decode(message, 3, "abcd", 4), 2);
    ck_assert_str_eq(message, "ab");
}

TEST_EACH(any_message_survives_both_ways, 10) {
    test_random random = {(uint64_t)_i};
    char message[200] = {0};
    for (size_t i = 0; i + 1 < sizeof message; i++) {
        message[i] = (char)(1 + random_below(&random, 255));
    }
    char value[3 * sizeof message];
    char decoded[sizeof message];
    size_t length = spi_grpc_percent_encode(value, sizeof value, message);
    spi_grpc_percent_decode(decoded, sizeof decoded, value, length);
    ck_assert_str_eq(decoded, message);
}
