#include "client/calibration/calibration.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "client/calibration/local_play.h"
#include "client/calibration/required_bones.h"
#include "core/model/name.h"

bool spi_calibration_begin(spi_calibration *calibration, const spi_clip_set *sample,
                           spi_error *error) {
    *calibration = (spi_calibration){0};
    bool found = spi_clip_rig_find(&calibration->rig, sample, error);
    calibration->figure = calibration->rig.profile;
    return found;
}

void spi_calibration_describe(spi_calibration *calibration, spi_profile *profile) {
    const sp_profile *spec = &profile->spec;
    calibration->described = spi_profile_hold(profile);
    for (size_t i = 0; i < spec->region_count; i++) {
        calibration->regions[i] = spec->regions[i];
        calibration->regions[i].size = sizeof(sp_region);
    }
    for (size_t i = 0; i < spec->foot_count; i++) {
        calibration->feet[i] = spec->feet[i];
        calibration->feet[i].size = sizeof(sp_foot);
    }
    calibration->figure = (sp_profile){sizeof(sp_profile),
                                       .name = calibration->figure.name,
                                       .up_axis = spec->up_axis,
                                       .meters_per_unit = spec->meters_per_unit,
                                       .height = spec->height,
                                       .regions = calibration->regions,
                                       .region_count = spec->region_count,
                                       .feet = calibration->feet,
                                       .foot_count = spec->foot_count};
    memcpy(calibration->figure.forward, spec->forward, sizeof spec->forward);
}

/* The core would take a missing bone for a game's mistake, and only warn. */
static bool has_bones(const spi_calibration *calibration, const spi_clip *clip, spi_error *error) {
    spi_profile *profile = NULL;
    bool has = spi_profile_create(&calibration->figure, NULL, &profile, error) == SP_OK &&
               spi_profile_check_bones(profile, &clip->skeleton, error);
    spi_profile_release(profile);
    if (!has && calibration->described) {
        spi_error_locate(error, "the profile does not fit it");
    }
    return has;
}

static bool measure_clip(const sp_profile *figure, const spi_clip *clip, spi_calibrated_clip *each,
                         spi_error *error) {
    spi_body_hints hints = {figure->height, .has_up = true, .up = (int)figure->up_axis - SP_AXIS_X};
    spi_performance performance;
    if (!spi_performance_open_any(&performance, clip, &hints, error)) {
        return false;
    }
    each->seconds =
        spi_performance_start(&performance) + performance.last_time - performance.first_time;
    each->loops = performance.loops;
    bool measured =
        spi_measure_pace(figure, &performance, &each->pace, error) &&
        spi_find_footfalls(figure, &performance, &each->pace, &each->footfalls, error) &&
        spi_find_clip_hits(figure, &performance, &each->hits, error) &&
        spi_find_strikes(figure, &performance, &each->hits, &each->strikes, error);
    spi_performance_close(&performance);
    return measured;
}

bool spi_calibrated_clip_acts(const spi_calibrated_clip *each) {
    return each->hits.count > 0 || each->strikes.count > 0;
}

/* In a full profile, a clip that is only marked as no attack gives up its place to one that acts.
 */
static bool make_room(spi_calibration *calibration, const spi_calibrated_clip *each) {
    for (size_t i = calibration->clip_count; spi_calibrated_clip_acts(each) && i-- > 0;) {
        spi_calibrated_clip *other = &calibration->clips[i];
        if (other->pinning == SPI_PINNED && !spi_calibrated_clip_acts(other)) {
            other->pinning = SPI_PROFILE_IS_FULL;
            return true;
        }
    }
    return false;
}

static spi_pinning pin(spi_calibration *calibration, const spi_calibrated_clip *each) {
    for (size_t i = 0; i < calibration->action_count; i++) {
        if (strcmp(calibration->actions[i].context, each->name) == 0) {
            return SPI_NAME_IS_TAKEN;
        }
    }
    if (!each->name[0] || spi_name_check(each->name, "a context", NULL) != SP_OK) {
        return SPI_NAME_IS_NO_CONTEXT;
    }
    bool fits = calibration->action_count < SPI_MAX_ACTIONS || make_room(calibration, each);
    return fits ? SPI_PINNED : SPI_PROFILE_IS_FULL;
}

