/* Random games against what must hold of any. */
#include <float.h>
#include <math.h>

#include "tests/core/invariants.h"
#include "tests/core/walker.h"
#include "tests/core/world_driver.h"
#include "tests/support/random.h"

static const sp_point hand = {"hand_r"};
static const sp_point tip = {"hand_r", {64, 0, 0}};
static const sp_region regions[] = {{.name = "arm", .points = &hand, .point_count = 1},
                                    {.name = "root"},
                                    {.name = "tip",
                                     .points = &tip,
                                     .point_count = 1,
                                     .sensitivity = 2,
                                     .flags = SP_REGION_WORLD_SPACE}};
static const char *const region_names[] = {"arm", "root", "tip"};

static const sp_hit hits[] = {
    {0, 1, "arm", 0.1f, 0.4f}, {0, 1, "tip", 0, 0.25f}, {0, 1, "root", 0.3f, 2}};
static const sp_pinned_action pinned = {.context = "tip", hits, SPI_COUNT(hits)};

/* How one random game is played. The seed alone decides its motion and boundaries. */
typedef struct variation {
    uint64_t seed;
    bool wild;          /* numbers of any finite size, and resets */
    float units;        /* in a centimetre */
    double scale;       /* of the component */
    uint32_t tick_size; /* in frames */
} variation;

static double wild_number(test_random *random) {
    static const double numbers[] = {0, FLT_MAX, -FLT_MAX, FLT_MIN, 1e-44, 1e19, -1e7, 1e-20};
    return numbers[random_below(random, SPI_COUNT(numbers))];
}

static void send_boundary(test_game *game, test_random *random, bool wild) {
    static const float rates[] = {0, 0, 0.5f, 2, 0.1f};
    spi_boundary_spec boundary = {.kind = 1 + random_below(random, SPI_RATE_CHANGE)};
    boundary.context = region_names[random_below(random, 3)];
    boundary.montage = random_below(random, 3);
    boundary.play_rate = rates[random_below(random, SPI_COUNT(rates))];
    boundary.regions = &region_names[random_below(random, 2)];
    boundary.region_count = random_below(random, 3);
    boundary.blend_in = (float)random_between(random, 0, 0.2);
    boundary.loop_length = random_below(random, 4) ? 0 : (float)random_between(random, 0.05, 0.6);
    if (wild && random_below(random, 8) == 0) {
        boundary.play_rate = fabsf((float)wild_number(random));
        boundary.position = fabsf((float)wild_number(random));
    }
    game_boundary(game, boundary);
}

static void send_pose(test_game *game, test_random *random, const variation *v, double time,
                      const double *place) {
    float position[3];
    double component[] = {
        0, 0, 0, 0, 0, sin(place[3] / 200), cos(place[3] / 200), v->scale, v->scale, v->scale};
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = (float)place[axis] * v->units;
        component[axis] = place[3 + axis] * v->units * v->scale;
    }
    if (v->wild && random_below(random, 20) == 0) {
        position[random_below(random, 3)] = (float)wild_number(random);
    }
    if (v->wild && random_below(random, 10) == 0) {
        double number = wild_number(random);
        component[random_below(random, SPI_COMPONENT_COUNT)] = number * fabs(wild_number(random));
    }
    game_snapshot(game, (spi_snapshot){time, .positions = position, 3, .component = component, 10});
}

