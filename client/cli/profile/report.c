#include "client/cli/profile/report.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "client/calibration/legs.h"
#include "client/cli/profile/misfit.h"
#include "client/cli/profile/pinned_actions.h"
#include "client/cli/profile/profile_json.h"
#include "sixphase/v1/profile.pb-c.h"

enum {
    LABEL_WIDTH = 18
};

static void print_label(spi_terminal *terminal, const char *label) {
    spi_print(terminal, "  ");
    spi_print_name(terminal, SPI_STYLE_PLAIN, label, 0);
    int gap = LABEL_WIDTH - spi_name_width(terminal, label);
    spi_print(terminal, "%*s", gap > 2 ? gap : 2, "");
}

static void print_heading(spi_terminal *terminal, const char *heading) {
    spi_print_styled(terminal, SPI_STYLE_BOLD, "\n%s\n", heading);
}

static void print_points(spi_terminal *terminal, const spi_profile *profile,
                         const spi_point *points, uint32_t count) {
    for (const spi_point *point = points; point < points + count; point++) {
        spi_print(terminal, "%s", point > points ? ", " : "");
        spi_print_name(terminal, SPI_STYLE_PLAIN, profile->bones[point->bone], 0);
        if (point->has_offset) {
            spi_print(terminal, " + (%g, %g, %g)", (double)point->offset[0],
                      (double)point->offset[1], (double)point->offset[2]);
        }
        if (point->weight != 1) {
            spi_print(terminal, " with weight %g", (double)point->weight);
        }
    }
}

static void print_region(spi_terminal *terminal, const spi_profile *profile,
                         const spi_region *region) {
    print_label(terminal, region->name);
    print_points(terminal, profile, region->points, region->point_count);
    if (region->point_count == 0) {
        spi_print(terminal, "the component's travel");
    }
    if (region->relative_to != SPI_NO_BONE) {
        spi_print(terminal, "; relative to ");
        spi_print_name(terminal, SPI_STYLE_PLAIN, profile->bones[region->relative_to], 0);
    }
    const char *holder = profile->spec.regions[region - profile->regions].held_by;
    if (holder) {
        spi_print(terminal, "; held by ");
        spi_print_name(terminal, SPI_STYLE_PLAIN, holder, 0);
    }
    if (region->sensitivity != 1) {
        spi_print(terminal, "; sensitivity %g", (double)region->sensitivity);
    }
    spi_print(terminal, "%s\n", region->world_space ? "; in world space" : "");
}

static void print_foot(spi_terminal *terminal, const spi_profile *profile, uint32_t index) {
    const spi_foot *foot = &profile->feet[index];
    const sp_foot *spec = &profile->spec.feet[index];
    print_label(terminal, foot->name);
    print_points(terminal, profile, foot->points, foot->point_count);
    if (spec->hip) {
        spi_print(terminal, "; hip ");
        spi_print_name(terminal, SPI_STYLE_PLAIN, spec->hip, 0);
        spi_print(terminal, ", knee ");
        spi_print_name(terminal, SPI_STYLE_PLAIN, spec->knee, 0);
    } else if (profile->plants_feet) {
        spi_print(terminal, "; no hip and knee, so its reach is unknown");
    }
    spi_print(terminal, "\n");
}

static void print_required_bones(spi_terminal *terminal, const spi_profile *profile) {
    int column = 0;
    for (uint32_t i = 0; i < profile->bone_count; i++) {
        int width = 2 + spi_name_width(terminal, profile->bones[i]);
        if (column > 0 && column + width > terminal->width) {
            spi_print(terminal, "\n");
            column = 0;
        }
        spi_print(terminal, "  ");
        spi_print_name(terminal, SPI_STYLE_PLAIN, profile->bones[i], 0);
        column += width;
    }
    spi_print(terminal, "%s\n", column > 0 ? "" : "  none");
}

/* Names match as they are typed, and this slip would not show in the list. */
static void print_stray_spaces(spi_terminal *terminal, const spi_profile *profile) {
    for (uint32_t i = 0; i < profile->bone_count; i++) {
        const char *bone = profile->bones[i];
        if (bone[0] == ' ' || bone[strlen(bone) - 1] == ' ') {
            spi_print(terminal, "  \"");
            spi_print_name(terminal, SPI_STYLE_ALERT, bone, 0);
            spi_print(terminal, "\" begins or ends with a space; does the game's bone too?\n");
        }
    }
}

static void print_rig(spi_terminal *terminal, const spi_profile *profile) {
    print_heading(terminal, "Regions");
    for (uint32_t i = 0; i < profile->region_count; i++) {
        print_region(terminal, profile, &profile->regions[i]);
    }
    spi_print(terminal, "%s", profile->region_count > 0 ? "" : "  none, so no stages\n");
    print_heading(terminal, "Feet");
    for (uint32_t i = 0; i < profile->foot_count; i++) {
        print_foot(terminal, profile, i);
    }
    spi_print(terminal, "%s",
              profile->foot_count > 0 ? "" : "  none, so no footfalls and no measured rate\n");
    print_heading(terminal, "Required bones");
    print_required_bones(terminal, profile);
    print_stray_spaces(terminal, profile);
}

