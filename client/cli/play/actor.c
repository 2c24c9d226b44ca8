#include "client/cli/play/actor.h"

#include <math.h>

#include "base/text.h"
#include "core/model/rate.h"

sp_status spi_define_performance_profile(sp_client *client, const char *name,
                                         const spi_performance *performance) {
    const spi_skeleton *skeleton = &performance->clip->skeleton;
    return sp_define_profile(client,
                             SP_WITH(sp_profile, .name = name, .flags = SP_PROFILE_ALS_CURVES,
                                     .up_axis = (sp_axis)(SP_AXIS_X + performance->up),
                                     .meters_per_unit = performance->meters_per_unit,
                                     .height = performance->height,
                                     .skeleton = (const char *const *)skeleton->names,
                                     .skeleton_count = skeleton->bone_count));
}

static int32_t find_bone(void *user, const char *name) {
    const spi_actor *actor = user;
    const spi_skeleton *skeleton = &actor->performance->clip->skeleton;
    for (size_t i = 0; i < skeleton->bone_count; i++) {
        if (spi_text_equal_caseless(skeleton->names[i], name)) {
            return (int32_t)i;
        }
    }
    return -1;
}

static int32_t read_bone(void *user, int32_t index, sp_bone *bone) {
    const spi_actor *actor = user;
    spi_performance_pose(actor->performance, actor->time, &index, 1, bone->position,
                         bone->rotation);
    return 1;
}

static double read_component(void *user, sp_component *component) {
    const spi_actor *actor = user;
    spi_travel travel = spi_performance_travel(actor->performance, actor->time);
    for (int axis = 0; axis < 3; axis++) {
        component->position[axis] = travel.position[axis] * actor->scale;
        component->scale[axis] = actor->scale;
    }
    for (int i = 0; i < 4; i++) {
        component->rotation[i] = travel.rotation[i];
    }
    return actor->time;
}

sp_status spi_actor_open(spi_actor *actor, sp_client *client, const char *profile) {
    sp_status status = sp_open(client, actor->character, SP_WITH(sp_session, .profile = profile));
    if (status != SP_OK) {
        return status;
    }
    return sp_bind_pose_source(client, actor->character,
                               SP_WITH(sp_pose_source, .user = actor, .find_bone = find_bone,
                                       .read_bone = read_bone, .read_component = read_component));
}

static sp_status report_boundaries(spi_actor *actor, sp_client *client) {
    sp_status status = SP_OK;
    while (status == SP_OK && actor->next_action < actor->action_count) {
        const spi_run_action *action = &actor->actions[actor->next_action];
        if (actor->time < (actor->acting ? action->end : action->start)) {
            break;
        }
        if (actor->acting) {
            status = sp_end_action(client, actor->character);
            actor->next_action++;
        } else {
            status = sp_start_action(client, actor->character,
                                     SP_WITH(sp_action, .context = action->context,
                                             .regions = &action->region,
                                             .region_count = action->region != NULL));
        }
        actor->acting = !actor->acting;
    }
    return status;
}

float spi_actor_speed(const spi_actor *actor, double time) {
    return (float)(spi_performance_travel(actor->performance, time).speed * actor->scale);
}

static float progress(float value, float from, float to) {
    return fminf(fmaxf((value - from) / (to - from), 0), 1);
}

/* Scale has no part in it: a giant who strolls is walking, however much ground it covers. */
static float gait_of(const spi_actor *actor) {
    spi_als_keys keys;
    spi_locomotion_settings als = spi_als_preset(actor->performance->meters_per_unit, &keys);
    float speed = spi_performance_travel(actor->performance, actor->time).speed;
    return 1 + progress(speed, als.walk_speed, als.run_speed) +
           progress(speed, als.run_speed, als.sprint_speed);
}

sp_status spi_actor_step(spi_actor *actor, sp_client *client, double time) {
    actor->time = time;
    sp_status status = report_boundaries(actor, client);
    if (status == SP_OK) {
        status = sp_bones_final(client, actor->character);
    }
    if (status != SP_OK) {
        return status;
    }
    return sp_request_play_rate(
        client, actor->character,
        SP_WITH(sp_locomotion, .speed = spi_actor_speed(actor, time), .gait = gait_of(actor)));
}
