#include "client/cli/review/camera.h"

/* In heights. */
static const float LEAST_SPAN = 1.1f;
static const float MARGIN = 0.09f;
static const float HEAD_ROOM = 0.1f;
static const float LEAST_REACH = 0.2f;

static const float LYING = 0.5f; /* the sine of the slope of a back that is taken to lie */
static const double STEPS_A_SECOND = 120;
static const double MOST_STEPS = 96;

/* Axis 0 is ahead, 1 to the left and 2 up. */
typedef struct bounds {
    vec3s axes[3];
    vec3s least;
    vec3s greatest;
} bounds;

int spi_shot_steps(spi_shot shot) {
    return (int)fmax(fmin(ceil((shot.to - shot.from) * STEPS_A_SECOND), MOST_STEPS), 1);
}

double spi_shot_time(spi_shot shot, int step) {
    return shot.from + (shot.to - shot.from) * step / spi_shot_steps(shot);
}

static vec3s unit(int axis) {
    vec3s way = glms_vec3_zero();
    way.raw[axis] = 1;
    return way;
}

static vec3s level_way(const spi_actor *actor, vec3s from, vec3s to) {
    vec3s way = glms_vec3_sub(to, from);
    way.raw[actor->performance->up] = 0;
    return way;
}

static vec3s longer(vec3s one, vec3s other) {
    return glms_vec3_norm2(other) > glms_vec3_norm2(one) ? other : one;
}

static bool lies(const spi_actor *actor, double time) {
    const spi_performance *it = actor->performance;
    if (!it->humanoid) {
        return false;
    }
    vec3s back = glms_vec3_sub(spi_actor_bone(actor, it->rig.head, time),
                               spi_actor_bone(actor, it->center, time));
    return fabsf(back.raw[it->up]) < LYING * glms_vec3_norm(back);
}

/* An upright humanoid faces across its hips. Any other body is seen along its length. */
static vec3s body_way(const spi_actor *actor, double time) {
    const spi_performance *it = actor->performance;
    const spi_rig *rig = &it->rig;
    vec3s center = spi_actor_bone(actor, it->center, time);
    if (lies(actor, time)) {
        return level_way(actor, center, spi_actor_bone(actor, rig->head, time));
    }
    if (it->humanoid) {
        bool hips = rig->left.leg.hip != SPI_RIG_ABSENT && rig->right.leg.hip != SPI_RIG_ABSENT;
        vec3s left = spi_actor_bone(actor, hips ? rig->left.leg.hip : rig->left.foot, time);
        vec3s right = spi_actor_bone(actor, hips ? rig->right.leg.hip : rig->right.foot, time);
        return glms_vec3_cross(unit(it->up), level_way(actor, left, right));
    }
    vec3s way = glms_vec3_zero();
    for (int bone = 0; bone < (int)it->clip->skeleton.bone_count; bone++) {
        if (actor->stick->joints[bone].drawn) {
            way = glms_vec3_add(way, level_way(actor, center, spi_actor_bone(actor, bone, time)));
        }
    }
    return way;
}

/* Where the marked part gets furthest from the body. */
static vec3s reach_way(const spi_actor *actor, spi_shot shot) {
    vec3s way = glms_vec3_zero();
    for (int step = 0; shot.part && shot.to > shot.from && step <= spi_shot_steps(shot); step++) {
        double time = spi_shot_time(shot, step);
        way = longer(way, level_way(actor, spi_actor_bone(actor, actor->performance->center, time),
                                    spi_actor_part(actor, shot.part, time)));
    }
    return way;
}

/* A game's clip is made along an axis, however its stance is turned. A capture faces anywhere. */
static vec3s find_ahead(const spi_actor *actor, spi_shot shot) {
    const spi_performance *it = actor->performance;
    int first = (it->up + 1) % 3;
    int second = (it->up + 2) % 3;
    const float *forward = actor->profile->spec.forward;
    vec3s known =
        level_way(actor, glms_vec3_zero(), spi_vector(forward[0], forward[1], forward[2]));
    if (it->clip->keyed && glms_vec3_norm(known) > 0 && !lies(actor, 0)) {
        return glms_vec3_normalize(known);
    }
    vec3s way = reach_way(actor, shot);
    if (it->clip->keyed && !it->travels) {
        way = body_way(actor, 0);
        way.raw[fabsf(way.raw[first]) < fabsf(way.raw[second]) ? first : second] = 0;
    } else if (glms_vec3_norm(way) < LEAST_REACH * it->height) {
        way = body_way(actor, shot.to);
    }
    return glms_vec3_norm(way) > 1e-4f * it->height ? glms_vec3_normalize(way) : unit(first);
}

static void take_in(bounds *box, vec3s place) {
    for (int i = 0; i < 3; i++) {
        float along = glms_vec3_dot(place, box->axes[i]);
        box->least.raw[i] = fminf(box->least.raw[i], along);
        box->greatest.raw[i] = fmaxf(box->greatest.raw[i], along);
    }
}

static void take_in_pose(bounds *box, const spi_actor *actor, double time) {
    const spi_performance *it = actor->performance;
    for (int bone = 0; bone < (int)it->clip->skeleton.bone_count; bone++) {
        if (actor->stick->joints[bone].drawn) {
            take_in(box, spi_actor_bone(actor, bone, time));
        }
    }
    for (size_t i = 0; i < actor->profile->region_count; i++) {
        if (!spi_actor_is_weapon(actor, i)) {
            take_in(box, spi_actor_part(actor, &actor->regions[i], time));
        }
    }
}

spi_camera spi_camera_aim(const spi_actor *actor, spi_shot shot, bool from_above) {
    float height = actor->performance->height;
    vec3s up = unit(actor->performance->up);
    vec3s ahead = find_ahead(actor, shot);
    bounds box = {{ahead, glms_vec3_cross(up, ahead), up},
                  spi_vector(INFINITY, INFINITY, actor->floor),
                  glms_vec3_broadcast(-INFINITY)};
    take_in_pose(&box, actor, shot.from);
    take_in_pose(&box, actor, shot.to);
    for (int step = 0; shot.part && step <= spi_shot_steps(shot); step++) {
        take_in(&box, spi_actor_part(actor, shot.part, spi_shot_time(shot, step)));
    }
    box.greatest.z += HEAD_ROOM * height;
    float span = fmaxf(glms_vec3_max(glms_vec3_sub(box.greatest, box.least)), LEAST_SPAN * height);
    box.greatest.z = box.least.z + span;
    spi_camera camera = {from_above, .right = ahead, .up = box.axes[from_above ? 1 : 2],
                         .scale = SPI_PICTURE_SIZE / (span + 2 * MARGIN * height)};
    for (int i = 0; i < 3; i++) {
        float middle = (box.least.raw[i] + box.greatest.raw[i]) / 2;
        camera.middle = glms_vec3_muladds(box.axes[i], middle, camera.middle);
    }
    return camera;
}

spi_pixel spi_camera_see(const spi_camera *camera, vec3s place) {
    vec3s way = glms_vec3_scale(glms_vec3_sub(place, camera->middle), camera->scale);
    return (spi_pixel){SPI_PICTURE_SIZE / 2.0 + glms_vec3_dot(way, camera->right),
                       SPI_PICTURE_SIZE / 2.0 - glms_vec3_dot(way, camera->up)};
}