static void print_motion(spi_terminal *terminal, const spi_profile *profile) {
    print_heading(terminal, "Motion");
    print_label(terminal, "stages");
    const char *separator = "";
    for (int stage = SP_STAGE_ONSET; stage <= SP_STAGE_SETTLE; stage++) {
        if (profile->stages >> stage & 1) {
            const char *name = sixphase__v1__stage__descriptor.values[stage].name;
            spi_print(terminal, "%s%s", separator, name + sizeof "STAGE");
            separator = " ";
        }
    }
    const spi_motion_settings *motion = &profile->motion;
    spi_print(terminal, "\n%s%s%s%s", motion->disable_signals ? "  disable_signals\n" : "",
              motion->disable_region_signals ? "  disable_region_signals\n" : "",
              motion->only_during_action ? "  only_during_action\n" : "",
              motion->ignore_state_transitions ? "  ignore_state_transitions\n" : "");
}

static void print_gait(spi_terminal *terminal, const char *gait, float speed,
                       const sp_curve *stride) {
    print_label(terminal, gait);
    spi_print(terminal, "%g units/s", (double)speed);
    if (stride && stride->key_count > 0) {
        spi_print(terminal, "; a stride curve of %zu key%s", stride->key_count,
                  stride->key_count == 1 ? "" : "s");
    }
    spi_print(terminal, "\n");
}

static void print_locomotion(spi_terminal *terminal, const spi_locomotion_settings *settings) {
    static const char *const modes[] = {
        [SP_RATE_MODE_DEFAULT] = "SCALE_CORRECTED from scale 1 up, and ALS below it",
        [SP_RATE_MODE_ALS] = "ALS",
        [SP_RATE_MODE_SCALE_CORRECTED] = "SCALE_CORRECTED",
        [SP_RATE_MODE_MEASURED] = "MEASURED",
    };
    print_heading(terminal, "Locomotion");
    print_label(terminal, "mode");
    spi_print(terminal, "%s\n", modes[settings->mode]);
    print_gait(terminal, "walk", settings->walk_speed, &settings->walk_stride);
    print_gait(terminal, "run", settings->run_speed, &settings->run_stride);
    print_gait(terminal, "sprint", settings->sprint_speed, NULL);
    print_gait(terminal, "crouch", settings->crouch_speed, &settings->crouch_stride);
    print_label(terminal, "play rate");
    spi_print(terminal, "%g to %g; crouched, to %g\n", (double)settings->min_rate,
              (double)settings->max_rate, (double)settings->max_crouch_rate);
}

static void print_planting(spi_terminal *terminal, const spi_profile *profile) {
    print_label(terminal, "plant_feet");
    if (profile->spec.flags & SP_PROFILE_PLANT_FEET) {
        spi_print(terminal, "%s\n", profile->plants_feet ? "on" : "on, but there are no feet");
    } else {
        spi_print(terminal, "off\n");
    }
}

static void print_false_legs(spi_terminal *terminal, const spi_profile *profile, spi_clip clip) {
    for (uint32_t i = 0; profile->plants_feet && i < profile->foot_count; i++) {
        const sp_foot *foot = &profile->spec.feet[i];
        if (foot->hip && !spi_foot_has_rigid_leg(&(spi_clip_set){&clip, 1}, foot)) {
            spi_print_styled(terminal, SPI_STYLE_ALERT, "The foot ");
            spi_print_name(terminal, SPI_STYLE_ALERT, foot->name, 0);
            spi_print_styled(terminal, SPI_STYLE_ALERT,
                             " does not hang from two rigid bones; check its hip and knee.\n");
        }
    }
}

static void print_doubts(spi_terminal *terminal, const spi_profile *profile,
                         const spi_performance *performance) {
    spi_print(terminal, "\nThe clip has every required bone.\n");
    spi_misfits misfits = spi_find_misfits(profile, performance);
    for (size_t i = 0; i < misfits.count; i++) {
        spi_print_styled(terminal, SPI_STYLE_ALERT, "But %s.\n", misfits.sentences[i].message);
    }
    print_false_legs(terminal, profile, *performance->clip);
}

void spi_print_profile(spi_terminal *terminal, const spi_profile *profile,
                       const spi_performance *performance) {
    spi_print_name(terminal, SPI_STYLE_BOLD, profile->name, 0);
    spi_print(terminal, ": %c up, %g m a unit, %g units (%.3g m) tall\n",
              'X' + spi_profile_up(profile), (double)profile->meters_per_unit,
              (double)profile->height, (double)profile->height * profile->meters_per_unit);
    print_rig(terminal, profile);
    print_motion(terminal, profile);
    print_locomotion(terminal, &profile->locomotion);
    print_planting(terminal, profile);
    print_heading(terminal, "Actions");
    spi_print_pinned_actions(terminal, profile);
    if (performance) {
        print_doubts(terminal, profile, performance);
    }
}

static char *bones_json(const spi_profile *profile) {
    json_t *list = json_array();
    bool whole = list != NULL;
    for (uint32_t i = 0; whole && i < profile->bone_count; i++) {
        whole = json_array_append_new(list, json_string(profile->bones[i])) == 0;
    }
    char *json = whole ? json_dumps(list, JSON_COMPACT | JSON_ENSURE_ASCII) : NULL;
    json_decref(list);
    return json;
}

bool spi_print_profile_json(spi_terminal *terminal, const spi_profile *profile, spi_error *error) {
    char *resolved = spi_profile_spec_json_line(&profile->spec);
    char *bones = bones_json(profile);
    bool whole = resolved && bones;
    if (whole) {
        spi_print(terminal, "{\"profile\":%s,\"required_bones\":%s}\n", resolved, bones);
    }
    free(resolved);
    free(bones);
    return whole || spi_fail(error, "there is no memory to print the profile");
}