static test_game *play(variation v) {
    test_random random = {v.seed};
    sp_point scaled_tip = {"hand_r", {64 * v.units, 0, 0}};
    sp_region scaled[] = {regions[0], regions[1], regions[2]};
    scaled[2].points = &scaled_tip;
    test_game *game =
        game_with((sp_profile){.name = "p",
                               .height = (float)HEIGHT * v.units,
                               .regions = scaled,
                               .region_count = 3,
                               .actions = &pinned,
                               .action_count = 1,
                               .flags = v.seed % 4 == 3 ? SP_PROFILE_ONLY_DURING_ACTION : 0});
    game->holds_ticks = true;
    double time = 0;
    double place[6] = {0}; /* of the hand, then of the component */
    double velocity[6] = {0};
    double vigour = 0;
    for (uint32_t frame = 1; frame <= 1500; frame++) {
        double step = random_below(&random, 50) ? random_between(&random, 0.004, 0.04)
                                                : random_between(&random, 0, 0.5);
        time += step;
        if (random_below(&random, 30) == 0) {
            vigour = random_below(&random, 2) * random_between(&random, 0, 150);
        }
        bool refreshed = frame / 100 % 3 > 0 || frame % 3 == 0;
        for (int i = refreshed ? 0 : 3; i < 6; i++) {
            velocity[i] = 0.8 * velocity[i] + vigour * random_normal(&random);
            place[i] += velocity[i] * step;
        }
        if (random_below(&random, 25) == 0) {
            send_boundary(game, &random, v.wild);
        }
        if (v.wild && random_below(&random, 500) == 0) {
            game_run(game, (spi_command){SPI_COMMAND_RESET});
            time = random_between(&random, -1e9, 1e9);
        }
        send_pose(game, &random, &v, time, place);
        if (frame % v.tick_size == 0) {
            spi_world_end_tick(game->world);
        }
    }
    game_run(game, (spi_command){SPI_COMMAND_CLOSE});
    ck_assert_uint_gt(game->log.count, 50);
    return game;
}

static size_t region_of(const sp_event *event) {
    const char *name =
        event->kind == SP_EVENT_RESPONSE ? event->response.region : event->cycle_end.region;
    name = event->kind == SP_EVENT_FORECAST ? event->forecast.region : name;
    name = event->kind == SP_EVENT_HIT_WINDOW ? event->hit_window.region : name;
    size_t index = 0;
    while (index + 1 < SPI_COUNT(region_names) && strcmp(region_names[index], name) != 0) {
        index++;
    }
    return index;
}

TEST_EACH(any_finite_motion_obeys_the_grammar_and_each_cycle_and_hit_ends_once, 60) {
    test_game *game = play((variation){(uint64_t)_i, _i % 3 > 0, 1, 1, 1});
    region_history histories[3] = {0};
    hit_history open_hits[3] = {0};
    for (size_t i = 0; i < game->log.count; i++) {
        const sp_event *event = &game->log.events[i];
        const char *broken =
            event->kind == SP_EVENT_HIT_WINDOW
                ? broken_hit_invariant(&open_hits[region_of(event)], &event->hit_window)
                : broken_invariant(&histories[region_of(event)], event);
        if (broken) {
            ck_abort_msg("event %zu breaks this: %s", i, broken);
        }
    }
    for (size_t region = 0; region < 3; region++) {
        ck_assert_int_eq(histories[region].stage, SPI_STAGE_REST);
        ck_assert_uint_eq(open_hits[region].open, 0);
    }
    game_end(game);
}

static bool same_stage(const sp_event *a, const sp_event *b) {
    if (a->kind != b->kind || region_of(a) != region_of(b)) {
        return false;
    }
    if (a->kind == SP_EVENT_FORECAST) {
        return a->forecast.peak_time == b->forecast.peak_time;
    }
    if (a->kind == SP_EVENT_HIT_WINDOW) {
        return a->hit_window.time == b->hit_window.time && a->hit_window.hit == b->hit_window.hit;
    }
    if (a->kind == SP_EVENT_CYCLE_END) {
        return a->cycle_end.reason == b->cycle_end.reason &&
               a->cycle_end.time == b->cycle_end.time &&
               a->cycle_end.main_stroke == b->cycle_end.main_stroke;
    }
    return a->response.stage == b->response.stage && a->response.time == b->response.time &&
           a->response.detected_at == b->response.detected_at &&
           a->response.strength == b->response.strength;
}

/* Powers of two change no rounding, so the stages must be the same to the last bit. */
static const variation variations[] = {
    {.units = 1, .scale = 1, .tick_size = 7},          {.units = 1, .scale = 1, .tick_size = 10000},
    {.units = 1.0f / 128, .scale = 1, .tick_size = 1}, {.units = 1, .scale = 16, .tick_size = 1},
    {.units = 8, .scale = 0.25, .tick_size = 3},
};

