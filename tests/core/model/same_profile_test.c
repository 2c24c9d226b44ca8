#include "core/model/same_profile.h"

#include "tests/support/test.h"

/* A profile with one of everything. */
typedef struct parts {
    sp_profile profile;
    sp_region regions[2];
    sp_foot foot;
    sp_point hand;
    sp_point sole;
    sp_curve_key keys[3];
    sp_pinned_action actions[2];
    sp_strike strike;
    sp_hit hit;
} parts;

static void fill(parts *p) {
    *p = (parts){
        .profile = {.name = "p",
                    .regions = p->regions,
                    2,
                    &p->foot,
                    1,
                    .walk_stride = {&p->keys[0], 1},
                    {&p->keys[1], 1},
                    {&p->keys[2], 1},
                    p->actions,
                    2},
        .regions = {{.name = "arm", .points = &p->hand, 1}, {.name = "root"}},
        .foot = {.point_count = 1, &p->sole, "left", "thigh", "calf"},
        .hand = {"hand"},
        .sole = {"ball"},
        .keys = {{1, 1}, {1, 1}, {1, 1}},
        .actions = {{.strike_count = 1, &p->strike, "jab", &p->hit, 1}, {.context = "wave"}},
        .strike = {.region = "arm", 1, 2, 3, 4},
        .hit = {.strength = 4, "arm", 1, 2},
    };
}

static bool same(const sp_profile *a, const sp_profile *b) {
    spi_profile *made[2] = {NULL};
    spi_error error;
    ck_assert_msg(spi_profile_create(a, NULL, &made[0], &error) == SP_OK, "%s", error.message);
    ck_assert_msg(spi_profile_create(b, NULL, &made[1], &error) == SP_OK, "%s", error.message);
    bool answer = spi_same_profile(made[0], made[1]);
    spi_profile_release(made[0]);
    spi_profile_release(made[1]);
    return answer;
}

/* Asserts that an edit to `p` made another profile, and undoes it. */
static void assert_changed(parts *p, const char *what, size_t index) {
    parts first;
    fill(&first);
    ck_assert_msg(!same(&first.profile, &p->profile), "%s %zu made no difference", what, index);
    fill(p);
}

TEST(a_profile_is_the_same_however_it_is_written) {
    parts first;
    parts second;
    fill(&first);
    fill(&second);
    second.profile.flags = SP_PROFILE_ALS_CURVES;
    second.profile.up_axis = SP_AXIS_Z;
    second.regions[0].relative_to = "";
    second.hand.weight = 1;
    second.hit.region = "ARM";
    second.actions[1] = second.actions[0];
    second.actions[0] = first.actions[1];
    ck_assert(same(&first.profile, &second.profile));
}

TEST(any_other_amount_makes_another_profile) {
    parts p;
    fill(&p);
    float *const amounts[] = {&p.profile.meters_per_unit,
                              &p.profile.height,
                              &p.profile.forward[0],
                              &p.profile.walk_speed,
                              &p.profile.run_speed,
                              &p.profile.sprint_speed,
                              &p.profile.crouch_speed,
                              &p.profile.max_rate,
                              &p.profile.max_crouch_rate,
                              &p.profile.min_rate,
                              &p.regions[1].sensitivity,
                              &p.hand.weight,
                              &p.hand.offset[0],
                              &p.hand.offset[1],
                              &p.sole.offset[2],
                              &p.keys[0].time,
                              &p.keys[1].value,
                              &p.keys[2].arrive_tangent,
                              &p.keys[2].leave_tangent,
                              &p.actions[1].confidence,
                              &p.strike.start,
                              &p.strike.peak,
                              &p.strike.end,
                              &p.strike.strength,
                              &p.hit.open,
                              &p.hit.close,
                              &p.hit.strength};
    for (size_t i = 0; i < SPI_COUNT(amounts); i++) {
        *amounts[i] += 0.5f;
        assert_changed(&p, "amount", i);
    }
}

TEST(any_other_name_makes_another_profile) {
    parts p;
    fill(&p);
    const char **const names[] = {&p.profile.name,  &p.regions[0].relative_to,
                                  &p.hand.bone,     &p.sole.bone,
                                  &p.foot.name,     &p.foot.hip,
                                  &p.foot.knee,     &p.actions[0].context,
                                  &p.strike.region, &p.hit.region};
    for (size_t i = 0; i < SPI_COUNT(names); i++) {
        *names[i] = "root";
        assert_changed(&p, "name", i);
    }
    p.regions[1].name = "travel";
    assert_changed(&p, "region", 1);

    parts armed;
    fill(&armed);
    p.regions[1] = armed.regions[1] = (sp_region){.name = "tip", .points = &p.hand, 1};
    armed.regions[1].held_by = "arm";
    ck_assert(!same(&p.profile, &armed.profile));
}

TEST(any_other_choice_or_count_makes_another_profile) {
    parts p;
    fill(&p);
    uint32_t *const choices[] = {&p.profile.flags, &p.regions[0].flags, &p.actions[1].flags,
                                 &p.actions[0].strike_count, &p.actions[0].hit_count};
    for (size_t i = 0; i < SPI_COUNT(choices); i++) {
        *choices[i] ^= 1;
        assert_changed(&p, "choice", i);
    }
    size_t *const counts[] = {&p.profile.region_count, &p.profile.foot_count,
                              &p.profile.action_count};
    for (size_t i = 0; i < SPI_COUNT(counts); i++) {
        --*counts[i];
        assert_changed(&p, "count", i);
    }
    p.profile.stages = 1 << SP_STAGE_PEAK;
    assert_changed(&p, "stages", 0);
    p.profile.up_axis = SP_AXIS_Y;
    assert_changed(&p, "axis", 0);
    p.profile.rate_mode = SP_RATE_MODE_ALS;
    assert_changed(&p, "mode", 0);
    p.keys[0].interpolation = SP_INTERPOLATION_CONSTANT;
    assert_changed(&p, "interpolation", 0);
}
