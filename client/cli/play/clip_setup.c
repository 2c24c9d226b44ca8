#include "client/cli/play/clip_setup.h"

#include <stdlib.h>
#include <string.h>

#include "client/cli/profile/misfit.h"
#include "client/cli/profile/profile_json.h"

bool spi_clip_setup_source_check(const spi_clip_setup_source *source, spi_error *error) {
    return source->file || !source->clip ||
           spi_fail(error, "--clip chooses among a file's clips, and no file was given");
}

static const spi_clip *make_demo(spi_clip_setup *setup, spi_error *error) {
    for (size_t i = 0; i < SPI_DEMO_PUNCH_COUNT; i++) {
        const spi_demo_punch *punch = &spi_demo_punches[i];
        setup->actions[setup->action_count++] = (spi_run_action){
            punch->name, punch->left ? "left_arm" : "right_arm", punch->start, punch->end};
    }
    return spi_demo_motion(&setup->demo, error) ? &setup->demo : NULL;
}

static bool load_als_profile(spi_clip_setup *setup, bool plant_feet, spi_error *error) {
    spi_als_keys keys;
    float unit = setup->performance.meters_per_unit;
    sp_profile spec = {
        .name = "clip", .flags = plant_feet ? SP_PROFILE_PLANT_FEET : 0, .meters_per_unit = unit};
    spi_locomotion_settings als = spi_als_preset(unit, &keys);
    spi_locomotion_settings_store(&als, &spec);
    char *json = spi_profile_spec_json(&spec);
    if (!json) {
        return spi_fail(error, "there is no memory for the clip's profile");
    }
    bool loaded = spi_profile_file_read(spec.name, json, strlen(json), &setup->performance,
                                        &setup->profile_file, error);
    free(json);
    return loaded;
}

static bool perform(spi_clip_setup *setup, const spi_clip *clip,
                    const spi_clip_setup_source *source, spi_error *error) {
    spi_performance *performance = &setup->performance;
    if (!spi_performance_open_any(performance, clip, NULL, error)) {
        return false;
    }
    return source->profile || performance->humanoid ||
           spi_fail(error, "its bones' names tell no humanoid; give a --profile, such as the one "
                           "that `sixphase calibrate` writes");
}

/* What a profile says of the body outweighs what the clip suggests. */
static bool obey_profile(spi_clip_setup *setup, spi_error *error) {
    spi_performance *performance = &setup->performance;
    const spi_profile *profile = setup->profile;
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

static bool find_bones(spi_clip_setup *setup, spi_error *error) {
    const spi_skeleton *skeleton = &setup->performance.clip->skeleton;
    setup->bones = spi_allocate_zeroed(NULL, setup->profile->bone_count + 1, sizeof(int));
    if (!setup->bones) {
        return spi_fail(error, "there is no memory for the profile's bones");
    }
    /* Backward, since of two bones with one name the first counts. */
    for (size_t i = skeleton->bone_count; i-- > 0;) {
        int required = spi_profile_find_bone(setup->profile, skeleton->names[i]);
        if (required >= 0) {
            setup->bones[required] = (int)i;
        }
    }
    return true;
}

/* An action whose region the profile lacks takes over all that it has. */
static void fit_actions(spi_clip_setup *setup) {
    for (size_t i = 0; i < setup->action_count; i++) {
        spi_run_action *action = &setup->actions[i];
        int region = spi_profile_find_region(setup->profile, action->region);
        action->region = region < 0 ? NULL : setup->profile->regions[region].name;
    }
}

bool spi_clip_setup_open(spi_clip_setup *setup, const spi_clip_setup_source *source,
                         spi_error *error) {
    *setup = (spi_clip_setup){0};
    if (source->file && !spi_clip_file_load(source->file, &setup->clip_file, error)) {
        return false;
    }
    const spi_clip *clip = source->file
                               ? spi_clip_file_choose(&setup->clip_file, source->clip, error)
                               : make_demo(setup, error);
    if (!clip || !perform(setup, clip, source, error)) {
        spi_error_locate(error, "%s", source->file ? source->file : "the demo");
        return false;
    }
    if (!(source->profile ? spi_profile_file_load(source->profile, &setup->performance,
                                                  &setup->profile_file, error)
                          : load_als_profile(setup, source->plant_feet, error))) {
        return false;
    }
    setup->profile = setup->profile_file.profile;
    spi_warn_of_misfits(setup->profile, &setup->performance);
    fit_actions(setup);
    return obey_profile(setup, error) && find_bones(setup, error);
}

void spi_clip_setup_close(spi_clip_setup *setup) {
    spi_release(NULL, setup->bones);
    spi_profile_file_free(&setup->profile_file);
    spi_performance_close(&setup->performance);
    spi_clip_file_free(&setup->clip_file);
    spi_clip_free(&setup->demo);
    *setup = (spi_clip_setup){0};
}

sp_status spi_clip_setup_define(const spi_clip_setup *setup, sp_client *client) {
    return sp_load_profile(client, setup->profile_file.bytes, setup->profile_file.size);
}

vec3s spi_clip_setup_locate(const spi_clip_setup *setup, const spi_point *point, double time) {
    spi_bone_transform bone;
    spi_performance_pose(&setup->performance, time, &setup->bones[point->bone], 1, bone.position,
                         bone.rotation);
    vec3s offset = glms_quat_rotatev(
        spi_rotation_of(&bone), spi_vector(point->offset[0], point->offset[1], point->offset[2]));
    return glms_vec3_add(spi_position_of(&bone), offset);
}
