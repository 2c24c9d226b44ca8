#include "core/model/rate.h"

#include <math.h>

#include "base/memory.h"
#include "core/model/lanes.h"

/* ALS's own speeds, in metres a second. They are also the defaults. */
#define WALK_SPEED 1.5
#define RUN_SPEED 3.5
#define SPRINT_SPEED 6.0
#define CROUCH_SPEED 1.5

static float in_units(double meters, float meters_per_unit) {
    return spi_narrow(meters / meters_per_unit);
}

/* The speed and the tangent are in centimetres, as ALS's assets have them. */
static sp_curve_key als_key(double speed, float blend, double tangent, float meters_per_unit) {
    float slope = spi_narrow(tangent * 100 * meters_per_unit);
    return (sp_curve_key){in_units(speed / 100, meters_per_unit), blend, SP_INTERPOLATION_CUBIC,
                          slope, slope};
}

spi_locomotion_settings spi_als_preset(float meters_per_unit, spi_als_keys *keys) {
    keys->walk[0] = als_key(0, 0.2f, 0, meters_per_unit);
    keys->walk[1] = als_key(58.3, 0.55f, 0.012879322, meters_per_unit);
    keys->walk[2] = als_key(150, 1, 0, meters_per_unit);
    keys->run[0] = als_key(0, 0.2f, 0, meters_per_unit);
    keys->run[1] = als_key(166.9, 0.45f, 0.0033657213, meters_per_unit);
    keys->run[2] = als_key(350, 1, 0, meters_per_unit);
    return (spi_locomotion_settings){
        .walk_speed = in_units(WALK_SPEED, meters_per_unit),
        .run_speed = in_units(RUN_SPEED, meters_per_unit),
        .sprint_speed = in_units(SPRINT_SPEED, meters_per_unit),
        .crouch_speed = in_units(CROUCH_SPEED, meters_per_unit),
        .walk_stride = {keys->walk, SPI_COUNT(keys->walk)},
        .run_stride = {keys->run, SPI_COUNT(keys->run)},
        .crouch_stride = {keys->walk, SPI_COUNT(keys->walk)},
        .max_rate = 3,
        .max_crouch_rate = 2,
    };
}

spi_locomotion_settings spi_locomotion_settings_of(const sp_profile *spec) {
    return (spi_locomotion_settings){
        .mode = spec->rate_mode,
        .walk_speed = spec->walk_speed,
        .run_speed = spec->run_speed,
        .sprint_speed = spec->sprint_speed,
        .crouch_speed = spec->crouch_speed,
        .walk_stride = spec->walk_stride,
        .run_stride = spec->run_stride,
        .crouch_stride = spec->crouch_stride,
        .max_rate = spec->max_rate,
        .max_crouch_rate = spec->max_crouch_rate,
        .min_rate = spec->min_rate,
    };
}

void spi_locomotion_settings_store(const spi_locomotion_settings *settings, sp_profile *spec) {
    spec->rate_mode = settings->mode;
    spec->walk_speed = settings->walk_speed;
    spec->run_speed = settings->run_speed;
    spec->sprint_speed = settings->sprint_speed;
    spec->crouch_speed = settings->crouch_speed;
    spec->walk_stride = settings->walk_stride;
    spec->run_stride = settings->run_stride;
    spec->crouch_stride = settings->crouch_stride;
    spec->max_rate = settings->max_rate;
    spec->max_crouch_rate = settings->max_crouch_rate;
    spec->min_rate = settings->min_rate;
}

static bool complete_number(float *number, float fallback, const char *field, spi_error *error) {
    if (!isfinite(*number) || *number < 0) {
        return spi_fail(error, "locomotion.%s is %g; give a positive number, or 0 for the default",
                        field, (double)*number);
    }
    *number = *number > 0 ? *number : fallback;
    return true;
}

