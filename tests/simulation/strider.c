#include "tests/simulation/strider.h"

#include "tests/core/walker.h"

sp_status strider_define(sp_client *client) {
    static const sp_point soles[2][2] = {{{"heel_r"}, {"toe_r"}}, {{"heel_l"}, {"toe_l"}}};
    static const sp_foot feet[] = {{sizeof(sp_foot), 2, soles[0], "right"},
                                   {sizeof(sp_foot), 2, soles[1], "left"}};
    return sp_define_profile(client,
                             SP_WITH(sp_profile, .flags = SP_PROFILE_PLANT_FEET,
                                     .name = STRIDER_PROFILE, .feet = feet, .foot_count = 2));
}

sp_status strider_pose(sp_client *client, uint64_t character, double time) {
    const test_walker walker = {.legs = 2, .up = SP_AXIS_Z, .gait = WALK};
    float bones[4][3];
    for (uint32_t i = 0; i < 4; i++) {
        walker_place(&walker, i / 2, i % 2, time / WALK.period, bones[i]);
    }
    const sp_component component = {.position = {1.1 * WALK.speed * time}};
    return sp_submit_snapshot(client, character,
                              SP_WITH(sp_snapshot, .applied_rate = 1, .time = time, .bone_count = 4,
                                      .positions = (const float *)bones, .component = &component));
}