/* They point into the clips, which move as their array grows. */
static void list_actions(spi_calibration *calibration) {
    calibration->action_count = 0;
    for (size_t i = 0; i < calibration->clip_count; i++) {
        const spi_calibrated_clip *each = &calibration->clips[i];
        if (each->pinning == SPI_PINNED) {
            calibration->actions[calibration->action_count++] =
                (sp_pinned_action){sizeof(sp_pinned_action),
                                   .context = each->name,
                                   .strikes = each->strikes.items,
                                   .strike_count = (uint32_t)each->strikes.count,
                                   .hits = each->hits.items,
                                   .hit_count = (uint32_t)each->hits.count,
                                   .flags = each->hits.count ? 0 : SP_PINNED_NO_ATTACK,
                                   .confidence = each->hits.confidence};
        }
    }
}

/* A gait's speed comes from the plainest name among the clips that go somewhere; of equals, the
 * first. */
static spi_gait_kind claim_gait(spi_calibration *calibration, const spi_calibrated_clip *each) {
    spi_gait_name name = spi_gait_name_read(each->name);
    if (name.gait == SPI_GAIT_NONE || each->pace.ground_speed == 0) {
        return SPI_GAIT_NONE;
    }
    for (size_t i = 0; i < calibration->clip_count; i++) {
        spi_calibrated_clip *holder = &calibration->clips[i];
        if (holder->gait == name.gait) {
            if (spi_gait_name_read(holder->name).doubt <= name.doubt) {
                return SPI_GAIT_NONE;
            }
            holder->gait = SPI_GAIT_NONE;
        }
    }
    return name.gait;
}

static void free_clip(spi_calibrated_clip *each) {
    spi_release(NULL, each->name);
    spi_release(NULL, each->footfalls.items);
    spi_release(NULL, each->strikes.items);
}

bool spi_calibration_add(spi_calibration *calibration, const spi_clip *clip, const char *path,
                         spi_error *error) {
    spi_calibrated_clip each = {spi_copy_text(NULL, clip->name), path};
    if (each.name && !(has_bones(calibration, clip, error) &&
                       measure_clip(&calibration->figure, clip, &each, error))) {
        free_clip(&each);
        spi_error_locate(error, "clip \"%s\"", clip->name);
        return false;
    }
    size_t size = (calibration->clip_count + 1) * sizeof each;
    spi_calibrated_clip *clips = each.name ? realloc(calibration->clips, size) : NULL;
    if (!clips) {
        free_clip(&each);
        return spi_fail(error, "there is no memory for another clip");
    }
    calibration->clips = clips;
    each.pinning = pin(calibration, &each);
    each.gait = claim_gait(calibration, &each);
    clips[calibration->clip_count++] = each;
    list_actions(calibration);
    return true;
}

/* People read and edit a profile, and nothing here is measured to more than four digits. */
static float rounded(float value) {
    char digits[32];
    (void)snprintf(digits, sizeof digits, "%.4g", value);
    return strtof(digits, NULL);
}

sp_profile spi_calibration_profile(const spi_calibration *calibration) {
    float speeds[SPI_GAIT_NONE + 1] = {0};
    for (size_t i = 0; i < calibration->clip_count; i++) {
        speeds[calibration->clips[i].gait] = rounded(calibration->clips[i].pace.ground_speed);
    }
    sp_profile profile = calibration->rig.profile;
    profile.name = NULL;
    profile.height = rounded(profile.height);
    profile.meters_per_unit = rounded(profile.meters_per_unit);
    profile.rate_mode =
        calibration->figure.foot_count > 0 ? SP_RATE_MODE_MEASURED : SP_RATE_MODE_DEFAULT;
    profile.walk_speed = speeds[SPI_GAIT_WALK];
    profile.run_speed = speeds[SPI_GAIT_RUN];
    profile.sprint_speed = speeds[SPI_GAIT_SPRINT];
    profile.crouch_speed = speeds[SPI_GAIT_CROUCH];
    profile.actions = calibration->actions;
    profile.action_count = calibration->action_count;
    return profile;
}

void spi_calibration_free(spi_calibration *calibration) {
    for (size_t i = 0; i < calibration->clip_count; i++) {
        free_clip(&calibration->clips[i]);
    }
    free(calibration->clips);
    spi_profile_release(calibration->described);
    *calibration = (spi_calibration){0};
}