static bool check_curve(const sp_curve *curve, const char *field, spi_error *error) {
    if (!spi_curve_check(curve, error)) {
        spi_error_locate(error, "locomotion.%s", field);
        return false;
    }
    return true;
}

static bool check_mode(sp_rate_mode mode, spi_error *error) {
    if ((unsigned)mode > SP_RATE_MODE_MEASURED) {
        return spi_fail(error, "locomotion.mode has the unknown value %d", (int)mode);
    }
    return true;
}

static bool has_curves(const spi_locomotion_settings *settings) {
    return (settings->walk_stride.key_count | settings->run_stride.key_count |
            settings->crouch_stride.key_count) != 0;
}

static bool has_formula(const spi_locomotion_settings *settings) {
    return settings->walk_speed != 0 || settings->run_speed != 0 || settings->sprint_speed != 0 ||
           settings->crouch_speed != 0 || has_curves(settings);
}

bool spi_locomotion_settings_complete(spi_locomotion_settings *settings, float meters_per_unit,
                                      spi_error *error) {
    spi_als_keys keys;
    spi_locomotion_settings als = spi_als_preset(meters_per_unit, &keys);
    if (settings->mode == SP_RATE_MODE_DEFAULT && !has_formula(settings)) {
        settings->mode = SP_RATE_MODE_MEASURED;
    }
    bool complete =
        check_mode(settings->mode, error) &&
        complete_number(&settings->walk_speed, als.walk_speed, "walk_speed", error) &&
        complete_number(&settings->run_speed, als.run_speed, "run_speed", error) &&
        complete_number(&settings->sprint_speed, als.sprint_speed, "sprint_speed", error) &&
        complete_number(&settings->crouch_speed, als.crouch_speed, "crouch_speed", error) &&
        complete_number(&settings->max_rate, als.max_rate, "max_rate", error) &&
        complete_number(&settings->max_crouch_rate, als.max_crouch_rate, "max_crouch_rate",
                        error) &&
        complete_number(&settings->min_rate, 0, "min_rate", error) &&
        check_curve(&settings->walk_stride, "walk_stride", error) &&
        check_curve(&settings->run_stride, "run_stride", error) &&
        check_curve(&settings->crouch_stride, "crouch_stride", error);
    if (complete && settings->min_rate > spi_minf(settings->max_rate, settings->max_crouch_rate)) {
        return spi_fail(error, "locomotion.min_rate is %g, above max_rate %g or max_crouch_rate %g",
                        (double)settings->min_rate, (double)settings->max_rate,
                        (double)settings->max_crouch_rate);
    }
    return complete;
}

SPI_RARE static sp_status refuse_locomotion(const spi_locomotion *locomotion, spi_error *error) {
    static const char *const fields[] = {"speed", "gait", "crouch", "scale"};
    const float values[] = {locomotion->speed, locomotion->gait, locomotion->crouch,
                            locomotion->scale};
    for (size_t i = 0; i < SPI_COUNT(values); i++) {
        if (!isfinite(values[i])) {
            return spi_refuse(error, SP_NOT_FINITE,
                              "the locomotion's %s is %g; give a finite number", fields[i],
                              (double)values[i]);
        }
    }
    return spi_refuse(error, SP_BAD_COMMAND,
                      "the locomotion's speed is %g; give the length of the velocity",
                      (double)locomotion->speed);
}

sp_status spi_locomotion_check(const spi_locomotion *locomotion, spi_error *error) {
    spi_lanes values =
        spi_lanes_of(locomotion->speed, locomotion->gait, locomotion->crouch, locomotion->scale);
    bool sound = spi_lanes_are_finite(values) && locomotion->speed >= 0;
    return sound ? SP_OK : refuse_locomotion(locomotion, error);
}

/* The lanes of a request's weights, each from 0 to 1. */
enum {
    TO_RUN,
    TO_SPRINT,
    TO_CROUCH
};

static double blend(double from, double to, double weight) {
    return from * (1 - weight) + to * weight;
}

