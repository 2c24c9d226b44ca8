#include "client/calibration/legs.h"

#include <math.h>

#include "client/calibration/bone_stats.h"
#include "client/calibration/clip_rig.h"

/* Shares of a leg's length, or of the bone's that is being climbed. */
static const float MOST_STRETCH = 0.02f;
static const float MOST_DETOUR = 0.005f;  /* by way of a twist bone */
static const float SHORTEST_HALF = 0.25f; /* a shorter bone is the pelvis's, or the foot's */
static const float LONGEST_GIRDLE = 1.0f / 3;

enum {
    NONE = SPI_CLIP_NO_PARENT
};

static int parent_of(const spi_clip_set *set, int bone) {
    return set->clips[0].skeleton.parents[bone];
}

static bool hangs_from(const spi_clip_set *set, int bone, int ancestor) {
    while (bone > ancestor) {
        bone = parent_of(set, bone);
    }
    return bone == ancestor;
}

static float longest(const spi_clip_set *set, int bone, int other) {
    return spi_bone_distances(set, bone, other).high;
}

static bool is_rigid(const spi_clip_set *set, spi_rig_leg leg, int ankle) {
    spi_span thigh = spi_bone_distances(set, leg.hip, leg.knee);
    spi_span shin = spi_bone_distances(set, leg.knee, ankle);
    float stretch = (thigh.high - thigh.low) + (shin.high - shin.low);
    return thigh.low > 0 && shin.low > 0 && stretch <= MOST_STRETCH * (thigh.high + shin.high);
}

/* The next joint up from a bone. A twist bone is none: it always lies in line with its neighbours,
 * as does a pivot that shares a place with one. */
static int joint_above(const spi_clip_set *set, int bone) {
    int joint = parent_of(set, bone);
    while (joint != NONE && parent_of(set, joint) != NONE) {
        int next = parent_of(set, joint);
        float by_joint = longest(set, bone, joint) + longest(set, joint, next);
        if (spi_bone_distances(set, bone, next).low < (1 - MOST_DETOUR) * by_joint) {
            break;
        }
        joint = next;
    }
    return joint;
}

static bool is_trunk(const spi_clip_set *set, int bone, const int *ankles, size_t count) {
    size_t carried = 0;
    for (size_t i = 0; i < count; i++) {
        carried += hangs_from(set, ankles[i], bone);
    }
    return carried > 1;
}

/* The length of the limb's own bones above the hip. */
static float girdle_length(const spi_clip_set *set, int hip, const int *ankles, size_t count) {
    float length = 0;
    for (int bone = hip, parent = parent_of(set, hip);
         parent != NONE && !is_trunk(set, parent, ankles, count);
         bone = parent, parent = parent_of(set, bone)) {
        length += longest(set, bone, parent);
    }
    return length;
}

/* The leg that `ankles[foot]` hangs from. The other ankles show where the trunk is. */
static spi_rig_leg trace_leg(const spi_clip_set *set, const int *ankles, size_t count,
                             size_t foot) {
    const spi_rig_leg no_leg = {SPI_RIG_ABSENT, SPI_RIG_ABSENT};
    int knee = joint_above(set, ankles[foot]);
    int hip = knee == NONE ? NONE : joint_above(set, knee);
    if (hip == NONE || is_trunk(set, hip, ankles, count)) {
        return no_leg;
    }
    spi_rig_leg leg = {hip, knee};
    float thigh = longest(set, hip, knee);
    float shin = longest(set, knee, ankles[foot]);
    bool is_leg = fminf(thigh, shin) >= SHORTEST_HALF * (thigh + shin) &&
                  girdle_length(set, hip, ankles, count) <= LONGEST_GIRDLE * (thigh + shin) &&
                  is_rigid(set, leg, ankles[foot]);
    return is_leg ? leg : no_leg;
}

bool spi_foot_has_rigid_leg(const spi_clip_set *set, const sp_foot *foot) {
    if (!foot->hip) {
        return false;
    }
    const spi_skeleton *skeleton = &set->clips[0].skeleton;
    spi_rig_leg leg = {spi_clip_rig_bone(skeleton, foot->hip),
                       spi_clip_rig_bone(skeleton, foot->knee)};
    int ankle = spi_clip_rig_bone(skeleton, foot->points[0].bone);
    return leg.hip >= 0 && hangs_from(set, leg.knee, leg.hip) && hangs_from(set, ankle, leg.knee) &&
           is_rigid(set, leg, ankle);
}

/* A profile cannot name a bone whose name an earlier one has. */
static bool can_name(const spi_skeleton *skeleton, int bone) {
    return bone != SPI_RIG_ABSENT && spi_clip_rig_bone(skeleton, skeleton->names[bone]) == bone;
}

void spi_find_legs(const spi_clip_set *set, sp_foot *feet, size_t count) {
    const spi_skeleton *skeleton = &set->clips[0].skeleton;
    int ankles[SPI_MAX_FEET] = {0};
    for (size_t i = 0; i < count; i++) {
        ankles[i] = spi_clip_rig_bone(skeleton, feet[i].points[0].bone);
    }
    for (size_t i = 0; i < count; i++) {
        if (!spi_foot_has_rigid_leg(set, &feet[i])) {
            spi_rig_leg leg = trace_leg(set, ankles, count, i);
            bool known = can_name(skeleton, leg.hip) && can_name(skeleton, leg.knee);
            feet[i].hip = known ? skeleton->names[leg.hip] : NULL;
            feet[i].knee = known ? skeleton->names[leg.knee] : NULL;
        }
    }
}
