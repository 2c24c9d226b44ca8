#include "client/cli/calibrate/calibration.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "core/model/name.h"

/* The plainest name among the clips that go somewhere; of equals, the first. */
static void choose_clip_for(spi_calibration *calibration, spi_gait_kind gait) {
    spi_calibrated_clip *chosen = NULL;
    int least_doubt = INT_MAX;
    for (size_t i = 0; i < calibration->clip_count; i++) {
        spi_calibrated_clip *each = &calibration->clips[i];
        spi_gait_name name = spi_gait_name_read(each->clip->name);
        if (name.gait == gait && each->pace.ground_speed > 0 && name.doubt < least_doubt) {
            chosen = each;
            least_doubt = name.doubt;
        }
    }
    if (chosen) {
        chosen->gait = gait;
    }
}

/* A loop of steps is a gait, and its legs' swings are no strikes. */
static bool measure_clip(const spi_clip_rig *rig, spi_calibrated_clip *each, spi_error *error) {
    spi_performance performance;
    if (!spi_performance_open_any(&performance, each->clip, &rig->hints, error)) {
        return false;
    }
    bool measured = spi_measure_pace(&rig->profile, &performance, &each->pace, error);
    if (measured && !(performance.loops && each->pace.ground_speed > 0)) {
        measured = spi_find_strikes(&rig->profile, &performance, &each->strikes, error);
    }
    spi_performance_close(&performance);
    return measured;
}

/* Whether a profile could take one more action, of this context. */
static bool can_pin(const spi_calibration *calibration, const char *context) {
    for (size_t i = 0; i < calibration->action_count; i++) {
        if (strcmp(calibration->actions[i].context, context) == 0) {
            return false;
        }
    }
    return calibration->action_count < SPI_MAX_ACTIONS && context[0] &&
           spi_name_check(context, "a context", NULL) == SP_OK;
}

static void pin_strikes(spi_calibration *calibration, spi_calibrated_clip *each) {
    each->pinned = each->strikes.count > 0 && can_pin(calibration, each->clip->name);
    if (each->pinned) {
        calibration->actions[calibration->action_count++] =
            (sp_pinned_action){.context = each->clip->name,
                               .strikes = each->strikes.items,
                               .strike_count = (uint32_t)each->strikes.count};
    }
}

bool spi_calibrate(spi_calibration *calibration, const spi_clip_file *file, const spi_clip *only,
                   spi_error *error) {
    size_t count = only ? 1 : file->clip_count;
    *calibration = (spi_calibration){0};
    if (!spi_clip_rig_find(&calibration->rig, file, error)) {
        return false;
    }
    calibration->clips = spi_allocate_zeroed(NULL, count, sizeof *calibration->clips);
    calibration->actions = spi_allocate_zeroed(NULL, count, sizeof *calibration->actions);
    if (!calibration->clips || !calibration->actions) {
        return spi_fail(error, "there is no memory for %zu clips", count);
    }
    calibration->clip_count = count;
    for (size_t i = 0; i < count; i++) {
        spi_calibrated_clip *each = &calibration->clips[i];
        *each = (spi_calibrated_clip){only ? only : &file->clips[i], .gait = SPI_GAIT_NONE};
        if (!measure_clip(&calibration->rig, each, error)) {
            spi_error_locate(error, "clip \"%s\"", each->clip->name);
            return false;
        }
        pin_strikes(calibration, each);
    }
    for (int gait = 0; gait < SPI_GAIT_NONE; gait++) {
        choose_clip_for(calibration, (spi_gait_kind)gait);
    }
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
    profile.rate_mode = profile.foot_count > 0 ? SP_RATE_MODE_MEASURED : SP_RATE_MODE_DEFAULT;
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
        spi_release(NULL, calibration->clips[i].strikes.items);
    }
    spi_release(NULL, calibration->actions);
    spi_release(NULL, calibration->clips);
    *calibration = (spi_calibration){0};
}
