#include "client/cli/review/stick.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "client/calibration/bone_stats.h"
#include "client/calibration/clip_rig.h"
#include "client/clips/motion/geometry.h"

/* In heights. */
static const float SHORTEST_LINK = 0.025f;
static const float SHORTEST_LIMB = 0.1f;

/* In "handIK.l" and "ik_foot", but not in "Spike" or "SPIKE". */
static bool says_ik(const char *name) {
    for (const char *at = spi_text_find_caseless(name, "ik"); at;
         at = spi_text_find_caseless(at + 1, "ik")) {
        unsigned char before = at > name ? (unsigned char)at[-1] : ' ';
        if (!isalpha(before) || (islower(before) && *at == 'I')) {
            return true;
        }
    }
    return false;
}

static bool is_control(const char *name) {
    static const char *const WORDS[] = {"control", "ctrl", "pole", "target", "twist", "mch-"};
    for (size_t i = 0; i < SPI_COUNT(WORDS); i++) {
        if (spi_text_find_caseless(name, WORDS[i])) {
            return true;
        }
    }
    return says_ik(name);
}

static bool hangs_from(const spi_skeleton *skeleton, int bone, int top) {
    while (bone > top) {
        bone = skeleton->parents[bone];
    }
    return bone == top;
}

/* The lowest bone from which the center and all of the body's needed bones hang. What lies above it
 * is a root on the floor, with the controls that it carries. */
static int find_top(const spi_performance *performance, const bool *needed,
                    const spi_bone_stats *stats) {
    const spi_skeleton *skeleton = &performance->clip->skeleton;
    int top = performance->center;
    for (int bone = 0; bone < (int)skeleton->bone_count; bone++) {
        while (needed[bone] && stats[bone].in_body && !hangs_from(skeleton, bone, top) &&
               skeleton->parents[top] != SPI_CLIP_NO_PARENT) {
            top = skeleton->parents[top];
        }
    }
    return top;
}

/* Those of the profile's regions and feet, and a humanoid's ends. */
static void find_needed(const spi_performance *performance, const spi_profile *profile,
                        bool *needed) {
    const spi_rig *rig = &performance->rig;
    const int named[] = {performance->center, rig->head,          rig->left.hand, rig->right.hand,
                         rig->left.foot,      rig->right.foot,    rig->left.toe,  rig->right.toe,
                         rig->left.leg.knee,  rig->right.leg.knee};
    for (size_t i = 0; i < (performance->humanoid ? SPI_COUNT(named) : 1); i++) {
        if (named[i] != SPI_RIG_ABSENT) {
            needed[named[i]] = true;
        }
    }
    for (size_t i = 0; i < profile->bone_count; i++) {
        int bone = spi_clip_rig_bone(&performance->clip->skeleton, profile->bones[i]);
        if (bone >= 0) {
            needed[bone] = true;
        }
    }
}

/* Such a figure is whole with the bones that are needed. The rest are its fingers, face and gear.
 */
static bool has_named_limbs(const spi_performance *performance) {
    return performance->humanoid && performance->rig.left.leg.knee != SPI_RIG_ABSENT &&
           performance->rig.right.leg.knee != SPI_RIG_ABSENT;
}

/* A bone that leads to a needed one is kept, whatever it is called. */
static void choose(spi_stick *stick, const spi_performance *performance, const bool *needed,
                   const spi_bone_stats *stats) {
    const spi_skeleton *skeleton = &performance->clip->skeleton;
    int count = (int)skeleton->bone_count;
    int top = find_top(performance, needed, stats);
    bool kept[SPI_CLIP_MAX_BONES];
    memcpy(kept, needed, sizeof kept);
    for (int bone = count - 1; bone > top; bone--) {
        if (kept[bone] && hangs_from(skeleton, bone, top)) {
            kept[skeleton->parents[bone]] = true;
        }
    }
    for (int bone = 0; bone < count; bone++) {
        int parent = skeleton->parents[bone];
        bool joined = parent != SPI_CLIP_NO_PARENT && kept[parent];
        kept[bone] |= joined && stats[bone].length > 0 && !has_named_limbs(performance) &&
                      !is_control(skeleton->names[bone]);
        spi_joint *joint = &stick->joints[bone];
        *joint = (spi_joint){.drawn = kept[bone], .above = SPI_CLIP_NO_PARENT};
        if (kept[bone] && joined) {
            const spi_clip *clip = performance->clip;
            joint->above = stick->joints[parent].drawn ? parent : stick->joints[parent].above;
            float length =
                glms_vec3_distance(spi_clip_position(clip, clip->first_frame, bone),
                                   spi_clip_position(clip, clip->first_frame, joint->above));
            joint->drawn = needed[bone] || length > SHORTEST_LINK * performance->height;
        }
    }
}

