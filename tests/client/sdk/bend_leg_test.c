#include <float.h>
#include <math.h>

#include "base/memory.h"
#include "core/model/vector.h"
#include "sixphase.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

enum {
    SEEDS = 4,
    TRIES = 500
};

static const float CLOSE = 2e-5f; /* for legs about 1 long */

static spi_vec between(const float *from, const float *to) {
    return spi_sub(spi_vec_of(to), spi_vec_of(from));
}

static float distance(const float *from, const float *to) {
    return spi_length(between(from, to));
}

static void put(float *xyz, spi_vec v) {
    for (int i = 0; i < 3; i++) {
        xyz[i] = SPI_LANE(v, i);
    }
}

static spi_quat quat(const float *xyzw) {
    return spi_lanes_load(xyzw);
}

static spi_vec random_vector(test_random *random, double shortest, double longest) {
    spi_vec v = spi_zero();
    for (int i = 0; i < 3; i++) {
        SPI_LANE(v, i) = (float)random_normal(random);
    }
    return spi_scale(spi_normalize(v), (float)random_between(random, shortest, longest));
}

static sp_leg random_leg(test_random *random) {
    sp_leg leg = SP_DEFAULT(sp_leg);
    put(leg.hip, random_vector(random, 0, 2));
    put(leg.knee, spi_add(spi_vec_of(leg.hip), random_vector(random, 0.3, 0.6)));
    put(leg.ankle, spi_add(spi_vec_of(leg.knee), random_vector(random, 0.3, 0.6)));
    put(leg.target, spi_add(spi_vec_of(leg.hip), random_vector(random, 0, 1.5)));
    put(leg.knee_hint, random_vector(random, 0, 2));
    return leg;
}

static void assert_turned(const float *turn, spi_vec bone, spi_vec wanted) {
    assert_near(spi_dot(quat(turn), quat(turn)) + turn[3] * turn[3], 1, CLOSE);
    ck_assert_float_le(spi_distance(spi_rotate(quat(turn), bone), wanted), CLOSE);
}

/* Also checks what holds of every answer: the turns take the bones, unstretched, to their places.
 */
static sp_bent_leg bend(const sp_leg *leg) {
    sp_bent_leg bent = SP_DEFAULT(sp_bent_leg);
    ck_assert_int_eq(sp_bend_leg(leg, &bent), SP_OK);
    assert_turned(bent.thigh_turn, between(leg->hip, leg->knee), between(leg->hip, bent.knee));
    assert_turned(bent.shin_turn, between(leg->knee, leg->ankle), between(bent.knee, bent.ankle));
    return bent;
}

TEST_EACH(the_ankle_comes_as_near_to_the_target_as_the_leg_allows, SEEDS) {
    test_random random = {(uint64_t)_i};
    for (int i = 0; i < TRIES; i++) {
        sp_leg leg = random_leg(&random);
        float upper = distance(leg.hip, leg.knee);
        float lower = distance(leg.knee, leg.ankle);
        float full = upper + lower;
        float wanted = distance(leg.hip, leg.target);
        float shortfall = fmaxf(fmaxf(wanted - full, fabsf(upper - lower) - wanted), 0);
        float easing = wanted > 0.99f * full ? 0.003f * full : 0;
        sp_bent_leg bent = bend(&leg);
        ck_assert_float_le(distance(bent.ankle, leg.target), shortfall + easing + CLOSE);
    }
}

TEST_EACH(the_knee_stays_a_hinge_and_bends_the_same_way, SEEDS) {
    test_random random = {(uint64_t)_i};
    for (int i = 0; i < TRIES; i++) {
        sp_leg leg = random_leg(&random);
        sp_bent_leg bent = bend(&leg);
        spi_vec hinge = spi_cross(between(leg.hip, leg.knee), between(leg.knee, leg.ankle));
        if (spi_length(hinge) > 0.02f) {
            spi_vec turned = spi_rotate(quat(bent.thigh_turn), hinge);
            spi_vec now = spi_cross(between(leg.hip, bent.knee), between(bent.knee, bent.ankle));
            ck_assert_float_le(spi_distance(spi_rotate(quat(bent.shin_turn), hinge), turned),
                               CLOSE);
            ck_assert_float_ge(spi_dot(turned, now), -1e-6f);
        }
    }
}

TEST_EACH(a_target_at_the_ankle_changes_nothing_and_one_beside_it_little, SEEDS) {
    static const float identity[] = {0, 0, 0, 1};
    test_random random = {(uint64_t)_i};
    for (int i = 0; i < TRIES; i++) {
        sp_leg leg = random_leg(&random);
        put(leg.target, spi_vec_of(leg.ankle));
        sp_bent_leg bent = bend(&leg);
        ck_assert_mem_eq(bent.knee, leg.knee, sizeof leg.knee);
        ck_assert_mem_eq(bent.ankle, leg.ankle, sizeof leg.ankle);
        ck_assert_mem_eq(bent.thigh_turn, identity, sizeof identity);
        ck_assert_mem_eq(bent.shin_turn, identity, sizeof identity);
        put(leg.target, spi_add(spi_vec_of(leg.ankle), random_vector(&random, 1e-6, 1e-5)));
        bent = bend(&leg);
        ck_assert_float_le(distance(bent.knee, leg.knee), 0.003f);
    }
}

