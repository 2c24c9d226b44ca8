#include <math.h>

#include "core/hits/find_hits.h"
#include "tests/core/hits/fighter.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

enum {
    MOST_SAMPLES = 1024,
    ROOT = FIGHTER_PARTS, /* the region of the component's travel */
};

/* How a move is shown. Zero is as it is, at 60 Hz. */
typedef struct showing {
    const char *name;
    float hertz;
    float turned; /* radians */
    bool mirrored;
    bool faceless;     /* the profile has no forward */
    bool no_rotations; /* so the tip stays beside its hand */
    bool root_motion;  /* the travel is the component's */
    spi_region_set masked;
    float blend_in_end;
    const spi_allocator *allocator;
} showing;

static spi_profile *profile_for(const fighter_move *move, showing how) {
    static const char *const BONES[] = {"chest",  "head",   "hand_l", "hand_r",
                                        "foot_l", "foot_r", "tip"};
    sp_point points[FIGHTER_PARTS] = {0};
    sp_region regions[FIGHTER_PARTS + 1] = {[ROOT] = {.name = "root"}};
    for (int i = 0; i < FIGHTER_PARTS; i++) {
        points[i].bone = BONES[i];
        regions[i] = (sp_region){.name = BONES[i], .points = &points[i], .point_count = 1};
    }
    regions[FIGHTER_SWORD_TIP].held_by = "hand_r";
    sp_profile spec = {.name = move->name,
                       .up_axis = SP_AXIS_Y,
                       .meters_per_unit = 1,
                       .regions = regions,
                       .region_count = SPI_COUNT(regions)};
    if (!how.faceless) {
        spec.forward[0] = sinf(how.turned);
        spec.forward[2] = cosf(how.turned);
    }
    spi_profile *profile = NULL;
    ck_assert_int_eq(spi_profile_create(&spec, NULL, &profile, NULL), SP_OK);
    return profile;
}

static void pose(const fighter_move *move, showing how, float time, float (*points)[3]) {
    fighter_pose(move, time, points);
    if (!move->armed || how.no_rotations) {
        memcpy(points[FIGHTER_SWORD_TIP], points[FIGHTER_RIGHT_HAND], sizeof *points);
        points[FIGHTER_SWORD_TIP][1] += 0.8f;
    }
    float travel = how.root_motion ? move->speed * time : 0;
    memset(points[ROOT], 0, sizeof *points);
    for (int i = 0; i <= ROOT; i++) {
        float x = how.mirrored ? -points[i][0] : points[i][0];
        float z = points[i][2] + (i == ROOT ? travel : -travel);
        points[i][0] = x * cosf(how.turned) + z * sinf(how.turned);
        points[i][2] = z * cosf(how.turned) - x * sinf(how.turned);
    }
}

static bool try_to_judge(const fighter_move *move, showing how, spi_verdict *verdict) {
    static float times[MOST_SAMPLES];
    static float points[MOST_SAMPLES * (ROOT + 1)][3];
    float hertz = how.hertz > 0 ? how.hertz : 60;
    size_t count = (size_t)(move->seconds * hertz) + 1;
    for (size_t i = 0; i < count; i++) {
        times[i] = (float)i / hertz;
        pose(move, how, times[i], points + i * (ROOT + 1));
    }
    spi_profile *profile = profile_for(move, how);
    spi_trace trace = {profile, how.name ? how.name : move->name, ~how.masked,      count,
                       times,   (const float(*)[3])points,        how.blend_in_end, move->seconds};
    bool judged = spi_find_hits(&trace, how.allocator, verdict);
    spi_profile_release(profile);
    return judged;
}

static spi_verdict judge(const fighter_move *move, showing how) {
    spi_verdict verdict;
    ck_assert(try_to_judge(move, how, &verdict));
    return verdict;
}

static bool has_hit(const spi_verdict *verdict, fighter_blow blow, float longest) {
    for (const spi_hit *hit = verdict->hits; hit < verdict->hits + verdict->count; hit++) {
        if (hit->region == blow.part && hit->open < blow.peak && blow.peak + 0.05f < hit->close) {
            return hit->close - hit->open < longest;
        }
    }
    return false;
}

