#include "net/grpc/timeout.h"

#include "base/memory.h"
#include "tests/support/test.h"

static const struct {
    const char *value;
    uint64_t nanoseconds;
} timeouts[] = {
    {"0n", 0},
    {"99999999n", 99999999},
    {"2u", 2000},
    {"3m", 3000000},
    {"4S", 4000000000},
    {"1M", 60000000000},
    {"5124095H", 18446742000000000000U},
    {"5124096H", UINT64_MAX},
    {"99999999H", UINT64_MAX},
};

TEST_EACH(a_timeout_is_read_in_its_unit_and_saturates, SPI_COUNT(timeouts)) {
    uint64_t nanoseconds = 1;
    ck_assert(spi_grpc_timeout_parse(timeouts[_i].value, strlen(timeouts[_i].value), &nanoseconds));
    ck_assert_uint_eq(nanoseconds, timeouts[_i].nanoseconds);
}

static const char *const malformed[] = {"", "S", "12", "1s", "-1S", "1.5S", " 1S", "123456789n"};

TEST_EACH(a_malformed_timeout_is_refused, SPI_COUNT(malformed)) {
    uint64_t nanoseconds = 0;
    ck_assert(!spi_grpc_timeout_parse(malformed[_i], strlen(malformed[_i]), &nanoseconds));
}
