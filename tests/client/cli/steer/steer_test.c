#include "client/cli/steer/take.h"
#include "tests/client/calibration/creature.h"
#include "tests/support/test.h"

static spi_clip clips[8];
static spi_clip_set file = {clips};
static spi_moves moves;
static spi_error error;

/* A creature's stride takes a second, and its feet hold one speed while they are down. */
static void add_clip(const char *name, float speed) {
    clips[file.clip_count++] = creature_clip((creature){name, .legs = 2, .speed = speed});
}

static void add_usual_clips(void) {
    add_clip("Idle_Armed", 0);
    add_clip("Idle", 0);
    add_clip("Walk_Wounded", 0.5f);
    add_clip("Walk", 0.8f);
    add_clip("Run", 1.6f);
}

static bool find(spi_move_names names) {
    spi_moves_free(&moves);
    return spi_moves_find(&moves, &file, NULL, names, &error);
}

static void finish(void) {
    spi_moves_free(&moves);
    while (file.clip_count > 0) {
        spi_clip_free(&clips[--file.clip_count]);
    }
}

static double slide_of(spi_take_method method, double scale, uint64_t seed) {
    spi_steered_take take = {&moves, method, scale, 60, seed};
    ck_assert_msg(spi_take_play(&take, &error), "%s", error.message);
    spi_take_free(&take);
    return spi_take_slide(&take);
}

TEST(the_plainest_names_are_taken_unless_others_are_given) {
    add_usual_clips();
    ck_assert_msg(find((spi_move_names){0}), "%s", error.message);
    ck_assert_str_eq(moves.idle->name, "Idle");
    ck_assert_str_eq(moves.walk.clip->name, "Walk");
    ck_assert_str_eq(moves.run.clip->name, "Run");
    assert_near(moves.walk.speed, 0.8, 0.02);
    assert_near(moves.run.speed, 1.6, 0.04);

    ck_assert(find((spi_move_names){"idle_armed", "Walk_Wounded", "Walk"}));
    ck_assert_str_eq(moves.idle->name, "Idle_Armed");
    assert_near(moves.walk.speed, 0.5, 0.02);
    assert_near(moves.run.speed, 0.8, 0.02);
    finish();
}

TEST(a_move_that_is_missing_or_unfit_is_named) {
    add_clip("Stand", 0);
    add_clip("Amble", 0.8f);
    add_clip("Retreat", -0.8f);
    ck_assert(!find((spi_move_names){0}));
    assert_contains(error.message, "give --walk NAME");
    ck_assert(!find((spi_move_names){.walk = "Stand"}));
    assert_contains(error.message, "\"Stand\" has no steady strides");
    ck_assert(!find((spi_move_names){.walk = "Amble"}));
    assert_contains(error.message, "give --idle NAME");
    ck_assert(!find((spi_move_names){"Stand", "Amble", "Retreat"}));
    assert_contains(error.message, "\"Retreat\" goes another way");
    ck_assert(find((spi_move_names){"Stand", "Amble"}));
    ck_assert_ptr_null(moves.run.clip);
    finish();
}

TEST(a_run_that_begins_on_the_other_foot_is_blended_in_step) {
    add_usual_clips();
    spi_clip *run = &clips[file.clip_count - 1];
    spi_clip original = creature_clip((creature){"Run", .legs = 2, .speed = 1.6f});
    size_t period = run->frame_count - 1;
    for (size_t frame = 0; frame <= period; frame++) {
        memcpy(spi_clip_frame(run, frame), spi_clip_frame(&original, (frame + period / 2) % period),
               run->skeleton.bone_count * sizeof(spi_bone_transform));
    }
    spi_clip_free(&original);
    ck_assert(find((spi_move_names){0}));
    ck_assert(spi_move_is_down(&moves.walk, 0, 0) && spi_move_is_down(&moves.run, 0, 0));
    ck_assert(!spi_move_is_down(&moves.walk, 0, 0.5) && !spi_move_is_down(&moves.run, 0, 0.5));
    finish();
}

TEST(the_stick_starts_stops_turns_and_runs) {
    spi_stick stick = {7};
    spi_wish last = {0};
    int stops = 0;
    int runs = 0;
    int lefts = 0;
    int rights = 0;
    for (int tenth = 0; tenth < 10 * SPI_STICK_END; tenth++) {
        spi_wish wish = spi_stick_read(&stick, tenth / 10.0);
        stops += wish.effort == 0 && last.effort > 0;
        runs += wish.effort == 2 && last.effort < 2;
        lefts += wish.turn > 0 && last.turn <= 0;
        rights += wish.turn < 0 && last.turn >= 0;
        last = wish;
    }
    ck_assert(stops >= 4 && runs >= 4 && lefts >= 4 && rights >= 4);
}

TEST(a_wrong_rate_slides_by_its_error) {
    add_clip("Walk", 0.8f);
    ck_assert(find((spi_move_names){0}));
    double assumed = 1.5 / moves.profile->meters_per_unit;
    assert_near(slide_of(SPI_TAKE_FORMULA, 1, 1), 1 - 0.8 / assumed, 0.04);
    finish();
}

static const double SCALES[] = {0.5, 1, 3};

TEST_EACH(measuring_matches_tuning_and_planting_beats_both, SPI_COUNT(SCALES)) {
    add_usual_clips();
    ck_assert(find((spi_move_names){0}));
    double tuned = slide_of(SPI_TAKE_TUNED, SCALES[_i], 1);
    ck_assert_double_lt(2 * tuned, slide_of(SPI_TAKE_FORMULA, SCALES[_i], 1));
    ck_assert_double_lt(slide_of(SPI_TAKE_MEASURED, SCALES[_i], 1), 1.3 * tuned);
    ck_assert_double_lt(slide_of(SPI_TAKE_PLANTED, SCALES[_i], 1), tuned / 2);
    finish();
}

TEST(a_seed_gives_one_play) {
    add_usual_clips();
    ck_assert(find((spi_move_names){0}));
    double first = slide_of(SPI_TAKE_PLANTED, 1, 1);
    ck_assert_double_eq(slide_of(SPI_TAKE_PLANTED, 1, 1), first);
    ck_assert_double_ne(slide_of(SPI_TAKE_PLANTED, 1, 2), first);
    finish();
}
