#include "core/model/humanoid.h"

#include "base/memory.h"
#include "core/model/rig/rig.h"

static void describe(const spi_rig *rig, const char *const *bones, spi_humanoid *humanoid) {
    static const char *const arms[] = {"left_arm", "right_arm"};
    static const char *const legs[] = {"left_leg", "right_leg"};
    static const char *const feet[] = {"left_foot", "right_foot"};

    *humanoid = (spi_humanoid){.torso = {bones[rig->torso]}, .head = {bones[rig->head]}};
    humanoid->regions[0] = (spi_region_spec){"root"};
    humanoid->regions[1] = (spi_region_spec){"torso", &humanoid->torso, 1};
    humanoid->regions[2] = (spi_region_spec){"head", &humanoid->head, 1};
    for (int i = 0; i < 2; i++) {
        const spi_rig_side *side = i == 0 ? &rig->left : &rig->right;
        bool has_toe = side->toe != SPI_RIG_ABSENT;
        humanoid->hands[i].bone = bones[side->hand];
        humanoid->soles[i][0].bone = bones[side->foot];
        humanoid->soles[i][1].bone = has_toe ? bones[side->toe] : NULL;
        humanoid->regions[3 + i] = (spi_region_spec){arms[i], &humanoid->hands[i], 1};
        humanoid->regions[5 + i] = (spi_region_spec){legs[i], humanoid->soles[i], 1};
        humanoid->feet[i] = (spi_foot_spec){feet[i], humanoid->soles[i], has_toe ? 2 : 1};
    }
}

bool spi_humanoid_complete(spi_profile_spec *spec, spi_humanoid *humanoid, spi_error *error) {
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
