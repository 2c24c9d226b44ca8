#include "tests/client/sdk/walker.h"

#include <math.h>

#include "tests/support/test.h"

sp_profile walker_profile(void) {
    static const sp_point points[] = {{"foot_l"}, {"foot_r"}};
    static const sp_foot feet[] = {
        {sizeof(sp_foot), 1, &points[0], "left"},
        {sizeof(sp_foot), 1, &points[1], "right"},
    };
    return *SP_WITH(sp_profile, .name = "walker", .feet = feet, .foot_count = 2,
                    .rate_mode = SP_RATE_MODE_MEASURED);
}

void walker_advance(test_walker *walker) {
    walker->frame++;
    walker->played += walker->rate / 60.0;
    walker->travelled += walker->speed / 60.0;
}

static void place_foot(const test_walker *walker, int foot, float position[3]) {
    double phase = fmod(walker->played + 0.5 * foot, 1);
    double swing = fmax(phase - WALKER_STANCE, 0) / (1 - WALKER_STANCE);
    double regained = 0.5 - 0.5 * cos(M_PI * swing);
    position[0] = (float)(WALKER_GROUND_SPEED * (WALKER_STANCE / 2 - phase + regained));
    position[1] = foot ? 10 : -10;
    position[2] = (float)(14 * sin(M_PI * swing));
}

static int32_t find_bone(void *user, const char *name) {
    (void)user;
    return strcmp(name, "foot_r") == 0;
}

static int32_t read_bone(void *user, int32_t index, sp_bone *bone) {
    place_foot(user, index, bone->position);
    return 1;
}

static double read_component(void *user, sp_component *component) {
    const test_walker *walker = user;
    component->position[0] = walker->travelled;
    return walker->frame / 60.0;
}

static float read_applied_rate(void *user) {
    return ((const test_walker *)user)->rate;
}

sp_pose_source walker_source(test_walker *walker) {
    return *SP_WITH(sp_pose_source, .user = walker, .find_bone = find_bone, .read_bone = read_bone,
                    .read_component = read_component, .read_applied_rate = read_applied_rate);
}

void walker_step(test_walker *walker, sp_client *client, uint64_t character) {
    walker_advance(walker);
    float positions[6];
    place_foot(walker, 0, positions);
    place_foot(walker, 1, positions + 3);
    sp_component component = {0};
    sp_snapshot pose = {sizeof pose, .applied_rate = walker->rate, .bone_count = 2,
                        .positions = positions, .component = &component};
    pose.time = read_component(walker, &component);
    ck_assert_int_eq(sp_submit_snapshot(client, character, &pose), SP_OK);
}

void walker_ask_rate(const test_walker *walker, sp_client *client, uint64_t character) {
    const sp_locomotion *walk = SP_WITH(sp_locomotion, .speed = walker->speed, .gait = 1);
    ck_assert_int_eq(sp_request_play_rate(client, character, walk), SP_OK);
}
