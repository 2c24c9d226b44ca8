#include "core/model/boundary.h"

#include <math.h>

#include "tests/support/test.h"

static sp_status check(spi_boundary_spec boundary, spi_region_set *regions, spi_error *error) {
    sp_profile spec = {.name = "p",
                       .regions = (sp_region[]){{.name = "head"}, {.name = "arm"}, {.name = "leg"}},
                       3};
    spi_profile *profile = NULL;
    ck_assert_int_eq(spi_profile_create(&spec, NULL, &profile, NULL), SP_OK);
    sp_status status = spi_boundary_check(&boundary, profile, regions, error);
    spi_profile_release(profile);
    return status;
}

TEST(a_boundary_names_some_regions_or_means_all) {
    spi_region_set regions = 0;
    ck_assert_int_eq(check((spi_boundary_spec){SPI_START_ACTION}, &regions, NULL), SP_OK);
    ck_assert_uint_eq(regions, 7);
    spi_boundary_spec some = {SPI_START_ACTION, .regions = (const char *[]){"Leg", "head"}, 2};
    ck_assert_int_eq(check(some, &regions, NULL), SP_OK);
    ck_assert_uint_eq(regions, 5);
}

static const struct {
    spi_boundary_spec boundary;
    sp_status status;
    const char *cause;
} faults[] = {
    {{0}, SP_BAD_COMMAND, "kind is 0"},
    {{99}, SP_BAD_COMMAND, "kind is 99"},
    {{SPI_START_ACTION, "\xB1"}, SP_BAD_COMMAND, "context"},
    {{SPI_START_ACTION, .play_rate = -1}, SP_BAD_COMMAND, "play_rate"},
    {{SPI_START_ACTION, .blend_in = NAN}, SP_NOT_FINITE, "blend_in"},
    {{SPI_START_ACTION, .position = INFINITY}, SP_NOT_FINITE, "position"},
    {{SPI_START_ACTION, .regions = (const char *const[]){"tail"}, 1},
     SP_BAD_COMMAND,
     "\"tail\", but profile \"p\" has these: head, arm, leg"},
};

TEST_EACH(a_bad_boundary_names_its_field, SPI_COUNT(faults)) {
    spi_region_set regions = 0;
    spi_error error;
    ck_assert_int_eq(check(faults[_i].boundary, &regions, &error), faults[_i].status);
    assert_contains(error.message, faults[_i].cause);
}

TEST(a_context_has_at_most_255_bytes) {
    char context[257] = {0};
    memset(context, 'x', 256);
    spi_region_set regions = 0;
    ck_assert_int_eq(check((spi_boundary_spec){SPI_START_ACTION, context + 1}, &regions, NULL),
                     SP_OK);
    ck_assert_int_eq(check((spi_boundary_spec){SPI_START_ACTION, context}, &regions, NULL),
                     SP_OVER_LIMIT);
}
