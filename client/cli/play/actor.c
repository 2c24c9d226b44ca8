#include "client/cli/play/actor.h"

#include <math.h>

sp_status spi_actor_open(const spi_actor *actor, sp_client *client) {
    const spi_clip_setup *setup = actor->setup;
    return sp_open(client, actor->character,
                   SP_WITH(sp_session, .profile = setup->profile->name,
                           .name = setup->performance.clip->name));
}

static sp_status submit_snapshot(const spi_actor *actor, sp_client *client) {
    const spi_clip_setup *setup = actor->setup;
    spi_travel travel = spi_performance_travel(&setup->performance, actor->now.clip_time);
    sp_component component = {.rotation = {0, 0, 0, 1}};
    for (int axis = 0; axis < 3; axis++) {
        component.position[axis] = travel.position[axis] * actor->scale;
        component.scale[axis] = actor->scale;
    }
    float positions[3 * SPI_MAX_REQUIRED_BONES];
    float rotations[4 * SPI_MAX_REQUIRED_BONES];
    uint32_t count = setup->profile->bone_count;
    spi_performance_pose(&setup->performance, actor->now.clip_time, setup->bones, count, positions,
                         rotations);
    return sp_submit_snapshot(client, actor->character,
                              SP_WITH(sp_snapshot, .time = actor->now.time, .bone_count = count,
                                      .positions = positions, .rotations = rotations,
                                      .component = &component, .applied_rate = 1));
}

static sp_status report_start(const spi_actor *actor, sp_client *client,
                              const spi_run_action *action) {
    const sp_action *start =
        SP_WITH(sp_action, .context = action->context, .regions = &action->region,
                .region_count = action->region != NULL);
    return action->montage ? sp_start_montage(client, actor->character, action->montage, start)
                           : sp_start_action(client, actor->character, start);
}

static sp_status report_boundaries(spi_actor *actor, sp_client *client) {
    sp_status status = actor->now.rewound ? sp_report_teleport(client, actor->character) : SP_OK;
    while (status == SP_OK && actor->next_action < actor->schedule->action_count) {
        const spi_run_action *action = &actor->schedule->actions[actor->next_action];
        if (actor->now.time < (actor->acting ? action->end : action->start)) {
            break;
        }
        if (actor->acting) {
            status = action->montage ? sp_end_montage(client, actor->character, action->montage)
                                     : sp_end_action(client, actor->character);
            actor->next_action++;
        } else {
            status = report_start(actor, client, action);
        }
        actor->acting = !actor->acting;
    }
    return status;
}

float spi_actor_speed(const spi_actor *actor, double clip_time) {
    return (float)(spi_performance_travel(&actor->setup->performance, clip_time).speed *
                   actor->scale);
}

static float progress(float value, float from, float to) {
    return fminf(fmaxf((value - from) / (to - from), 0), 1);
}

/* Scale has no part in it: a giant who strolls is walking, however much ground it covers. */
static float gait_of(const spi_actor *actor) {
    const spi_locomotion_settings *authored = &actor->setup->profile->locomotion;
    float speed = spi_performance_travel(&actor->setup->performance, actor->now.clip_time).speed;
    return 1 + progress(speed, authored->walk_speed, authored->run_speed) +
           progress(speed, authored->run_speed, authored->sprint_speed);
}

sp_status spi_actor_step(spi_actor *actor, sp_client *client, spi_moment moment) {
    actor->now = moment;
    sp_status status = report_boundaries(actor, client);
    if (status == SP_OK) {
        status = submit_snapshot(actor, client);
    }
    if (status != SP_OK) {
        return status;
    }
    return sp_request_play_rate(client, actor->character,
                                SP_WITH(sp_locomotion,
                                        .speed = spi_actor_speed(actor, moment.clip_time),
                                        .gait = gait_of(actor)));
}
