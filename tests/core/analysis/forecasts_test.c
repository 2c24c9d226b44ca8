#include <math.h>

#include "core/analysis/learned_actions.h"
#include "tests/core/world_driver.h"
#include "tests/support/heap.h"
#include "tests/support/random.h"

/* One play of montage 1, ten seconds after the last. Zero is the default of each field. */
typedef struct take {
    motion *motion;      /* the punch, whose strike peaks at 1.025 s */
    const char *context; /* "jab" */
    double late;         /* seconds by which the whole animation is delayed */
    double until;        /* seconds into the action; 2.5 */
    float position;
    float rate;
    float blend; /* seconds, in from a far pose and out to it */
    int hertz;
    const char *const *region; /* all */
    /* For `ticks` from this position on, the rate is `slow_rate`. */
    struct {
        double position;
        int ticks;
        float slow_rate;
    } slowed;
} take;

typedef struct fighter {
    test_game *game;
    double start; /* of the last play */
} fighter;

static void send_pose(fighter *f, const take *t, double time, double position, double left) {
    double away = t->blend > 0 ? 1 - fmin(fmin(time, left) / t->blend, 1) : 0;
    game_pose(f->game, f->start + time, t->motion(position - t->late) + 150 * away);
}

/* Forgets the events before it. */
static void perform(fighter *f, take t) {
    t.motion = t.motion ? t.motion : punch;
    t.until = t.until > 0 ? t.until : 2.5;
    t.rate = t.rate > 0 ? t.rate : 1;
    double step = 1.0 / (t.hertz ? t.hertz : 60);
    f->start += 10;
    event_log_clear(&f->game->log);
    BOUNDARY(f->game, SPI_MONTAGE_START, t.context ? t.context : "jab", 1, t.rate, t.region,
             t.region != NULL, t.blend, t.position);
    double position = t.position;
    float rate = t.rate;
    int tick = 0;
    for (; position < t.until; tick++) {
        double left = (t.until - position) / t.rate;
        if (left < t.blend) {
            BOUNDARY(f->game, SPI_MONTAGE_BLEND_OUT, .montage = 1);
        }
        send_pose(f, &t, tick * step, position, left);
        bool slow = position >= t.slowed.position && t.slowed.ticks-- > 0;
        if (rate != (slow ? t.slowed.slow_rate : t.rate)) {
            rate = slow ? t.slowed.slow_rate : t.rate;
            BOUNDARY(f->game, SPI_RATE_CHANGE, .montage = 1, .play_rate = rate);
        }
        position += rate * step;
    }
    BOUNDARY(f->game, SPI_MONTAGE_INTERRUPTED, .montage = 1);
    send_pose(f, &t, tick * step, position, 0);
}

#define PERFORM(f, ...) perform((f), (take){__VA_ARGS__})

static size_t forecast_count(const fighter *f) {
    size_t count = 0;
    for (size_t i = 0; i < f->game->log.count; i++) {
        count += f->game->log.events[i].kind == SP_EVENT_FORECAST;
    }
    return count;
}

/* Of the last play, with its times counted from that play's start. */
static sp_forecast forecast(const fighter *f, size_t nth) {
    sp_forecast found = {0};
    ck_assert_uint_lt(nth, forecast_count(f));
    for (size_t i = 0; i < f->game->log.count; i++) {
        if (f->game->log.events[i].kind == SP_EVENT_FORECAST && nth-- == 0) {
            found = f->game->log.events[i].forecast;
        }
    }
    found.stroke_start -= f->start;
    found.peak_time -= f->start;
    found.stroke_end -= f->start;
    return found;
}

static void expect_one(const fighter *f, double peak) {
    ck_assert_uint_eq(forecast_count(f), 1);
    assert_near(forecast(f, 0).peak_time, peak, 0.008);
}

TEST(a_play_is_foretold_from_the_one_before_in_its_first_analysis) {
    fighter f = {game_with(arm_profile())};
    PERFORM(&f, .context = "jab");
    ck_assert_uint_eq(forecast_count(&f), 0);
    PERFORM(&f, .context = "another");
    ck_assert_uint_eq(forecast_count(&f), 0);
    PERFORM(&f, .context = "jab");
    expect_one(&f, 1.025);
    ck_assert_int_eq(f.game->log.events[0].kind, SP_EVENT_FORECAST);
    sp_forecast strike = forecast(&f, 0);
    assert_near(strike.stroke_start, game_response(f.game, SP_STAGE_ACCELERATE, 1)->time - f.start,
                0.003);
    assert_near(strike.stroke_end, game_response(f.game, SP_STAGE_BRAKE, 1)->time - f.start, 0.003);
    assert_near(strike.strength, 3.9, 0.1);
    ck_assert_str_eq(strike.context, "jab");
    ck_assert(strike.strike == 1 && strike.montage == 1 && !strike.withdrawn && strike.spread == 0);
    game_end(f.game);
}

