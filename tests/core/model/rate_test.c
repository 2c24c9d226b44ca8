#include "core/model/rate.h"

#include <math.h>

#include "base/memory.h"
#include "tests/support/test.h"

static sp_play_rate als_answer(sp_rate_mode mode, float meters_per_unit, spi_locomotion asked) {
    spi_als_keys keys;
    spi_locomotion_settings settings = spi_als_preset(meters_per_unit, &keys);
    settings.mode = mode;
    ck_assert(spi_locomotion_settings_complete(&settings, meters_per_unit, NULL));
    return spi_play_rate_for(&settings, &asked, 1, NULL);
}

static const struct {
    spi_locomotion asked;
    double stride;
    double rate;
    double crouch_rate;
    sp_rate_mode mode;
    bool clamped;
} answers[] = {
    {{150, 1, 0, 1}, 1, 1, 1},
    {{58.3f, 0, 0, 1}, 0.55, 58.3 / 150 / 0.55, 58.3 / 150 / 0.55},
    {{166.9f, 2, 0, 1}, 0.45, 166.9 / 350 / 0.45, 2},
    {{420, 2.5f, 0, 1}, 1, (420.0 / 350 + 420.0 / 600) / 2, 2},
    {{420, 9, 1, 1}, 1, 0.7, 2, .clamped = true},
    {{350, 2, 0, -10}, 1, 0.1, 350.0 / 1500},
    {{583, 1, 0, 10}, 0.55, 583.0 / 1500 / 0.55, 583.0 / 1500 / 0.55, SP_RATE_MODE_ALS},
    {{29.15f, 1, 0, 0.5f}, 0.55, 58.3 / 150 / 0.55, 58.3 / 150 / 0.55},
    {{58.3f, 1, 0, 0.1f}, 0.55, 3, 2, SP_RATE_MODE_SCALE_CORRECTED, true},
    {{58.3f, 2, 1, 2}, 0.55, 58.3 / 700 / 0.55, 58.3 / 300 / 0.55, SP_RATE_MODE_ALS},
};

TEST_EACH(each_mode_follows_its_formula_in_any_unit, 2 * SPI_COUNT(answers)) {
    float meters_per_unit = _i % 2 ? 1 : 0.01f;
    spi_locomotion asked = answers[_i / 2].asked;
    asked.speed *= 0.01f / meters_per_unit;
    sp_play_rate answer = als_answer(answers[_i / 2].mode, meters_per_unit, asked);
    assert_near(answer.stride_blend, answers[_i / 2].stride, 1e-5);
    assert_near(answer.rate, answers[_i / 2].rate, 1e-5);
    assert_near(answer.crouch_rate, answers[_i / 2].crouch_rate, 1e-5);
    ck_assert_int_eq(answer.clamped, answers[_i / 2].clamped);
}

TEST(the_default_corrects_giants_and_leaves_dwarves_to_als) {
    sp_play_rate giant = als_answer(SP_RATE_MODE_DEFAULT, 0.01f, (spi_locomotion){350, 2, 0, 10});
    ck_assert_int_eq(giant.source, SP_RATE_MODE_SCALE_CORRECTED);
    assert_near(giant.als_rate, 0.4788, 1e-4);
    sp_play_rate dwarf = als_answer(SP_RATE_MODE_DEFAULT, 0.01f, (spi_locomotion){90, 2, 0, 0.5f});
    ck_assert_int_eq(dwarf.source, SP_RATE_MODE_ALS);
    ck_assert_float_eq(dwarf.als_rate, dwarf.rate);
}

TEST_EACH(a_zero_stride_or_scale_gives_the_clamp_and_standing_still_gives_zero, 2) {
    const sp_curve_key no_stride = {0, 0};
    spi_locomotion_settings settings = {.walk_stride = {&no_stride, (size_t)_i}};
    ck_assert(spi_locomotion_settings_complete(&settings, 0.01f, NULL));
    sp_play_rate moving = spi_play_rate_for(&settings, &(spi_locomotion){100}, (float)_i, NULL);
    ck_assert(moving.rate == 3 && moving.crouch_rate == 2 && moving.clamped);
    sp_play_rate standing = spi_play_rate_for(&settings, &(spi_locomotion){0}, (float)_i, NULL);
    ck_assert(standing.rate == 0 && standing.als_rate == 0 && !standing.clamped);
}

TEST(the_least_rate_holds_for_both) {
    spi_locomotion_settings settings = {.min_rate = 0.25f};
    ck_assert(spi_locomotion_settings_complete(&settings, 0.01f, NULL));
    sp_play_rate answer = spi_play_rate_for(&settings, &(spi_locomotion){1}, 1, NULL);
    ck_assert(answer.rate == 0.25f && answer.crouch_rate == 0.25f && answer.clamped);
}

TEST(a_bad_request_names_its_field) {
    spi_error error;
    ck_assert_int_eq(spi_locomotion_check(&(spi_locomotion){1, 1, NAN}, &error), SP_NOT_FINITE);
    assert_contains(error.message, "crouch");
    ck_assert_int_eq(spi_locomotion_check(&(spi_locomotion){-1}, &error), SP_BAD_COMMAND);
    assert_contains(error.message, "speed");
}

TEST_EACH(only_the_measured_mode_plays_by_a_measurement_and_both_its_rates_do, 2) {
    spi_locomotion_settings settings = {_i ? SP_RATE_MODE_MEASURED : SP_RATE_MODE_ALS};
    ck_assert(spi_locomotion_settings_complete(&settings, 0.01f, NULL));
    sp_play_rate answer =
        spi_play_rate_for(&settings, &(spi_locomotion){300, 1}, 4, &(spi_measurement){100, 0.5f});
    ck_assert_int_eq(answer.source, settings.mode);
    assert_near(answer.rate, _i ? 0.75 : 0.5, 1e-6);
    assert_near(answer.crouch_rate, answer.rate, 1e-6);
    assert_near(answer.als_rate, 0.5, 1e-6);
    assert_near(answer.ground_speed, 100, 1e-6);
}