TEST_EACH(batching_units_and_scale_change_no_stage, 4 * SPI_COUNT(variations)) {
    variation varied = variations[(size_t)_i % SPI_COUNT(variations)];
    varied.seed = (uint64_t)_i;
    test_game *plain = play((variation){varied.seed, false, 1, 1, 1});
    test_game *other = play(varied);
    ck_assert_uint_eq(other->log.count, plain->log.count);
    for (size_t i = 0; i < plain->log.count; i++) {
        if (!same_stage(&plain->log.events[i], &other->log.events[i])) {
            ck_abort_msg("event %zu differs", i);
        }
    }
    game_end(plain);
    game_end(other);
}

/* Changes one thing about a walker, as an engine or a bug might. Returns whether it was reset. */
static bool disturb(test_walker *walker, test_random *random) {
    double wild = wild_number(random);
    bool tame = random_below(random, 4) > 0;
    switch (random_below(random, 9)) {
    case 0:
        walker->gait = (test_gait){random_between(random, 0, 600), random_between(random, 0.3, 1.5),
                                   random_between(random, 0.1, 0.8), tame};
        return false;
    case 1:
        walker->rate = tame ? random_between(random, 0, 3) : fabs(wild);
        return false;
    case 2:
        walker->scale = tame ? random_between(random, 0.1, 10) : wild;
        return false;
    case 3:
        walker->speed = tame ? random_between(random, 0, 600) : fabs(wild);
        return false;
    case 4:
        walker->raised = tame ? random_between(random, -5, 5) : wild;
        return false;
    case 5:
        walker->hertz = random_between(random, 3, 200);
        walker->refresh = 1 + random_below(random, 4);
        return false;
    case 6:
        walker->hides_rate = !tame;
        walker->footing = (sp_footing)random_below(random, SP_FOOTING_AIR + 1);
        walker->named_gait = random_between(random, 0, 4);
        walker->turning = random_between(random, -9, 9);
        walker->grade = tame ? random_between(random, -1, 1) : 0;
        walker->climbs = random_below(random, 2);
        return false;
    default:
        game_run(walker->game,
                 (spi_command){tame ? SPI_COMMAND_BOUNDARY : SPI_COMMAND_RESET,
                               .boundary = {1 + random_below(random, SPI_RATE_CHANGE)}});
        return !tame;
    }
}

TEST_EACH(any_gait_gives_finite_answers_and_footfalls_that_alternate, 30) {
    test_random random = {(uint64_t)_i};
    test_walker walker =
        walker_planting(1 + (uint32_t)_i % WALKER_MAX_LEGS, SP_AXIS_Z, _i % 4 == 0);
    foot_history histories[WALKER_MAX_LEGS] = {0};
    size_t footfalls = 0;
    for (int round = 0; round < 100; round++) {
        walker_play(&walker, random_between(&random, 0.2, 1));
        walker_ask(&walker);
        for (size_t i = 0; i < walker.game->log.count; i++) {
            const sp_event *event = &walker.game->log.events[i];
            const char *broken = NULL;
            if (event->kind == SP_EVENT_FOOTFALL) {
                footfalls++;
                broken = broken_footfall_invariant(&histories[walker_leg(&event->footfall)],
                                                   &event->footfall);
            } else if (event->kind == SP_EVENT_PLAY_RATE) {
                broken = broken_rate_invariant(&event->play_rate);
            } else if (event->kind == SP_EVENT_FOOT_OFFSET) {
                broken = broken_offset_invariant(&event->foot_offset, HEIGHT);
            }
            ck_assert_msg(!broken, "round %d breaks this: %s", round, broken);
        }
        event_log_clear(&walker.game->log);
        if (disturb(&walker, &random)) {
            memset(histories, 0, sizeof histories);
        }
    }
    ck_assert_uint_gt(footfalls, 5);
    game_end(walker.game);
}
