#include "client/cli/review/marks.h"

#include "tests/support/test.h"

static const sp_hit JAB = {sizeof(sp_hit), 5, "arm", 0.2f, 0.3f};

static spi_calibrated_clip jab(spi_pinning pinning) {
    return (spi_calibrated_clip){"jab", .footfalls.frame_rate = 30, .hits = {{JAB}, 1, 0.8f},
                                 .pinning = pinning};
}

static spi_profile *profile_with(sp_pinned_action action) {
    sp_point point = {"hand"};
    sp_region arm = {sizeof arm, .name = "arm", .points = &point, .point_count = 1};
    action.size = sizeof action;
    sp_profile spec = {sizeof spec,       .name = "boxer",    .regions = &arm,
                       .region_count = 1, .actions = &action, .action_count = 1};
    spi_profile *profile = NULL;
    ck_assert_int_eq(spi_profile_create(&spec, NULL, &profile, NULL), SP_OK);
    return profile;
}

TEST(marks_are_the_profiles_and_corrected_where_they_are_not_as_found) {
    sp_hit later = JAB;
    later.close = 0.4f;
    const struct {
        sp_pinned_action action;
        spi_ruling verdict;
        bool corrected;
    } cases[] = {
        {{.context = "jab", .hits = &JAB, .hit_count = 1}, SPI_ATTACK, false},
        {{.context = "jab", .hits = &later, .hit_count = 1}, SPI_ATTACK, true},
        {{.context = "jab", .flags = SP_PINNED_NO_ATTACK}, SPI_NO_ATTACK, true},
        {{.context = "jab"}, SPI_UNDECIDED, true},
        {{.context = "another"}, SPI_UNDECIDED, true},
    };
    spi_calibrated_clip clip = jab(SPI_PINNED);
    for (size_t i = 0; i < SPI_COUNT(cases); i++) {
        spi_profile *profile = profile_with(cases[i].action);
        spi_marks marks = spi_marks_of(&clip, profile);
        ck_assert_int_eq(marks.verdict, cases[i].verdict);
        ck_assert_int_eq(marks.corrected, cases[i].corrected);
        ck_assert_uint_eq(marks.hit_count, cases[i].action.hit_count);
        spi_profile_release(profile);
    }
}

TEST(a_clip_whose_name_is_taken_keeps_its_own_hits) {
    spi_calibrated_clip clip = jab(SPI_NAME_IS_TAKEN);
    spi_profile *profile =
        profile_with((sp_pinned_action){.context = "jab", .flags = SP_PINNED_NO_ATTACK});
    spi_marks marks = spi_marks_of(&clip, profile);
    ck_assert(marks.left_out && !marks.corrected);
    ck_assert_uint_eq(marks.hit_count, 1);
    spi_profile_release(profile);
}

TEST(a_window_is_keyed_on_the_nearest_frames_and_lasts_at_least_one) {
    static const struct {
        float open, close;
        long first, last;
    } CASES[] = {{0.21f, 0.29f, 6, 9},
                 {0.35f, 0.55f, 11, 17},
                 {0.19f, 0.205f, 5, 6},
                 {0.2f, 0.21f, 6, 7},
                 {0, 0.001f, 0, 1}};
    spi_calibrated_clip clip = jab(SPI_PINNED);
    for (size_t i = 0; i < SPI_COUNT(CASES); i++) {
        sp_hit hit = {.open = CASES[i].open, .close = CASES[i].close};
        spi_frames frames = spi_marks_window(&(spi_marks){&clip}, &hit);
        ck_assert_int_eq(frames.open, CASES[i].first);
        ck_assert_int_eq(frames.close, CASES[i].last);
    }
}
