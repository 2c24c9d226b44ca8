#include "client/calibration/clip_rig.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/calibration/facing.h"
#include "client/calibration/legs.h"
#include "client/calibration/stiff_limbs.h"
#include "client/calibration/weapons.h"
#include "client/clips/motion/quantile.h"

enum {
    MAX_VOTERS = 128 /* clips, spread over the set */
};

int spi_clip_rig_bone(const spi_skeleton *skeleton, const char *name) {
    for (size_t bone = 0; bone < skeleton->bone_count; bone++) {
        if (spi_text_equal_caseless(skeleton->names[bone], name)) {
            return (int)bone;
        }
    }
    return -1;
}

/* The median height, and the up axis of most clips. */
static bool vote(const spi_clip_set *set, spi_body_hints *hints, spi_error *error) {
    size_t voters = set->clip_count < MAX_VOTERS ? set->clip_count : MAX_VOTERS;
    float heights[MAX_VOTERS];
    size_t count = 0;
    int votes[3] = {0};
    *hints = (spi_body_hints){.has_up = true};
    for (size_t i = 0; i < voters; i++) {
        spi_performance performance;
        const spi_clip *clip = &set->clips[i * set->clip_count / voters];
        if (spi_performance_open_any(&performance, clip, NULL, error)) {
            heights[count++] = performance.height;
            votes[performance.up]++;
            hints->up = votes[performance.up] > votes[hints->up] ? performance.up : hints->up;
            spi_performance_close(&performance);
        }
    }
    hints->height = count ? spi_quantile(heights, count, 0.5f) : 0;
    return count > 0;
}

/* A profile cannot name a bone whose name an earlier one has, so the nearest above stands in. */
static const char *reachable_name(const spi_skeleton *skeleton, int bone) {
    while (spi_clip_rig_bone(skeleton, skeleton->names[bone]) != bone &&
           skeleton->parents[bone] != SPI_CLIP_NO_PARENT) {
        bone = skeleton->parents[bone];
    }
    return skeleton->names[bone];
}

/* Nothing says which limb is which, so each is named after its bone. */
static void describe_limbs(spi_clip_rig *rig, const spi_skeleton *skeleton, int center,
                           const spi_limbs *found) {
    sp_profile *profile = &rig->profile;
    profile->regions = rig->regions;
    profile->feet = rig->feet;
    rig->torso.bone = reachable_name(skeleton, center);
    rig->regions[profile->region_count++] = (sp_region){sizeof(sp_region), .name = "root"};
    rig->regions[profile->region_count++] =
        (sp_region){sizeof(sp_region), .name = "torso", .points = &rig->torso, .point_count = 1};
    for (size_t i = 0; i < found->count; i++) {
        sp_point *points = rig->points[i];
        const char *name = reachable_name(skeleton, found->limbs[i].bone);
        points[0].bone = name;
        memcpy(points[0].offset, found->limbs[i].offset, sizeof points[0].offset);
        points[1].bone = reachable_name(skeleton, found->limbs[i].tip);
        if (spi_profile_spec_find_region(profile, name) >= 0) {
            continue;
        }
        rig->regions[profile->region_count++] =
            (sp_region){sizeof(sp_region), .name = name, .points = points, .point_count = 1};
        if (i < found->foot_count) {
            rig->feet[profile->foot_count++] =
                (sp_foot){sizeof(sp_foot), .name = name, .points = points,
                          .point_count = points[1].bone == name ? 1 : 2};
        }
    }
}

static spi_limbs find_limbs(const spi_clip_set *set, const spi_performance *any) {
    const spi_skeleton *skeleton = &any->clip->skeleton;
    spi_bone_stats stats[SPI_CLIP_MAX_BONES];
    spi_measure_bones(set, any->up, any->height, stats);
    spi_limbs found = spi_find_feet(skeleton, stats);
    if (found.count == 0) {
        found = spi_find_stiff_limbs(set, any);
    }
    spi_add_other_limbs(skeleton, stats, &found);
    return found;
}

/* A region for the tip of what each hand holds, after the humanoid's own. */
static void describe_weapons(spi_clip_rig *rig, const spi_performance *any) {
    static const char *const NAMES[] = {"left_weapon", "right_weapon"};
    static const char *const HOLDERS[] = {"left_arm", "right_arm"};
    const int hands[] = {any->rig.left.hand, any->rig.right.hand};
    sp_profile *profile = &rig->profile;
    memcpy(rig->regions, profile->regions, profile->region_count * sizeof(sp_region));
    profile->regions = rig->regions;
    for (size_t i = 0; i < SPI_COUNT(hands); i++) {
        if (spi_find_weapon(any->clip, hands[i], any->height, rig->points[i])) {
            rig->regions[profile->region_count++] =
                (sp_region){sizeof(sp_region), .name = NAMES[i], .points = rig->points[i],
                            .point_count = 1, .held_by = HOLDERS[i]};
        }
    }
}

static bool describe_facing(spi_clip_rig *rig, const spi_clip_set *set, spi_error *error) {
    spi_profile *checked = NULL;
    if (spi_profile_create(&rig->profile, NULL, &checked, error) != SP_OK) {
        return false;
    }
    spi_find_facing(set, checked, rig->profile.forward);
    spi_profile_release(checked);
    return true;
}

static bool describe(spi_clip_rig *rig, const spi_clip_set *set, const spi_performance *any,
                     spi_error *error) {
    const spi_skeleton *skeleton = &any->clip->skeleton;
    if (!any->humanoid) {
        spi_limbs found = find_limbs(set, any);
        describe_limbs(rig, skeleton, any->center, &found);
        spi_find_legs(set, rig->feet, rig->profile.foot_count);
        return true;
    }
    rig->profile.skeleton = (const char *const *)skeleton->names;
    rig->profile.skeleton_count = skeleton->bone_count;
    bool described = spi_humanoid_complete(&rig->profile, &rig->humanoid, error);
    rig->profile.skeleton = NULL;
    rig->profile.skeleton_count = 0;
    spi_find_legs(set, rig->humanoid.feet, rig->profile.foot_count);
    if (described) {
        describe_weapons(rig, any);
    }
    return described;
}

bool spi_clip_rig_find(spi_clip_rig *rig, const spi_clip_set *set, spi_error *error) {
    *rig = (spi_clip_rig){0};
    spi_performance any;
    if (!vote(set, &rig->hints, error) ||
        !spi_performance_open_any(&any, &set->clips[0], &rig->hints, error)) {
        return false;
    }
    rig->named = any.humanoid;
    rig->profile =
        (sp_profile){sizeof(sp_profile), .name = "figure", .up_axis = (sp_axis)(SP_AXIS_X + any.up),
                     .meters_per_unit = any.meters_per_unit, .height = any.height};
    bool described = describe(rig, set, &any, error) && describe_facing(rig, set, error);
    spi_performance_close(&any);
    return described;
}
