#include "client/cli/play/production.h"

#include <stdlib.h>
#include <string.h>

#include "client/cli/profile/profile_json.h"

bool spi_production_source_check(const spi_production_source *source, spi_error *error) {
    return source->file || !source->clip ||
           spi_fail(error, "--clip chooses among a file's clips, and no file was given");
}

static const spi_clip *make_demo(spi_production *production, spi_error *error) {
    for (size_t i = 0; i < SPI_DEMO_PUNCH_COUNT; i++) {
        const spi_demo_punch *punch = &spi_demo_punches[i];
        production->actions[production->action_count++] = (spi_run_action){
            punch->name, punch->left ? "left_arm" : "right_arm", punch->start, punch->end};
    }
    return spi_demo_motion(&production->demo, error) ? &production->demo : NULL;
}

static bool load_als_profile(spi_production *production, spi_error *error) {
    spi_als_keys keys;
    float unit = production->performance.meters_per_unit;
    spi_profile_spec spec = {
        .name = "clip", .meters_per_unit = unit, .locomotion = spi_als_preset(unit, &keys)};
    char *json = spi_profile_spec_json(&spec);
    if (!json) {
        return spi_fail(error, "out of memory");
    }
    bool loaded = spi_profile_file_read(spec.name, json, strlen(json), &production->performance,
                                        &production->profile_file, error);
    free(json);
    return loaded;
}

static bool perform(spi_production *production, const spi_clip *clip,
                    const spi_production_source *source, spi_error *error) {
    spi_performance *performance = &production->performance;
    if (!spi_performance_open_any(performance, clip, NULL, error)) {
        return false;
    }
    return source->profile || performance->humanoid ||
           spi_fail(error, "its bones' names tell no humanoid; give a --profile, such as the one "
                           "that `sixphase calibrate` writes");
}

/* What a profile says of the body outweighs what the clip suggests. */
static bool obey_profile(spi_production *production, spi_error *error) {
    spi_performance *performance = &production->performance;
    const spi_profile *profile = production->profile;
    const spi_clip *clip = performance->clip;
    spi_body_hints hints = {profile->height, .has_up = true, .up = spi_profile_up(profile)};
    if (hints.height != performance->height || hints.up != performance->up) {
        spi_performance_close(performance);
        if (!spi_performance_open_any(performance, clip, &hints, error)) {
            return false;
        }
    }
    performance->meters_per_unit = profile->meters_per_unit;
    return true;
}

static bool find_bones(spi_production *production, spi_error *error) {
    const spi_skeleton *skeleton = &production->performance.clip->skeleton;
    production->bones = spi_allocate_zeroed(NULL, production->profile->bone_count + 1, sizeof(int));
    if (!production->bones) {
        return spi_fail(error, "out of memory");
    }
    /* Backward, since of two bones with one name the first counts. */
    for (size_t i = skeleton->bone_count; i-- > 0;) {
        int required = spi_profile_find_bone(production->profile, skeleton->names[i]);
        if (required >= 0) {
            production->bones[required] = (int)i;
        }
    }
    return true;
}

/* An action whose region the profile lacks takes over all that it has. */
static void fit_actions(spi_production *production) {
    for (size_t i = 0; i < production->action_count; i++) {
        spi_run_action *action = &production->actions[i];
        int region = spi_profile_find_region(production->profile, action->region);
        action->region = region < 0 ? NULL : production->profile->regions[region].name;
    }
}

bool spi_production_open(spi_production *production, const spi_production_source *source,
                         spi_error *error) {
    *production = (spi_production){0};
    if (source->file && !spi_clip_file_load(source->file, &production->clip_file, error)) {
        return false;
    }
    const spi_clip *clip = source->file
                               ? spi_clip_file_choose(&production->clip_file, source->clip, error)
                               : make_demo(production, error);
    if (!clip || !perform(production, clip, source, error)) {
        spi_error_locate(error, "%s", source->file ? source->file : "the demo");
        return false;
    }
    if (!(source->profile ? spi_profile_file_load(source->profile, &production->performance,
                                                  &production->profile_file, error)
                          : load_als_profile(production, error))) {
        return false;
    }
    production->profile = production->profile_file.profile;
    fit_actions(production);
    return obey_profile(production, error) && find_bones(production, error);
}

void spi_production_close(spi_production *production) {
    spi_release(NULL, production->bones);
    spi_profile_file_free(&production->profile_file);
    spi_performance_close(&production->performance);
    spi_clip_file_free(&production->clip_file);
    spi_clip_free(&production->demo);
    *production = (spi_production){0};
}

sp_status spi_production_define(const spi_production *production, sp_client *client) {
    return sp_load_profile(client, production->profile_file.bytes, production->profile_file.size);
}

vec3s spi_production_locate(const spi_production *production, const spi_point *point, double time) {
    spi_bone_transform bone;
    spi_performance_pose(&production->performance, time, &production->bones[point->bone], 1,
                         bone.position, bone.rotation);
    vec3s offset = glms_quat_rotatev(
        spi_rotation_of(&bone), spi_vector(point->offset[0], point->offset[1], point->offset[2]));
    return glms_vec3_add(spi_position_of(&bone), offset);
}
