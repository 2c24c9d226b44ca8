#include "client/cli/review/actor.h"

#include <string.h>

#include "base/text.h"
#include "client/calibration/clip_rig.h"
#include "client/calibration/local_play.h"
#include "core/hits/clues.h"

enum {
    FLOOR_SAMPLES = 64
};

static const float HIGHEST_HOVER = 0.5f; /* in heights */

static double in_file(const spi_performance *performance, double time) {
    return time + performance->first_time - spi_performance_start(performance);
}

vec3s spi_actor_bone(const spi_actor *actor, int bone, double time) {
    vec3s place;
    spi_performance_pose(actor->performance, in_file(actor->performance, time), &bone, 1, place.raw,
                         NULL);
    spi_travel travel =
        spi_performance_travel(actor->performance, in_file(actor->performance, time));
    for (int axis = 0; axis < 3; axis++) {
        place.raw[axis] += (float)travel.position[axis];
    }
    return place;
}

vec3s spi_actor_point(const spi_actor *actor, const spi_part *part, size_t index, double time) {
    spi_bone_transform bone;
    spi_performance_pose(actor->performance, in_file(actor->performance, time), &part->bones[index],
                         1, bone.position, bone.rotation);
    const float *offset = part->points[index]->offset;
    return glms_vec3_add(
        spi_actor_bone(actor, part->bones[index], time),
        glms_quat_rotatev(spi_rotation_of(&bone), spi_vector(offset[0], offset[1], offset[2])));
}

vec3s spi_actor_part(const spi_actor *actor, const spi_part *part, double time) {
    vec3s sum = glms_vec3_zero();
    float total = 0;
    for (size_t i = 0; i < part->count; i++) {
        float weight = part->points[i]->weight > 0 ? part->points[i]->weight : 1;
        sum = glms_vec3_muladds(spi_actor_point(actor, part, i, time), weight, sum);
        total += weight;
    }
    return glms_vec3_divs(sum, total);
}

/* The body's center stands in for a part with no points, which follows the travel. */
static spi_part part_of(const spi_performance *performance, const sp_point *points, size_t count) {
    static const sp_point PLAIN;
    spi_part part = {0};
    for (size_t i = 0; i < count; i++) {
        part.points[part.count] = &points[i];
        part.bones[part.count] = spi_clip_rig_bone(&performance->clip->skeleton, points[i].bone);
        part.count += part.bones[part.count] >= 0;
    }
    return part.count > 0 ? part : (spi_part){1, {performance->center}, {&PLAIN}};
}

/* A game's clips are made on a floor at 0, even those that never touch it. */
static float find_floor(const spi_actor *actor) {
    const spi_performance *it = actor->performance;
    float lowest = INFINITY;
    for (int i = 0; i <= FLOOR_SAMPLES; i++) {
        double time = actor->end * i / FLOOR_SAMPLES;
        for (int bone = 0; bone < (int)it->clip->skeleton.bone_count; bone++) {
            if (actor->stick->joints[bone].drawn) {
                lowest = fminf(lowest, spi_actor_bone(actor, bone, time).raw[it->up]);
            }
        }
    }
    return it->clip->keyed && fabsf(lowest) < HIGHEST_HOVER * it->height ? 0 : lowest;
}

spi_actor spi_actor_of(const spi_performance *performance, const spi_profile *profile,
                       const spi_stick *stick) {
    const sp_profile *spec = &profile->spec;
    spi_actor actor = {performance, profile, stick,
                       .end = performance->last_time - in_file(performance, 0)};
    for (size_t i = 0; i < spec->region_count; i++) {
        actor.regions[i] =
            part_of(performance, spec->regions[i].points, spec->regions[i].point_count);
    }
    for (size_t i = 0; i < spec->foot_count; i++) {
        actor.feet[i] = part_of(performance, spec->feet[i].points, spec->feet[i].point_count);
    }
    actor.floor = find_floor(&actor);
    return actor;
}

const spi_part *spi_actor_striker(const spi_actor *actor, const char *name) {
    bool punches = spi_clues_read(actor->performance->clip->name).means & SPI_BY_FIST;
    for (size_t i = 0; !punches && i < actor->profile->region_count; i++) {
        const char *holder = actor->profile->spec.regions[i].held_by;
        if (holder && spi_text_equal_caseless(holder, name)) {
            return &actor->regions[i];
        }
    }
    int region = spi_profile_find_region(actor->profile, name);
    return region >= 0 ? &actor->regions[region] : NULL;
}

const spi_part *spi_actor_foot(const spi_actor *actor, const char *name) {
    for (size_t i = 0; i < actor->profile->foot_count; i++) {
        if (strcmp(actor->profile->feet[i].name, name) == 0) {
            return &actor->feet[i];
        }
    }
    return NULL;
}
