#include "net/grpc/address.h"

#include "base/memory.h"
#include "tests/support/test.h"

static const struct {
    const char *text, *host, *path;
    uint16_t port;
} addresses[] = {
    {SPI_DEFAULT_ADDRESS, "127.0.0.1", "", 7466},
    {"My-host_1.example:65535", "My-host_1.example", "", 65535},
    {"[::1]:0", "::1", "", 0},
    {"[fe80::1%eth0]:80", "fe80::1%eth0", "", 80},
    {"unix:/run/a b:c.sock", "", "/run/a b:c.sock", 0},
    {"unix:near.sock", "", "near.sock", 0},
};

TEST_EACH(an_address_is_read_and_written_back, SPI_COUNT(addresses)) {
    spi_address address;
    char text[SPI_ADDRESS_TEXT_SIZE];
    ck_assert(spi_address_parse(&address, addresses[_i].text, NULL));
    ck_assert_str_eq(address.host, addresses[_i].host);
    ck_assert_str_eq(address.path, addresses[_i].path);
    ck_assert_uint_eq(address.port, addresses[_i].port);
    ck_assert_str_eq(spi_address_format(&address, text), addresses[_i].text);
}

TEST(the_url_form_of_a_unix_path_is_understood) {
    spi_address address;
    ck_assert(spi_address_parse(&address, "unix:///run/a.sock", NULL));
    ck_assert_str_eq(address.path, "/run/a.sock");
}

static const char *const refusals[][2] = {
    {"", "write HOST:PORT"},        {"localhost", "write HOST:PORT"},
    {":7466", "host is missing"},   {"host:", "port must be"},
    {"host:65536", "port must be"}, {"host:-1", "port must be"},
    {"host:80x", "port must be"},   {"host:18446744073709551617", "port must be"},
    {"::1:7466", "needs brackets"}, {"[::1]", "like [::1]:7466"},
    {"a b:1", "a character"},       {"http://host:1", "URL"},
    {"unix:", "path is missing"},
};

TEST_EACH(a_bad_address_is_quoted_with_its_fault, SPI_COUNT(refusals)) {
    spi_address address;
    spi_error error;
    ck_assert(!spi_address_parse(&address, refusals[_i][0], &error));
    assert_contains(error.message, refusals[_i][0]);
    assert_contains(error.message, refusals[_i][1]);
}

TEST(paths_and_hosts_have_a_greatest_length) {
    spi_address address;
    spi_error error;
    char text[300] = "unix:";
    memset(text + 5, 'a', SPI_ADDRESS_MAX_PATH);
    ck_assert(spi_address_parse(&address, text, &error));
    text[5 + SPI_ADDRESS_MAX_PATH] = 'a';
    ck_assert(!spi_address_parse(&address, text, &error));
    assert_contains(error.message, "108 bytes");

    memset(text, 'a', SPI_ADDRESS_MAX_HOST + 1);
    memcpy(text + SPI_ADDRESS_MAX_HOST + 1, ":1", 3);
    ck_assert(spi_address_parse(&address, text + 1, &error));
    ck_assert(!spi_address_parse(&address, text, &error));
    assert_contains(error.message, "longer than 255");
}
