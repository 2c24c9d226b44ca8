#include "client/cli/play/character.h"

#include <math.h>

sp_status spi_character_open(const spi_character *character, sp_client *client) {
    const spi_clip_setup *setup = character->setup;
    return sp_open(client, character->id,
                   SP_WITH(sp_session, .profile = setup->profile->name,
                           .name = setup->performance.clip->name));
}

static sp_status submit_snapshot(const spi_character *character, sp_client *client) {
    const spi_clip_setup *setup = character->setup;
    spi_travel travel = spi_performance_travel(&setup->performance, character->now.clip_time);
    sp_component component = {.rotation = {0, 0, 0, 1}};
    for (int axis = 0; axis < 3; axis++) {
        component.position[axis] = travel.position[axis] * character->scale;
        component.scale[axis] = character->scale;
    }
    float positions[3 * SPI_MAX_REQUIRED_BONES];
    float rotations[4 * SPI_MAX_REQUIRED_BONES];
    uint32_t count = setup->profile->bone_count;
    spi_performance_pose(&setup->performance, character->now.clip_time, setup->bones, count,
                         positions, rotations);
    return sp_submit_snapshot(client, character->id,
                              SP_WITH(sp_snapshot, .time = character->now.time, .bone_count = count,
                                      .positions = positions, .rotations = rotations,
                                      .component = &component, .applied_rate = 1));
}

static sp_status report_start(const spi_character *character, sp_client *client,
                              const spi_run_action *action) {
    const sp_action *start =
        SP_WITH(sp_action, .context = action->context, .regions = &action->region,
                .region_count = action->region != NULL, .position = action->position,
                .loop_length = action->loop_length);
    return action->montage ? sp_start_montage(client, character->id, action->montage, start)
                           : sp_start_action(client, character->id, start);
}

static sp_status report_boundaries(spi_character *character, sp_client *client) {
    sp_status status = character->now.rewound ? sp_report_teleport(client, character->id) : SP_OK;
    while (status == SP_OK && character->next_action < character->schedule->action_count) {
        const spi_run_action *action = &character->schedule->actions[character->next_action];
        if (character->now.time < (character->acting ? action->end : action->start)) {
            break;
        }
        if (character->acting) {
            status = action->montage ? sp_end_montage(client, character->id, action->montage)
                                     : sp_end_action(client, character->id);
            character->next_action++;
        } else {
            status = report_start(character, client, action);
        }
        character->acting = !character->acting;
    }
    return status;
}

float spi_character_speed(const spi_character *character, double clip_time) {
    return (float)(spi_performance_travel(&character->setup->performance, clip_time).speed *
                   character->scale);
}

static float progress(float value, float from, float to) {
    return fminf(fmaxf((value - from) / (to - from), 0), 1);
}

/* Scale has no part in it: a giant who strolls is walking, however much ground it covers. */
static float gait_of(const spi_character *character) {
    const spi_locomotion_settings *authored = &character->setup->profile->locomotion;
    float speed =
        spi_performance_travel(&character->setup->performance, character->now.clip_time).speed;
    return 1 + progress(speed, authored->walk_speed, authored->run_speed) +
           progress(speed, authored->run_speed, authored->sprint_speed);
}

sp_status spi_character_step(spi_character *character, sp_client *client, spi_moment moment) {
    character->now = moment;
    sp_status status = report_boundaries(character, client);
    if (status == SP_OK) {
        status = submit_snapshot(character, client);
    }
    if (status != SP_OK) {
        return status;
    }
    return sp_request_play_rate(client, character->id,
                                SP_WITH(sp_locomotion,
                                        .speed = spi_character_speed(character, moment.clip_time),
                                        .gait = gait_of(character)));
}