TEST(an_action_with_no_context_is_not_learned) {
    fighter f = {game_with(arm_profile())};
    PERFORM(&f, .context = "");
    PERFORM(&f, .context = "");
    ck_assert_uint_eq(forecast_count(&f), 0);
    game_end(f.game);
}

TEST(what_is_learned_carries_over_to_other_characters_rates_tick_rates_and_starts) {
    fighter f = {game_with(arm_profile())};
    PERFORM(&f, .rate = 1.5f, .hertz = 30);
    f.game->character = 2;
    ck_assert_int_eq(game_try_open(f.game, (spi_open){"arm"}), SP_OK);
    PERFORM(&f, .rate = 0.5f, .position = 0.4f);
    expect_one(&f, 1.25);
    assert_near(forecast(&f, 0).strength, 1.9, 0.15);
    PERFORM(&f, .position = 1.1f);
    ck_assert_uint_eq(forecast_count(&f), 0);
    PERFORM(&f, .hertz = 144);
    expect_one(&f, 1.025);
    game_end(f.game);
}

TEST_EACH(blends_are_not_learned_though_they_are_faster, 3) {
    fighter f = {game_with(arm_profile())};
    for (int play = 0; play < 3; play++) {
        PERFORM(&f, .blend = 0.1f, .hertz = 30 << _i, .until = 2.01);
    }
    expect_one(&f, 1.025);
    game_end(f.game);
}

static double two_punches(double t) {
    return punch(t) + 0.9 * punch(t - 1.2);
}

TEST(two_hits_are_two_strikes_that_keep_their_numbers) {
    fighter f = {game_with(arm_profile())};
    PERFORM(&f, two_punches, .until = 3.5);
    PERFORM(&f, two_punches, .until = 3.5);
    ck_assert_uint_eq(forecast_count(&f), 2);
    PERFORM(&f, two_punches, .until = 3.5, .position = 1.5f);
    expect_one(&f, 0.725);
    ck_assert_uint_eq(forecast(&f, 0).strike, 2);
    game_end(f.game);
}

TEST(a_combo_is_learned_though_interrupted_and_a_feint_unlearns_nothing) {
    fighter f = {game_with(arm_profile())};
    PERFORM(&f, .until = 1.09);
    for (int play = 0; play < 5; play++) {
        PERFORM(&f, .until = 0.95);
        ck_assert_uint_eq(forecast_count(&f), 2);
        ck_assert(!forecast(&f, 0).withdrawn && forecast(&f, 1).withdrawn);
        assert_near(forecast(&f, 1).peak_time, 1.025, 0.008);
        assert_near(forecast(&f, 0).stroke_end, 1.1, 0.04);
    }
    game_end(f.game);
}

TEST(a_new_section_withdraws_the_old_ones_strikes_and_has_its_own) {
    fighter f = {game_with(arm_profile())};
    PERFORM(&f, .context = "first");
    PERFORM(&f, reach, "second");
    f.start += 10;
    event_log_clear(&f.game->log);
    BOUNDARY(f.game, SPI_MONTAGE_START, "first", 1);
    game_pose(f.game, f.start, 0);
    BOUNDARY(f.game, SPI_MONTAGE_START, "second", 1);
    game_pose(f.game, f.start + 0.1, 0);
    game_run(f.game, (spi_command){SPI_COMMAND_CLOSE});
    ck_assert_uint_eq(forecast_count(&f), 4);
    ck_assert(forecast(&f, 1).withdrawn && forecast(&f, 3).withdrawn);
    ck_assert_str_eq(forecast(&f, 1).context, "first");
    assert_near(forecast(&f, 2).peak_time, 0.8, 0.008);
    game_end(f.game);
}

TEST(a_pause_withdraws_and_a_new_rate_foretells_again) {
    fighter f = {game_with(arm_profile())};
    PERFORM(&f, .rate = 1);
    PERFORM(&f, .slowed = {0.499, 30, 0});
    ck_assert_uint_eq(forecast_count(&f), 3);
    ck_assert(forecast(&f, 1).withdrawn && !forecast(&f, 2).withdrawn);
    assert_near(forecast(&f, 2).peak_time, 1.525, 0.008);
    PERFORM(&f, .slowed = {0.499, 9999, 0.5f});
    assert_near(forecast(&f, 1).peak_time, 1.55, 0.008);
    game_end(f.game);
}

