#include "client/calibration/gait_blend.h"

#include <math.h>

#include "base/memory.h"

/* A person's walk, run and sprint in heights a second, as in a profile's defaults. */
static const float USUAL[] = {1.5f / 1.8f, 3.5f / 1.8f, 6 / 1.8f};

/* One that is not known is in the usual proportion to the nearest that is, or else to the height.
 */
static float speed_of(const sp_profile *profile, spi_gait_kind gait) {
    const float known[] = {profile->walk_speed, profile->run_speed, profile->sprint_speed};
    const spi_gait_kind nearest[] = {gait, SPI_GAIT_RUN, SPI_GAIT_WALK, SPI_GAIT_SPRINT};
    for (const spi_gait_kind *each = nearest; each < nearest + SPI_COUNT(nearest); each++) {
        if (known[*each] > 0) {
            return known[*each] * (USUAL[gait] / USUAL[*each]);
        }
    }
    return USUAL[gait] * profile->height;
}

/* From 0 to 1, also where a run is no faster than its walk. */
static float progress(float speed, float from, float to) {
    return speed <= from ? 0 : (speed - from) / (fmaxf(to, speed) - from);
}

spi_gait_blend spi_gait_blend_of(const sp_profile *profile, const spi_calibrated_clip *clip) {
    float ground_speed = clip->pace.ground_speed;
    spi_gait_kind named = spi_gait_name_read(clip->name).gait;
    /* A roll or a lunge also covers ground, but its rate must not follow the character's speed. */
    bool is_gait = named != SPI_GAIT_NONE || (clip->loops && clip->hits.count == 0);
    if (ground_speed == 0 || !is_gait) {
        return (spi_gait_blend){0};
    }
    if (named == SPI_GAIT_CROUCH) {
        return (spi_gait_blend){1, .crouch = 1};
    }
    if (named != SPI_GAIT_NONE) {
        return (spi_gait_blend){1 + (float)named};
    }
    float run = speed_of(profile, SPI_GAIT_RUN);
    return (spi_gait_blend){1 + progress(ground_speed, speed_of(profile, SPI_GAIT_WALK), run) +
                            progress(ground_speed, run, speed_of(profile, SPI_GAIT_SPRINT))};
}