TEST_EACH(the_knee_does_not_snap_as_the_target_passes_out_of_reach, SEEDS) {
    const float step = 2e-4f;
    test_random random = {(uint64_t)_i};
    spi_vec way = spi_normalize(spi_add(spi_xyz(0, 0, -1), random_vector(&random, 0, 0.5)));
    sp_leg leg = {sizeof leg, .knee = {0.3f, 0, -0.4f}, .ankle = {0, 0, -0.8f}};
    sp_bent_leg last = {0};
    for (int i = 0; i < 1000; i++) {
        put(leg.target, spi_scale(way, 0.9f + step * (float)i));
        sp_bent_leg bent = bend(&leg);
        ck_assert(i == 0 || distance(bent.knee, last.knee) < 5 * step);
        last = bent;
    }
    assert_near(distance(leg.hip, last.ankle), 1, 1e-4);
}

TEST(a_straight_leg_bends_toward_the_hint_and_a_bent_one_ignores_it) {
    sp_leg leg = {sizeof leg, .knee = {0, 0, -0.5f}, .ankle = {0, 0, -1}, .target = {0, 0, -0.8f},
                  .knee_hint = {7, 0, 3}};
    for (int i = -10; i <= 10; i++) { /* the noise of a straight pose */
        leg.knee[0] = leg.knee[1] = 1e-6f * (float)i;
        assert_near(bend(&leg).knee[0], 0.3, 1e-3);
    }
    leg.knee[0] = -0.02f;
    assert_near(bend(&leg).knee[0], -0.3, 1e-3);
}

TEST(the_hint_gives_way_to_the_pose_gradually) {
    sp_leg leg = {sizeof leg, .knee = {0, 0, -0.5f}, .ankle = {0, 0, -1}, .target = {0, 0, -0.8f},
                  .knee_hint = {1, 0, 0}};
    sp_bent_leg last = bend(&leg);
    for (int i = 1; i < 1000; i++) {
        leg.knee[1] = 1e-5f * (float)i;
        sp_bent_leg bent = bend(&leg);
        ck_assert_float_le(distance(bent.knee, last.knee), 0.002f);
        last = bent;
    }
    assert_near(last.knee[1], 0.3, 1e-3);
}

/* Joints in one place or one line, and targets at the hip or straight behind it. */
TEST_EACH(every_leg_on_a_small_grid_has_an_answer, SEEDS) {
    test_random random = {(uint64_t)_i};
    for (int i = 0; i < 4 * TRIES; i++) {
        sp_leg leg = SP_DEFAULT(sp_leg);
        float *points[] = {leg.hip, leg.knee, leg.ankle, leg.target, leg.knee_hint};
        for (size_t point = 0; point < SPI_COUNT(points); point++) {
            for (int axis = 0; axis <= i % 3; axis++) {
                points[point][axis] = (float)random_below(&random, 3) - 1;
            }
        }
        sp_bent_leg bent = bend(&leg);
        ck_assert_float_le(distance(bent.ankle, leg.target),
                           distance(leg.ankle, leg.target) + CLOSE);
    }
}

TEST(the_largest_and_smallest_legs_stay_finite) {
    const float sizes[] = {FLT_MAX, FLT_MIN, FLT_TRUE_MIN};
    for (size_t i = 0; i < SPI_COUNT(sizes); i++) {
        float s = sizes[i];
        sp_leg leg = {sizeof leg, {s, s, s}, {-s, 0, s}, {s, -s, -s}, {s, s, -s}, {s, 0, 0}};
        sp_bent_leg bent = SP_DEFAULT(sp_bent_leg);
        ck_assert_int_eq(sp_bend_leg(&leg, &bent), SP_OK);
        for (int axis = 0; axis < 3; axis++) {
            ck_assert(isfinite(bent.knee[axis]) && isfinite(bent.ankle[axis]));
            ck_assert(fabsf(bent.thigh_turn[axis]) <= 1 && fabsf(bent.shin_turn[axis]) <= 1);
        }
    }
}

TEST(bad_input_is_refused_and_changes_nothing) {
    sp_bent_leg bent = {sizeof bent, .knee = {7}};
    for (int i = 0; i < 15; i++) {
        sp_leg leg = SP_DEFAULT(sp_leg);
        float *points[] = {leg.hip, leg.knee, leg.ankle, leg.target, leg.knee_hint};
        points[i / 3][i % 3] = i % 2 ? NAN : INFINITY;
        ck_assert_int_eq(sp_bend_leg(&leg, &bent), SP_NOT_FINITE);
    }
    ck_assert_int_eq(sp_bend_leg(NULL, &bent), SP_BAD_COMMAND);
    ck_assert_int_eq(sp_bend_leg(&(sp_leg){0}, &bent), SP_BAD_COMMAND);
    ck_assert_int_eq(sp_bend_leg(&SP_DEFAULT(sp_leg), NULL), SP_BAD_COMMAND);
    ck_assert_int_eq(sp_bend_leg(&SP_DEFAULT(sp_leg), &(sp_bent_leg){0}), SP_BAD_COMMAND);
    ck_assert_float_eq(bent.knee[0], 7);
}

TEST(only_what_the_sizes_cover_is_read_and_written) {
    sp_leg leg = {offsetof(sp_leg, knee_hint), .knee = {0, 0, -1}, .knee_hint = {NAN}};
    sp_bent_leg bent = {offsetof(sp_bent_leg, thigh_turn), .thigh_turn = {7}};
    ck_assert_int_eq(sp_bend_leg(&leg, &bent), SP_OK);
    ck_assert_uint_eq(bent.size, offsetof(sp_bent_leg, thigh_turn));
    ck_assert_float_eq(bent.knee[2], -1);
    ck_assert_float_eq(bent.thigh_turn[0], 7);
}