/* Standing still needs no rate, even with no stride. Anything else over 0 is infinite: adding 0
 * turns -0 into 0. No dividend is negative. */
static double ratio(double dividend, double divisor) {
    return dividend > 0 ? dividend / (divisor + 0.0) : 0;
}

/* `x` is where the walk and run curves are read: the one thing in which the modes differ. */
static double stride_at(const spi_locomotion_settings *settings, const spi_locomotion *locomotion,
                        spi_lanes weights, double x) {
    double standing = blend(spi_curve_value(&settings->walk_stride, x),
                            spi_curve_value(&settings->run_stride, x), SPI_LANE(weights, TO_RUN));
    return blend(standing, spi_curve_value(&settings->crouch_stride, locomotion->speed),
                 SPI_LANE(weights, TO_CROUCH));
}

sp_play_rate spi_play_rate_for(const spi_locomotion_settings *settings,
                               const spi_locomotion *locomotion, float snapshot_scale,
                               const spi_measurement *measured) {
    static const spi_measurement nothing = {0};
    measured = measured ? measured : &nothing;
    double speed = locomotion->speed;
    double scale = spi_locomotion_scale(locomotion, snapshot_scale);
    sp_rate_mode mode = settings->mode;
    if (mode == SP_RATE_MODE_DEFAULT || mode == SP_RATE_MODE_MEASURED) {
        mode = scale >= 1 ? SP_RATE_MODE_SCALE_CORRECTED : SP_RATE_MODE_ALS;
    }

    spi_lanes weights =
        spi_lanes_of(locomotion->gait - 1, locomotion->gait - 2, locomotion->crouch, 0);
    weights = spi_lanes_clamp(weights, spi_zero(), spi_splat(1));
    double als_stride = 1;
    double stride = 1;
    if (has_curves(settings)) {
        bool as_als = mode == SP_RATE_MODE_ALS || scale == 1;
        als_stride = stride_at(settings, locomotion, weights, ratio(speed, scale));
        stride = as_als ? als_stride : stride_at(settings, locomotion, weights, speed);
    }

    double walk_or_run =
        blend(speed / settings->walk_speed, speed / settings->run_speed, SPI_LANE(weights, TO_RUN));
    double full_stride =
        blend(walk_or_run, speed / settings->sprint_speed, SPI_LANE(weights, TO_SPRINT));
    /* The stride blend stays as it is, since the measurement was made with it. */
    bool by_feet = settings->mode == SP_RATE_MODE_MEASURED && measured->ground_speed > 0;
    double standing =
        by_feet ? ratio(speed, measured->ground_speed * scale) : ratio(full_stride, stride * scale);
    double crouching = by_feet ? standing : ratio(speed / settings->crouch_speed, stride * scale);

    double als = ratio(full_stride, als_stride * scale);
    spi_lanes wanted = spi_wide_round(spi_wide_of(standing, crouching, als, 0));
    spi_lanes most =
        spi_lanes_of(settings->max_rate, settings->max_crouch_rate, settings->max_rate, 0);
    spi_lanes rates = spi_lanes_clamp(wanted, spi_splat(settings->min_rate), most);
    uint32_t clamped = ~spi_mask_bits(spi_equal(rates, wanted));
    return (sp_play_rate){
        .rate = SPI_LANE(rates, 0),
        .crouch_rate = SPI_LANE(rates, 1),
        .stride_blend = spi_narrow(stride),
        .als_rate = SPI_LANE(rates, 2),
        .source = by_feet ? SP_RATE_MODE_MEASURED : mode,
        .clamped = clamped & 3 && ((locomotion->crouch < 1 && clamped & 1) ||
                                   (locomotion->crouch > 0 && clamped & 2)),
        .ground_speed = measured->ground_speed,
        .confidence = measured->confidence,
        .slide = measured->slide,
        .has_slide = measured->has_slide,
    };
}