/* A root that stays on the floor carries the body, but is no part of it. */
static void drop_floor_roots(spi_stick *stick, const spi_performance *performance,
                             const spi_bone_stats *stats) {
    const spi_skeleton *skeleton = &performance->clip->skeleton;
    for (size_t bone = 0; bone < skeleton->bone_count; bone++) {
        int above = stick->joints[bone].above;
        if (above != SPI_CLIP_NO_PARENT && hangs_from(skeleton, performance->center, above) &&
            fabsf(stats[above].level) < SHORTEST_LIMB && stats[bone].level > SHORTEST_LIMB) {
            stick->joints[bone].above = SPI_CLIP_NO_PARENT;
        }
    }
}

/* In a rig for IK, a foot may hang from the root instead of its leg. */
static void join_foot(spi_stick *stick, const spi_skeleton *skeleton, const spi_rig_side *side) {
    for (int at = side->leg.knee; at != SPI_CLIP_NO_PARENT; at = stick->joints[at].above) {
        if (at == side->foot) {
            return;
        }
    }
    if (!hangs_from(skeleton, side->foot, side->leg.knee)) {
        stick->joints[side->foot].above = side->leg.knee;
    }
}

/* A fork has two branches that each lead to a needed bone, some way off. */
static void find_forks(spi_stick *stick, const spi_skeleton *skeleton, const bool *needed,
                       const spi_bone_stats *stats) {
    float reach[SPI_CLIP_MAX_BONES] = {0};
    for (int bone = (int)skeleton->bone_count - 1; bone >= 0; bone--) {
        spi_joint *joint = &stick->joints[bone];
        if (joint->drawn && joint->above != SPI_CLIP_NO_PARENT &&
            (needed[bone] || reach[bone] > 0)) {
            float branch = reach[bone] + stats[bone].length;
            stick->joints[joint->above].fork |= fminf(branch, reach[joint->above]) > SHORTEST_LIMB;
            reach[joint->above] = fmaxf(reach[joint->above], branch);
        }
    }
}

static void mark_left_limb(spi_stick *stick, int bone) {
    for (; bone >= 0 && !stick->joints[bone].fork; bone = stick->joints[bone].above) {
        stick->joints[bone].left = true;
    }
}

void spi_stick_find(spi_stick *stick, const spi_clip_set *file, const spi_performance *performance,
                    const spi_profile *profile) {
    const spi_skeleton *skeleton = &performance->clip->skeleton;
    spi_bone_stats stats[SPI_CLIP_MAX_BONES];
    bool needed[SPI_CLIP_MAX_BONES] = {0};
    spi_measure_bones(file, performance->up, performance->height, stats);
    find_needed(performance, profile, needed);
    choose(stick, performance, needed, stats);
    if (has_named_limbs(performance)) {
        join_foot(stick, skeleton, &performance->rig.left);
        join_foot(stick, skeleton, &performance->rig.right);
    } else {
        drop_floor_roots(stick, performance, stats);
    }
    find_forks(stick, skeleton, needed, stats);
    if (performance->humanoid) {
        mark_left_limb(stick, performance->rig.left.hand);
        mark_left_limb(stick, performance->rig.left.foot);
    }
    for (spi_joint *joint = stick->joints; joint < stick->joints + skeleton->bone_count; joint++) {
        joint->left |= joint->above != SPI_CLIP_NO_PARENT && stick->joints[joint->above].left;
    }
}
