#include "core/model/snapshot.h"

#include "tests/support/test.h"

/* Against a profile that requires hand_r and ball_l, after a snapshot of time 0. */
static sp_status check(const spi_snapshot *snapshot, spi_bone_map *map, spi_error *error) {
    sp_profile spec = {
        .name = "p",
        .regions =
            &(sp_region){.name = "right_arm", .points = &(sp_point){"hand_r"}, .point_count = 1},
        1,
        .feet = &(sp_foot){.name = "left", .points = &(sp_point){"ball_l"}, .point_count = 1},
        1};
    spi_profile *profile = NULL;
    ck_assert_int_eq(spi_profile_create(&spec, NULL, &profile, NULL), SP_OK);
    sp_status status = spi_snapshot_check(snapshot, profile, &(spi_watermark){0}, map, error);
    spi_profile_release(profile);
    return status;
}

static const float zeros[12];
static const float last_is_nan[] = {0, 0, 0, 0, 0, 0, 0, NAN};

#define TWO_BONES .positions = zeros, .position_count = 6
#define NAMES(a, b) .bone_names = (const char *const[]){a, b}, .bone_name_count = 2

/* Most break a later rule too, which must not be the one reported. */
static const struct {
    spi_snapshot snapshot;
    sp_status status;
    const char *cause;
} faults[] = {
    {{.bone_name_count = 2049}, SP_OVER_LIMIT, "2048"},
    {{NAN, .positions = zeros, 3}, SP_LENGTH_MISMATCH, "2 required bones need 6"},
    {{0, NAMES("", "head")}, SP_LENGTH_MISMATCH, "2 named bones"},
    {{0, TWO_BONES, .rotations = zeros, 4}, SP_LENGTH_MISMATCH, "rotations"},
    {{0, TWO_BONES, .scales = zeros, 1}, SP_LENGTH_MISMATCH, "scales"},
    {{0, TWO_BONES, .component = (const double[3]){0}, 3}, SP_LENGTH_MISMATCH, "component"},
    {{NAN, NAMES("head", ""), TWO_BONES}, SP_BAD_BONE_NAME, "bone_names[1] is empty"},
    {{0, NAMES("NONE", "head"), TWO_BONES}, SP_BAD_BONE_NAME, "None"},
    {{0, NAMES("\xB1", "head"), TWO_BONES}, SP_BAD_BONE_NAME, "UTF-8"},
    {{NAN, NAMES("head", "neck"), TWO_BONES}, SP_NOT_FINITE, "time"},
    {{0, NAMES("hand_r", "neck"), last_is_nan + 2, 6}, SP_NOT_FINITE, "position of bone \"neck\""},
    {{0, TWO_BONES, .rotations = last_is_nan, 8}, SP_NOT_FINITE, "rotation of bone \"ball_l\""},
    {{0, TWO_BONES, .scales = last_is_nan + 2, 6}, SP_NOT_FINITE, "scale of bone"},
    {{0, TWO_BONES, .component = (const double[10]){INFINITY}, 10}, SP_NOT_FINITE, "component"},
    {{0, TWO_BONES, .applied_rate = NAN}, SP_NOT_FINITE, "applied_rate"},
    {{1e18, NAMES("ball_l", "head"), TWO_BONES}, SP_MISSING_BONE, "\"hand_r\" (region right_arm)"},
    {{0, NAMES("hand_r", "head"), TWO_BONES}, SP_MISSING_BONE, "\"ball_l\" (foot left)"},
    {{-1e18, TWO_BONES}, SP_OVER_LIMIT, "seconds"},
    {{-2e-6, TWO_BONES}, SP_STALE_TIME, "reset"},
};

TEST_EACH(a_snapshot_is_refused_for_the_first_rule_that_it_breaks, SPI_COUNT(faults)) {
    spi_bone_map map;
    spi_error error;
    ck_assert_int_eq(check(&faults[_i].snapshot, &map, &error), faults[_i].status);
    assert_contains(error.message, faults[_i].cause);
}

TEST(names_come_in_any_order_and_case_and_the_first_of_two_counts) {
    const char *const names[] = {"pelvis", "BALL_L", "Hand_R", "hand_r"};
    const spi_snapshot snapshot = {-5e-7, names, 4, zeros, 12};
    spi_bone_map map;
    ck_assert_int_eq(check(&snapshot, &map, NULL), SP_OK);
    ck_assert_uint_eq(spi_snapshot_bone(&snapshot, &map, 0), 2);
    ck_assert_uint_eq(spi_snapshot_bone(&snapshot, &map, 1), 1);
}