TEST_EACH(a_play_with_a_hit_stop_at_its_strike_teaches_the_true_time, 6) {
    fighter f = {game_with(arm_profile())};
    PERFORM(&f, .slowed = {0.99 + 0.02 * (_i % 3), 12, _i < 3 ? 0 : 0.1f});
    PERFORM(&f, .rate = 1);
    ck_assert_uint_eq(forecast_count(&f), 1);
    assert_near(forecast(&f, 0).peak_time, 1.025, 1.0 / 60);
    game_end(f.game);
}

TEST(an_upper_body_montage_foretells_only_its_regions) {
    static const sp_point bone = {"hand_r"};
    static const sp_region regions[] = {{.name = "leg", .points = &bone, .point_count = 1},
                                        {.name = "arm", .points = &bone, .point_count = 1}};
    static const char *const arm[] = {"arm"};
    fighter f = {game_with((sp_profile){.name = "p", .regions = regions, .region_count = 2})};
    PERFORM(&f, .region = arm);
    PERFORM(&f, .region = NULL);
    expect_one(&f, 1.025);
    ck_assert_str_eq(forecast(&f, 0).region, "arm");
    PERFORM(&f, .region = arm);
    expect_one(&f, 1.025);
    game_end(f.game);
}

TEST(one_odd_play_changes_nothing_and_two_are_a_new_animation) {
    fighter f = {game_with(arm_profile())};
    for (int play = 0; play < 6; play++) {
        PERFORM(&f, .late = play == 4 ? 0.6 : 0);
    }
    expect_one(&f, 1.025);
    for (int play = 0; play < 3; play++) {
        PERFORM(&f, .late = 0.6);
    }
    expect_one(&f, 1.625);
    game_end(f.game);
}

TEST_EACH(a_play_teaches_nothing_of_what_follows_a_gap_in_its_poses, 2) {
    fighter f = {game_with(arm_profile())};
    PERFORM(&f, .rate = 1);
    BOUNDARY(f.game, SPI_MONTAGE_START, "jab", 1);
    for (int frame = 0; frame < (_i ? 65 : 61); frame++) {
        game_pose(f.game, 20 + frame / 60.0, punch(frame / 60.0));
    }
    game_play(f.game, still, 24, 25);
    BOUNDARY(f.game, SPI_MONTAGE_END, .montage = 1);
    f.start = 30;
    PERFORM(&f, .rate = 1);
    expect_one(&f, 1.025);
    assert_near(forecast(&f, 0).stroke_end, 1.084, 0.005);
    assert_near(forecast(&f, 0).spread, 0, 0.002);
    game_end(f.game);
}

TEST(a_strike_between_two_stretches_that_were_covered_is_believed_at_once) {
    fighter f = {game_with(arm_profile())};
    PERFORM(&f, .until = 0.93);
    PERFORM(&f, .position = 1.25f);
    PERFORM(&f, .rate = 1);
    PERFORM(&f, .rate = 1);
    expect_one(&f, 1.025);
    game_end(f.game);
}

TEST(a_region_that_was_taken_early_has_its_strike_believed_at_once) {
    static const sp_point bone = {"hand_r"};
    static const sp_region regions[] = {{.name = "arm", .points = &bone, .point_count = 1},
                                        {.name = "root"}};
    fighter f = {game_with((sp_profile){.name = "p", .regions = regions, .region_count = 2})};
    BOUNDARY(f.game, SPI_MONTAGE_START, "jab", 1);
    game_play(f.game, punch, 0, 0.93);
    BOUNDARY(f.game, SPI_MONTAGE_START, .montage = 2, .regions = (const char *[]){"arm"}, 1);
    game_play(f.game, punch, 0.93, 2.5);
    PERFORM(&f, .rate = 1);
    PERFORM(&f, .rate = 1);
    expect_one(&f, 1.025);
    game_end(f.game);
}

TEST(a_strike_that_a_profile_could_not_pin_is_not_foretold) {
    fighter f = {game_with(arm_profile())};
    for (int play = 0; play < 2; play++) {
        PERFORM(&f, .position = 9998.95f, .late = 9998.95, .until = 10001);
    }
    ck_assert_uint_eq(forecast_count(&f), 0);
    game_end(f.game);
}

TEST(a_strike_that_was_moved_a_little_is_followed) {
    fighter f = {game_with(arm_profile())};
    for (int play = 0; play < 9; play++) {
        PERFORM(&f, .late = play < 6 ? 0 : 0.05);
    }
    expect_one(&f, 1.075);
    game_end(f.game);
}

