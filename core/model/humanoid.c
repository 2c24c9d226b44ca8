#include "core/model/humanoid.h"

#include "base/memory.h"
#include "core/model/rig/rig.h"

static void describe(const spi_rig *rig, const char *const *bones, spi_humanoid *humanoid) {
    static const char *const arms[] = {"left_arm", "right_arm"};
    static const char *const legs[] = {"left_leg", "right_leg"};
    static const char *const feet[] = {"left_foot", "right_foot"};

    *humanoid = (spi_humanoid){.torso = {bones[rig->torso]}, .head = {bones[rig->head]}};
    humanoid->regions[0] = (sp_region){sizeof(sp_region), .name = "root"};
    humanoid->regions[1] = (sp_region){sizeof(sp_region), .name = "torso",
                                       .points = &humanoid->torso, .point_count = 1};
    humanoid->regions[2] =
        (sp_region){sizeof(sp_region), .name = "head", .points = &humanoid->head, .point_count = 1};
    for (int i = 0; i < 2; i++) {
        const spi_rig_side *side = i == 0 ? &rig->left : &rig->right;
        bool has_toe = side->toe != SPI_RIG_ABSENT;
        humanoid->hands[i].bone = bones[side->hand];
        humanoid->soles[i][0].bone = bones[side->foot];
        humanoid->soles[i][1].bone = has_toe ? bones[side->toe] : NULL;
        humanoid->regions[3 + i] = (sp_region){sizeof(sp_region), .name = arms[i],
                                               .points = &humanoid->hands[i], .point_count = 1};
        humanoid->regions[5 + i] = (sp_region){sizeof(sp_region), .name = legs[i],
                                               .points = humanoid->soles[i], .point_count = 1};
        humanoid->feet[i] = (sp_foot){sizeof(sp_foot), .name = feet[i],
                                      .points = humanoid->soles[i], .point_count = has_toe ? 2 : 1};
        if (side->leg.hip != SPI_RIG_ABSENT) {
            humanoid->feet[i].hip = bones[side->leg.hip];
            humanoid->feet[i].knee = bones[side->leg.knee];
        }
    }
}

bool spi_humanoid_complete(sp_profile *spec, spi_humanoid *humanoid, spi_error *error) {
    if (spec->skeleton_count == 0 || (spec->region_count > 0 && spec->foot_count > 0)) {
        return true;
    }
    bool needed = spec->region_count == 0 && spec->foot_count == 0;
    spi_rig rig;
    if (!spi_rig_find(spec->skeleton, spec->skeleton_count, &rig, needed ? error : NULL)) {
        return !needed;
    }
    describe(&rig, spec->skeleton, humanoid);
    if (spec->region_count == 0) {
        spec->regions = humanoid->regions;
        spec->region_count = SPI_COUNT(humanoid->regions);
    }
    if (spec->foot_count == 0) {
        spec->feet = humanoid->feet;
        spec->foot_count = SPI_COUNT(humanoid->feet);
    }
    return true;
}
