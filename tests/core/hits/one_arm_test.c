/* A profile of one region has no body and no front to go by. */
#include "core/hits/find_hits.h"
#include "tests/core/motions.h"
#include "tests/support/test.h"

enum {
    HERTZ = 60,
    SECONDS = 3
};

static spi_verdict judge(motion *move, double from, double to) {
    const sp_region arm = {.name = "arm", .points = &(sp_point){"hand_r"}, .point_count = 1};
    spi_profile *profile = NULL;
    const sp_profile spec = {.name = "arm", .regions = &arm, .region_count = 1};
    ck_assert_int_eq(spi_profile_create(&spec, NULL, &profile, NULL), SP_OK);
    float times[SECONDS * HERTZ + 1];
    float points[SECONDS * HERTZ + 1][3];
    size_t count = (size_t)((to - from) * HERTZ) + 1;
    for (size_t i = 0; i < count; i++) {
        times[i] = (float)(from + (double)i / HERTZ);
        memcpy(points[i], (float[]){(float)move(times[i]), 20, 120}, sizeof *points);
    }
    spi_trace trace = {profile,
                       "attack",
                       1,
                       count,
                       times,
                       (const float(*)[3])points,
                       .blend_out_start = SECONDS,
                       .joined_late = from > 0,
                       .cut_short = to < SECONDS};
    spi_verdict verdict;
    ck_assert(spi_find_hits(&trace, NULL, &verdict));
    spi_profile_release(profile);
    return verdict;
}

static double snatched_punch(double t) {
    return glide(t, 0.6, 0.1, -35) + glide(t, 0.9, 0.25, 95) + glide(t, 1.15, 0.5, -60);
}

static double plain_thrust(double t) {
    return glide(t, 0.9, 0.25, 95) + glide(t, 1.15, 0.5, -95);
}

static double combo(double t) {
    static const double LENGTHS[] = {50, 50, 70};
    double place = 0;
    for (int i = 0; i < 3; i++) {
        place +=
            glide(t, 0.2 + 0.7 * i, 0.2, LENGTHS[i]) + glide(t, 0.4 + 0.7 * i, 0.5, -LENGTHS[i]);
    }
    return place;
}

static const struct {
    motion *move;
    double from;
    double to;
    bool hits;
} PLAYS[] = {
    {punch, 0, SECONDS, true},        {punch, 0, 0.85, false},
    {punch, 0, 1.02, false},          {punch, 0, 1.17, true},
    {punch, 0.8, SECONDS, true},      {punch, 1.1, SECONDS, false},
    {punch, 1.15, SECONDS, false},    {snatched_punch, 0, SECONDS, true},
    {snatched_punch, 0, 0.85, false}, {snatched_punch, 0, 0.97, false},
    {plain_thrust, 0, 1.17, true},    {still, 0, SECONDS, false},
};

TEST_EACH(a_play_has_the_hit_only_if_it_holds_the_blow, SPI_COUNT(PLAYS)) {
    spi_verdict verdict = judge(PLAYS[_i].move, PLAYS[_i].from, PLAYS[_i].to);
    ck_assert_uint_eq(verdict.count, PLAYS[_i].hits);
    if (PLAYS[_i].hits) {
        assert_near(verdict.hits[0].open, 0.97, 0.04);
        assert_near(verdict.hits[0].close, 1.21, 0.04);
        assert_near(verdict.hits[0].strength, 1.875 * 95 / 0.25 / 180, 0.1);
    }
}

TEST(the_lighter_thrusts_of_a_combo_are_hits_too) {
    spi_verdict verdict = judge(combo, 0, SECONDS);
    ck_assert_uint_eq(verdict.count, 3);
    for (int i = 0; i < 3; i++) {
        assert_near(verdict.hits[i].open, 0.25 + 0.7 * i, 0.04);
        assert_near(verdict.hits[i].close, 0.47 + 0.7 * i, 0.04);
    }
}
