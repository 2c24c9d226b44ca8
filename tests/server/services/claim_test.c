#include "server/services/claim.h"

#include "tests/support/test.h"

static const struct {
    const char *holder; /* last heard at 0 */
    const char *newcomer;
    double at;
    spi_grpc_code answer;
} CASES[] = {
    {NULL, NULL, 0, SPI_GRPC_OK},
    {NULL, "7 1", 0, SPI_GRPC_OK},
    {"7 1", NULL, 4.9, SPI_GRPC_ALREADY_EXISTS},
    {"7 1", "8 9", 4.9, SPI_GRPC_ALREADY_EXISTS},
    {"7 1", "8 1", 5.1, SPI_GRPC_OK},
    {"7 1", "7 2", 0, SPI_GRPC_OK},
    {"7 2", "7 1", 60, SPI_GRPC_ABORTED},
    {NULL, "7", 0, SPI_GRPC_INVALID_ARGUMENT},
    {NULL, "0 1", 0, SPI_GRPC_INVALID_ARGUMENT},
    {NULL, "7 1x", 0, SPI_GRPC_INVALID_ARGUMENT},
};

TEST_EACH(a_game_that_says_who_it_is_keeps_its_world_until_it_falls_silent, SPI_COUNT(CASES)) {
    spi_claim holder;
    spi_claim newcomer;
    spi_fault fault = {SPI_GRPC_OK};
    ck_assert(spi_claim_read(CASES[_i].holder, 0, &holder, &fault));
    bool prevails = spi_claim_read(CASES[_i].newcomer, CASES[_i].at, &newcomer, &fault) &&
                    spi_claim_prevails(&newcomer, &holder, "arena", &fault);
    ck_assert_int_eq(fault.code, CASES[_i].answer);
    ck_assert(prevails == (fault.code == SPI_GRPC_OK));
}
