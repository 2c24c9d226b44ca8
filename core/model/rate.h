/* Play rates, from authored speeds and stride curves or from a measurement. docs/motion.md has the
 * formulas. */
#ifndef SPI_MODEL_RATE_H
#define SPI_MODEL_RATE_H

#include <math.h>
#include <stdbool.h>

#include "core/model/curve.h"
#include "core/model/number.h"
#include "core/model/status.h"

/* Zero is the default of each field. In a profile, the defaults have been filled in. */
typedef struct spi_locomotion_settings {
    sp_rate_mode mode;
    float walk_speed; /* units a second, at rate 1 */
    float run_speed;
    float sprint_speed;
    float crouch_speed;
    sp_curve walk_stride;
    sp_curve run_stride;
    sp_curve crouch_stride;
    float max_rate;
    float max_crouch_rate;
    float min_rate;
} spi_locomotion_settings;

/* A request for a play rate. */
typedef struct spi_locomotion {
    float speed;  /* units a second */
    float gait;   /* 1 walk, 2 run, 3 sprint */
    float crouch; /* 0 standing, 1 crouched */
    float scale;  /* 0 for the last snapshot's */
} spi_locomotion;

/* What a character's feet have shown. Zeroed, it is nothing yet. */
typedef struct spi_measurement {
    float ground_speed; /* of the animation: units a second, at rate 1 and scale 1 */
    float confidence;   /* from 0 to 1 */
    float slide;        /* units a second over the ground, along the travel, in the last stance */
    bool has_slide;
} spi_measurement;

/* No animation plays beyond these rates, and between them no speed or threshold overflows. */
static inline float spi_rate_bounded(float rate) {
    return spi_clampf(rate, 1e-3f, 1e3f);
}

/* The rate of an action or a pose that gives 0 for "as authored". */
static inline float spi_rate_or_one(float rate) {
    return rate > 0 ? spi_rate_bounded(rate) : 1;
}

/* The magnitude of the request's scale, or else that of the last snapshot. */
static inline float spi_locomotion_scale(const spi_locomotion *locomotion, float snapshot_scale) {
    float scale = fabsf(locomotion->scale);
    return scale > 0 ? scale : snapshot_scale;
}

/* Room for the keys of ALS's own curves. */
typedef struct spi_als_keys {
    sp_curve_key walk[3];
    sp_curve_key run[3];
} spi_als_keys;

/* ALS's own speeds and stride curves, in a profile's units. The curves point into `keys`. */
spi_locomotion_settings spi_als_preset(float meters_per_unit, spi_als_keys *keys);

/* The settings from, and into, the members that an sp_profile has for them. */
spi_locomotion_settings spi_locomotion_settings_of(const sp_profile *spec);
void spi_locomotion_settings_store(const spi_locomotion_settings *settings, sp_profile *spec);

/* Checks the settings, and fills in their defaults for a profile with these units. */
bool spi_locomotion_settings_complete(spi_locomotion_settings *settings, float meters_per_unit,
                                      spi_error *error);

sp_status spi_locomotion_check(const spi_locomotion *locomotion, spi_error *error);

/* Answers a checked request from completed settings. `snapshot_scale` stands in for a scale that
 * the request does not give, and `measured` may be NULL. Every number in the answer is finite. */
sp_play_rate spi_play_rate_for(const spi_locomotion_settings *settings,
                               const spi_locomotion *locomotion, float snapshot_scale,
                               const spi_measurement *measured);

#endif
