#include "client/calibration/facing.h"

#include "client/calibration/clip_rig.h"
#include "core/hits/anatomy.h"
#include "core/model/vector.h"

enum {
    POSES = 16 /* of each clip that have a say */
};

static const float LEAST_AGREEMENT = 0.6f; /* the length of the mean of all poses' directions */
static const float LONG_BODY = 0.25f;      /* heights from torso to head, along the ground */
/* One who kneels or lies, with a foot over 30 degrees from under it, has its toes pointing back. */
static const float UPRIGHT = 0.87f;
static const float SAY_OF_THE_FALLEN = 0.05f;
/* Cosines. Rigs are built along an axis, but a fighter stands side-on to a foe: so the axis that
 * modelling tools call the front is believed from 60 degrees off, its opposite, which some engines
 * do, from 40, and any other from 25. */
static const float NEAR_THE_USUAL = 0.5f;
static const float NEAR_ITS_OPPOSITE = 0.77f;
static const float NEAR_AN_AXIS = 0.9f;

typedef struct viewer {
    const spi_profile *profile;
    spi_anatomy anatomy;
    int bones[SPI_MAX_REQUIRED_BONES]; /* in the skeleton */
    spi_vec up;
    const spi_bone_transform *pose;
} viewer;

static spi_vec place_of(const viewer *self, uint32_t bone) {
    return spi_vec_of(self->pose[self->bones[bone]].position);
}

static spi_vec level_way(const viewer *self, uint32_t from, uint32_t to) {
    spi_vec way = spi_sub(place_of(self, to), place_of(self, from));
    return spi_over(spi_sub_scaled(way, self->up, spi_dot(way, self->up)), self->profile->height);
}

static spi_vec by_toes(const viewer *self) {
    spi_vec sum = spi_zero();
    for (uint32_t i = 0; i < self->profile->foot_count; i++) {
        const spi_foot *foot = &self->profile->feet[i];
        uint32_t toe = foot->points[foot->point_count - 1].bone;
        sum = spi_add(sum, level_way(self, foot->points[0].bone, toe));
    }
    return spi_normalize(sum);
}

/* Files of animation are right-handed, so forward is left crossed with up. */
static spi_vec by_sides(const viewer *self, uint32_t torso) {
    spi_vec left = spi_zero();
    int balance = 0;
    for (uint32_t i = 0; i < self->anatomy.count; i++) {
        const spi_striker *limb = &self->anatomy.strikers[i];
        if (limb->means == SPI_BY_FIST || limb->means == SPI_BY_FOOT) {
            spi_vec out =
                level_way(self, torso, self->profile->regions[limb->region].points[0].bone);
            left = limb->is_left ? spi_add(left, out) : spi_sub(left, out);
            balance += limb->is_left ? 1 : -1;
        }
    }
    return balance == 0 ? spi_normalize(spi_cross(left, self->up)) : spi_zero();
}

/* Only where the head is carried well out, as on four legs. */
static spi_vec by_head(const viewer *self, uint32_t torso) {
    for (uint32_t i = 0; i < self->anatomy.count; i++) {
        const spi_striker *limb = &self->anatomy.strikers[i];
        spi_vec out = level_way(self, torso, self->profile->regions[limb->region].points[0].bone);
        if (limb->means == SPI_BY_HEAD && spi_length(out) > LONG_BODY) {
            return spi_normalize(out);
        }
    }
    return spi_zero();
}

/* Toes count double, since left and right may be named the wrong way round. */
static spi_vec facing_of_pose(const viewer *self) {
    uint32_t torso = self->profile->regions[self->anatomy.torso].points[0].bone;
    spi_vec by_limbs = spi_add_scaled(by_sides(self, torso), by_toes(self), 2);
    return spi_normalize(spi_add_scaled(by_limbs, by_head(self, torso), 2));
}

static bool stands(const viewer *self) {
    uint32_t torso = self->profile->regions[self->anatomy.torso].points[0].bone;
    for (uint32_t i = 0; i < self->profile->foot_count; i++) {
        spi_vec rise =
            spi_sub(place_of(self, torso), place_of(self, self->profile->feet[i].points[0].bone));
        if (spi_dot(spi_normalize(rise), self->up) < UPRIGHT) {
            return false;
        }
    }
    return true;
}

static spi_vec mean_facing(viewer *self, const spi_clip_set *set) {
    spi_vec sum = spi_zero();
    float says = 0;
    for (const spi_clip *clip = set->clips; clip < set->clips + set->clip_count; clip++) {
        size_t frames = clip->frame_count - clip->first_frame;
        for (size_t i = 0; i < POSES; i++) {
            self->pose = spi_clip_frame(clip, clip->first_frame + i * frames / POSES);
            float say = stands(self) ? 1 : SAY_OF_THE_FALLEN;
            sum = spi_add_scaled(sum, facing_of_pose(self), say);
            says += say;
        }
    }
    return spi_over(sum, says);
}

static spi_vec squared_up(spi_vec way, int up) {
    spi_vec usual = up == 2 ? spi_xyz(0, -1, 0) : spi_xyz(0, 0, 1);
    if (spi_dot(way, usual) > NEAR_THE_USUAL) {
        return usual;
    }
    if (spi_dot(way, usual) < -NEAR_ITS_OPPOSITE) {
        return spi_sub(spi_zero(), usual);
    }
    bool near_an_axis =
        spi_mask_any(spi_and(spi_above(spi_lanes_abs(way), NEAR_AN_AXIS), spi_mask_of(7)));
    float steps = near_an_axis ? 1 : 100; /* to a unit, for people who read the profile */
    for (int axis = 0; axis < 3; axis++) {
        SPI_LANE(way, axis) = (float)lroundf(SPI_LANE(way, axis) * steps) / steps;
    }
    return way;
}

void spi_find_facing(const spi_clip_set *set, const spi_profile *profile, float forward[3]) {
    viewer self = {profile, spi_anatomy_of(profile)};
    if (self.anatomy.torso == SPI_NO_REGION) {
        return;
    }
    self.up = spi_unit_vec(spi_profile_up(profile));
    for (uint32_t i = 0; i < profile->bone_count; i++) {
        self.bones[i] = spi_clip_rig_bone(&set->clips[0].skeleton, profile->bones[i]);
    }
    spi_vec mean = mean_facing(&self, set);
    if (spi_length(mean) >= LEAST_AGREEMENT) {
        spi_vec way = squared_up(spi_normalize(mean), spi_profile_up(profile));
        for (int axis = 0; axis < 3; axis++) {
            forward[axis] = SPI_LANE(way, axis);
        }
    }
}