static const double scatters[] = {0.005, 0.03, 0.1, 0.25};

TEST_EACH(the_spread_is_of_the_size_of_the_real_errors, SPI_COUNT(scatters)) {
    test_random random = {3};
    fighter f = {game_with(arm_profile())};
    double errors = 0;
    double spreads = 0;
    for (int play = 0; play < 30; play++) {
        double late = scatters[_i] * random_between(&random, -1.7, 1.7);
        PERFORM(&f, .late = late);
        if (play >= 5) {
            errors += pow(forecast(&f, 0).peak_time - 1.025 - late, 2);
            spreads += pow(forecast(&f, 0).spread, 2);
        }
    }
    assert_near(log2(sqrt(spreads / errors)), 0, 1);
    game_end(f.game);
}

TEST(a_pinned_strike_holds_from_the_first_play_and_is_never_learned_anew) {
    const sp_strike strikes[] = {{.region = "ARM", 1.9f, 2, 2.1f, 1},
                                 {.region = "arm", 1.3f, 1.4f, 1.5f, 9}};
    const sp_pinned_action actions[] = {{.context = "zed"},
                                        {.context = "jab", .strikes = strikes, .strike_count = 2},
                                        {.context = "abe"}};
    sp_profile profile = arm_profile();
    profile.actions = actions;
    profile.action_count = 3;
    fighter f = {game_with(profile)};
    for (int play = 0; play < 3; play++) {
        PERFORM(&f, .rate = 2);
        ck_assert_uint_eq(forecast_count(&f), 2);
        assert_near(forecast(&f, 0).peak_time, 0.7, 1e-6);
        ck_assert(forecast(&f, 1).strike == 2 && forecast(&f, 1).strength == 2);
    }
    game_end(f.game);
}

static fighter fighter_with(spi_world_options options) {
    fighter f = {game_with_options(options)};
    sp_profile profile = arm_profile();
    ck_assert_int_eq(spi_world_define_profile(f.game->world, &profile, &f.game->error), SP_OK);
    ck_assert_int_eq(game_try_open(f.game, (spi_open){"arm"}), SP_OK);
    return f;
}

TEST(past_the_limit_the_action_played_least_recently_is_forgotten) {
    fighter f = fighter_with((spi_world_options){.max_learned_actions = 2});
    const char *const order[] = {"a", "b", "a", "c", "a", "b"};
    const size_t foretold[] = {0, 0, 1, 0, 1, 0};
    for (size_t i = 0; i < SPI_COUNT(order); i++) {
        PERFORM(&f, .context = order[i]);
        ck_assert_uint_eq(forecast_count(&f), foretold[i]);
    }
    game_end(f.game);
}

TEST(a_profile_that_is_changed_learns_afresh) {
    fighter f = fighter_with((spi_world_options){0});
    PERFORM(&f, .rate = 1);
    size_t cursor = 0;
    ck_assert_uint_eq(spi_world_next_action(f.game->world, &cursor)->plays, 1);
    sp_profile profile = arm_profile();
    profile.height++;
    ck_assert_int_eq(spi_world_define_profile(f.game->world, &profile, &f.game->error), SP_OK);
    ck_assert_int_eq(game_try_open(f.game, (spi_open){"arm"}), SP_OK);
    cursor = 0;
    ck_assert_ptr_null(spi_world_next_action(f.game->world, &cursor));
    PERFORM(&f, .rate = 1);
    ck_assert_uint_eq(forecast_count(&f), 0);
    game_end(f.game);
}

TEST(a_known_action_allocates_nothing_and_any_allocation_of_learning_can_fail) {
    test_heap heap = {0};
    size_t nth = 0;
    do {
        heap = (test_heap){0};
        spi_allocator allocator = heap_allocator(&heap);
        fighter f = fighter_with((spi_world_options){.allocator = &allocator});
        BOUNDARY(f.game, SPI_MONTAGE_START, "jab", 1); /* so that queuing needs no more memory */
        heap.fail_at = heap.allocations + ++nth;
        for (int play = 0; play < 4; play++) {
            PERFORM(&f, .hertz = 30);
        }
        size_t allocations = heap.allocations;
        PERFORM(&f, .hertz = 30);
        expect_one(&f, 1.025);
        ck_assert_uint_eq(heap.allocations, allocations);
        game_end(f.game);
        ck_assert_uint_eq(heap.live, 0);
    } while (heap_failed(&heap));
}