static void check(const fighter_move *move, showing how) {
    spi_verdict verdict = judge(move, how);
    ck_assert_msg(verdict.count == fighter_blow_count(move), "%s has %u hits", move->name,
                  verdict.count);
    for (size_t i = 0; i < verdict.count; i++) {
        const spi_hit *hit = &verdict.hits[i];
        ck_assert_msg(has_hit(&verdict, move->blows[i], move->turns > 0 ? 0.8f : 0.4f),
                      "%s: region %d hits from %g to %g", move->name, hit->region, hit->open,
                      hit->close);
    }
}

TEST_EACH(each_move_has_its_hits_and_no_others, FIGHTER_MOVES) {
    check(&fighter_moves[_i], (showing){0});
}

TEST_EACH(a_move_with_a_meaningless_name_is_judged_by_its_motion, FIGHTER_MOVES) {
    const fighter_move *move = &fighter_moves[_i];
    check(move, (showing){move->needs_its_name ? move->name : "Take 001"});
}

TEST_EACH(a_profile_with_no_forward_does_as_well, FIGHTER_MOVES) {
    check(&fighter_moves[_i], (showing){.faceless = true, .turned = (float)_i * (float)M_PI_2});
}

TEST_EACH(neither_the_frame_rate_nor_the_axes_matter, 3 * FIGHTER_MOVES) {
    test_random random = {(uint64_t)_i};
    showing how = {.hertz = (float)random_between(&random, 20, 144)};
    how.turned = (float)random_between(&random, 0, 2 * M_PI);
    how.mirrored = random_below(&random, 2);
    how.root_motion = random_below(&random, 2);
    check(&fighter_moves[_i % FIGHTER_MOVES], how);
}

TEST(a_game_that_sends_no_rotations_gets_the_hits_of_the_hand) {
    check(fighter_move_named("slash1"), (showing){.no_rotations = true});
}

TEST(a_blade_is_stronger_than_its_hand) {
    const fighter_move *slash = fighter_move_named("slash1");
    ck_assert_float_gt(judge(slash, (showing){0}).hits[0].strength,
                       1.5f * judge(slash, (showing){.no_rotations = true}).hits[0].strength);
}

TEST(a_name_overrules_a_motion_that_is_like_a_blow_but_leaves_a_doubt) {
    const fighter_move *punch = fighter_move_named("Punch_Cross");
    spi_verdict verdict = judge(punch, (showing){"Throw"});
    ck_assert_uint_eq(verdict.count, 0);
    ck_assert_float_lt(verdict.confidence,
                       judge(fighter_move_named("Run"), (showing){0}).confidence);
}

TEST(a_name_that_agrees_with_the_motion_makes_surer) {
    const fighter_move *punch = fighter_move_named("Punch_Cross");
    ck_assert_float_gt(judge(punch, (showing){0}).confidence,
                       judge(punch, (showing){"A"}).confidence);
}

TEST(an_attack_in_which_nothing_strikes_has_no_hit_and_is_in_doubt) {
    spi_verdict verdict = judge(fighter_move_named("Sword_Idle"), (showing){"Attack"});
    ck_assert(verdict.count == 0 && verdict.confidence <= 0.5f);
}

TEST(a_region_that_the_action_does_not_move_has_no_hit) {
    showing how = {.masked = 1 << FIGHTER_LEFT_HAND};
    spi_verdict verdict = judge(fighter_move_named("Combo"), how);
    ck_assert(verdict.count == 1 && verdict.hits[0].region == FIGHTER_RIGHT_HAND);
}

TEST(what_moves_during_a_blend_is_no_blow_beside_those_that_follow) {
    spi_verdict verdict = judge(fighter_move_named("Combo"), (showing){.blend_in_end = 0.5f});
    ck_assert(verdict.count == 2 && verdict.hits[0].open > 0.5f);
}

static void *no_memory(void *user, size_t size) {
    (void)user;
    (void)size;
    return NULL;
}

TEST(it_says_when_memory_runs_out) {
    spi_verdict verdict;
    showing how = {.allocator = &(spi_allocator){no_memory}};
    ck_assert(!try_to_judge(fighter_moves, how, &verdict));
}
