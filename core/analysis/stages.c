#include "core/analysis/stages.h"

#include <assert.h>

#include "core/model/number.h"

/* Speeds are body heights a second and times are seconds, both on the action's clock. */
#define REST_SPEED 0.12f
#define MOTION_SPEED 0.3f
/* A creep that lasted longer than this before the motion is not part of its onset. */
#define LONGEST_ONSET 0.15f
#define SETTLE_AFTER 0.06f
#define END_AFTER 0.25f

/* A stroke has peaked once its speed has dropped by more than its noise, and by more than its trend
 * could win back within PEAK_LOOKAHEAD; or once it has not risen by HOLD_RISE for HOLD_TIME. */
#define PEAK_NOISE 0.7f
#define PEAK_LOOKAHEAD 0.025f
#define HOLD_RISE 1.001f
#define HOLD_TIME 0.11f
#define BRAKE_SHARE 0.6f

/* A stroke begins with a rise from the lowest speed, by a share, an amount and the noise. */
#define STROKE_RISE 1.15f
#define STROKE_GAIN 0.1f
#define STROKE_NOISE 0.5f
/* So does outdoing a peak that had not braked: it was only a shoulder. */
#define OUTDO_RISE 1.03f
/* A turn often ends on a curve, so a stroke opposes the last if it starts 75 degrees off. */
#define REVERSE_COSINE 0.25f

enum {
    SILENCED = -1 /* at rest for all that is reported, though still in a cancelled motion */
};

/* A step's readings. Every rule is judged for all four lanes at once, and only a lane in which
 * something happens is then looked at alone. */
typedef struct scene {
    spi_stages *stages;
    const spi_readings *readings;
    double now;
    spi_times time;  /* of the readings */
    spi_lanes floor; /* the lowest speed on the way from the last reading */
    spi_times floor_time;
    spi_times top_time;
    spi_lanes threshold; /* the speed past which a new stroke begins */

    /* What happens, in order. */
    spi_mask starts;
    spi_mask peaks;
    spi_mask brakes;
    spi_mask sets_out; /* on a new stroke */
    spi_mask settles;
    spi_mask ends;
} scene;

/* All lanes at once. */

static spi_mask in_stage(const spi_stages *stages, spi_mask lanes, float stage) {
    return spi_and(lanes, spi_exactly(stages->stage, stage));
}

SPI_SPECIALIZED void remember(const scene *s, spi_mask lanes) {
    spi_stages *stages = s->stages;
    stages->last.time = spi_times_select(lanes, s->time, stages->last.time);
    stages->last.velocity = spi_select3(lanes, s->readings->velocity, stages->last.velocity);
    stages->last.speed = spi_select(lanes, s->readings->speed, stages->last.speed);
    stages->last.rate = spi_select(lanes, s->readings->rate, stages->last.rate);
}

/* Nothing lies between a rebase and its first reading. */
SPI_RARE static void take_as_baseline(const scene *s, spi_mask lanes) {
    remember(s, lanes);
    s->stages->rest_time = spi_times_select(lanes, s->time, s->stages->rest_time);
    for (uint32_t left = spi_mask_bits(lanes); left;) {
        spi_peak_fit_clear(&s->stages->fit, spi_pop_bit(&left));
    }
}

/* A sharp turn can fall between two readings that are both fast. The velocity then passed close to
 * zero on its way from one to the other. */
static void find_floor(scene *s, spi_mask lanes) {
    spi_lanes3 from = s->stages->last.velocity;
    spi_lanes3 to = s->readings->velocity;
    s->floor = s->readings->speed;
    s->floor_time = s->time;
    spi_mask moved = spi_and(lanes, spi_at_least(s->stages->last.speed, REST_SPEED));
    spi_mask turns = spi_and(moved, spi_below(spi_lanes3_dot(from, to), 0));
    if (spi_mask_any(turns)) {
        spi_lanes3 change = spi_lanes3_sub(to, from);
        spi_lanes u =
            spi_div(spi_neg(spi_lanes3_dot(from, change)), spi_lanes3_dot(change, change));
        u = spi_lanes_min(u, spi_splat(1));
        spi_lanes3 slowest = spi_lanes3_add(from, spi_lanes3_scale(change, u));
        s->floor = spi_select(turns, spi_lanes3_norm(slowest), s->floor);
        s->floor_time =
            spi_times_select(turns, spi_times_between(s->stages->last.time, s->time, u), s->time);
    }
}

/* The lanes whose speed has fallen far from its top. */
static spi_mask collapsed(const scene *s) {
    return spi_less(s->floor, spi_scale(s->stages->top, BRAKE_SHARE));
}

static void await_peak(scene *s, spi_mask lanes) {
    spi_stages *stages = s->stages;
    const spi_readings *readings = s->readings;
    if (!spi_mask_any(lanes)) {
        s->peaks = lanes;
        s->top_time = stages->turning_time;
        return;
    }
    spi_mask collapses = collapsed(s);
    spi_mask level = spi_less_or_equal(readings->speed, spi_scale(stages->top, HOLD_RISE));
    spi_lanes held = spi_only(level, spi_add(stages->held, readings->played));
    spi_lanes drop = spi_sub(stages->top, readings->speed);
    spi_lanes doubt =
        spi_weighted_sum(readings->noise, PEAK_NOISE, readings->trend, PEAK_LOOKAHEAD);
    spi_mask drops = spi_and(spi_above(drop, 0), spi_greater(drop, doubt));
    s->peaks = spi_and(lanes, spi_or(spi_or(collapses, drops), spi_at_least(held, HOLD_TIME)));
    stages->held = spi_only(spi_not(s->peaks), spi_select(lanes, held, stages->held));

    spi_mask higher = spi_and(spi_and_not(lanes, collapses), spi_below(drop, 0));
    stages->top = spi_select(higher, readings->speed, stages->top);
    stages->top_rate = spi_select(higher, readings->rate, stages->top_rate);
    stages->heading = spi_select3(higher, readings->velocity, stages->heading);
    s->top_time = spi_times_select(higher, s->time, stages->turning_time);
}

static void wind_down(scene *s, spi_mask lanes) {
    spi_stages *stages = s->stages;
    const spi_readings *readings = s->readings;
    spi_mask lower = spi_and(lanes, spi_less(s->floor, stages->low));
    stages->low = spi_select(lower, s->floor, stages->low);
    stages->turning_time = spi_times_select(lower, s->floor_time, s->top_time);

    spi_mask resting = spi_below(readings->speed, REST_SPEED);
    spi_mask at_peak = spi_and(lanes, spi_at_most(stages->stage, SP_STAGE_PEAK));
    s->brakes = spi_and(at_peak, spi_or(resting, collapsed(s)));

    spi_lanes rise = spi_plus(spi_scale(stages->low, STROKE_RISE), STROKE_GAIN);
    rise =
        spi_lanes_max(spi_add_scaled(rise, readings->noise, STROKE_NOISE), spi_splat(MOTION_SPEED));
    spi_lanes outdoing = spi_lanes_min(rise, spi_scale(stages->top, OUTDO_RISE));
    s->threshold = spi_select(spi_and_not(at_peak, s->brakes), outdoing, rise);
    s->sets_out = spi_and(spi_and_not(lanes, resting), spi_greater(readings->speed, s->threshold));

    spi_lanes rested = spi_only(spi_and(lanes, resting), spi_add(stages->held, readings->played));
    stages->held = spi_select(lanes, rested, stages->held);
    s->settles = spi_and_not(spi_at_least(rested, SETTLE_AFTER),
                             spi_exactly(stages->stage, SP_STAGE_SETTLE));
    s->ends = spi_at_least(rested, END_AFTER);
}

/* One lane alone. */

static inline void enter(const scene *s, uint32_t lane, spi_marks *marks, spi_mark mark) {
    assert(marks->count < SPI_MAX_MARKS);
    double *marked_time = &s->stages->marked_time.lanes[lane];
    if (mark.stage == SP_STAGE_ONSET || mark.time > *marked_time) {
        *marked_time = mark.time;
    }
    mark.time = *marked_time;
    SPI_LANE(s->stages->stage, lane) = (float)mark.stage;
    marks->items[marks->count++] = mark;
}

/* When a speed that changed evenly between two moments passed `speed`. */
static inline double passing(double from_time, float from, double to_time, float to, float speed) {
    float u = from != to ? spi_clampf((speed - from) / (to - from), 0, 1) : 1;
    return from_time + u * (to_time - from_time);
}

static inline double falling_past(const scene *s, uint32_t lane, float speed) {
    return passing(s->stages->last.time.lanes[lane], SPI_LANE(s->stages->last.speed, lane),
                   s->floor_time.lanes[lane], SPI_LANE(s->floor, lane), speed);
}

static inline double rising_past(const scene *s, uint32_t lane, float speed) {
    bool turned = SPI_LANE(s->floor, lane) < SPI_LANE(s->readings->speed, lane);
    return passing(turned ? s->floor_time.lanes[lane] : s->stages->last.time.lanes[lane],
                   turned ? SPI_LANE(s->floor, lane) : SPI_LANE(s->stages->last.speed, lane),
                   s->time.lanes[lane], SPI_LANE(s->readings->speed, lane), speed);
}

/* Notes when the speed crossed that of rest, in those lanes in which it did. */
static void time_rest(const scene *s, spi_mask lanes) {
    spi_mask resting = spi_below(s->readings->speed, REST_SPEED);
    spi_mask crosses =
        spi_and(lanes, spi_xor(resting, spi_below(s->stages->last.speed, REST_SPEED)));
    for (uint32_t left = spi_mask_bits(crosses); left;) {
        uint32_t lane = spi_pop_bit(&left);
        s->stages->rest_time.lanes[lane] = spi_mask_has(resting, lane)
                                               ? falling_past(s, lane, REST_SPEED)
                                               : rising_past(s, lane, REST_SPEED);
    }
}

/* A stage that leads on in the way that the region moves now. */
static inline spi_mark onward(const scene *s, uint32_t lane, sp_stage stage, double time,
                              float speed) {
    return (spi_mark){spi_vec_in(&s->readings->velocity, lane), time, stage, speed,
                      SPI_LANE(s->readings->rate, lane)};
}

/* A stage that belongs to the stroke that has peaked. */
static inline spi_mark of_stroke(const scene *s, uint32_t lane, sp_stage stage, double time,
                                 float speed) {
    float rate = stage == SP_STAGE_PEAK ? SPI_LANE(s->stages->top_rate, lane)
                                        : SPI_LANE(s->readings->rate, lane);
    return (spi_mark){spi_vec_in(&s->stages->heading, lane), time, stage, speed, rate};
}

/* A first reading may be far past a threshold, which the region was then never seen to have. */
static inline float as_seen(const scene *s, uint32_t lane, float threshold) {
    return SPI_LANE(s->readings->played, lane) > 0 ? threshold : SPI_LANE(s->readings->speed, lane);
}

static inline void begin_stroke(const scene *s, uint32_t lane, spi_marks *marks, float threshold) {
    spi_stages *stages = s->stages;
    enter(s, lane, marks,
          onward(s, lane, SP_STAGE_ACCELERATE, rising_past(s, lane, threshold),
                 as_seen(s, lane, threshold)));
    SPI_LANE(stages->top, lane) = SPI_LANE(s->readings->speed, lane);
    SPI_LANE(stages->top_rate, lane) = SPI_LANE(s->readings->rate, lane);
    spi_vec_put(&stages->heading, lane, spi_vec_in(&s->readings->velocity, lane));
    stages->turning_time.lanes[lane] = s->time.lanes[lane];
    SPI_LANE(stages->low, lane) = INFINITY;
    SPI_LANE(stages->held, lane) = 0;
}

static void begin_cycle(const scene *s, uint32_t lane, spi_marks *marks) {
    double earliest =
        rising_past(s, lane, MOTION_SPEED) - LONGEST_ONSET / SPI_LANE(s->readings->rate, lane);
    double left_rest = s->stages->rest_time.lanes[lane];
    enter(s, lane, marks,
          onward(s, lane, SP_STAGE_ONSET, left_rest > earliest ? left_rest : earliest,
                 as_seen(s, lane, REST_SPEED)));
    begin_stroke(s, lane, marks, MOTION_SPEED);
}

static void begin_next_stroke(const scene *s, uint32_t lane, spi_marks *marks) {
    const spi_stages *stages = s->stages;
    float along = spi_dot(spi_vec_in(&s->readings->velocity, lane),
                          spi_normalize(spi_vec_in(&stages->heading, lane)));
    if (SPI_LANE(stages->stage, lane) != SP_STAGE_PEAK &&
        along < REVERSE_COSINE * SPI_LANE(s->readings->speed, lane)) {
        enter(s, lane, marks,
              onward(s, lane, SP_STAGE_REVERSE, stages->turning_time.lanes[lane],
                     SPI_LANE(stages->low, lane)));
    }
    begin_stroke(s, lane, marks, SPI_LANE(s->threshold, lane));
}

SPI_RARE static void stay_silent(const scene *s, uint32_t lane) {
    spi_stages *stages = s->stages;
    spi_vec velocity = spi_vec_in(&s->readings->velocity, lane);
    if (spi_length(spi_vec_in(&stages->heading, lane)) == 0) {
        spi_vec_put(&stages->heading, lane, velocity);
    }
    bool goes_on = SPI_LANE(s->readings->speed, lane) >= REST_SPEED &&
                   spi_dot(velocity, spi_vec_in(&stages->heading, lane)) > 0;
    SPI_LANE(stages->stage, lane) = goes_on ? SILENCED : SPI_STAGE_REST;
    stages->rest_time.lanes[lane] = s->time.lanes[lane];
}

static void mark(const scene *s, uint32_t lane, spi_marks *marks) {
    const spi_stages *stages = s->stages;
    marks->count = 0;
    if (spi_mask_has(s->starts, lane)) {
        begin_cycle(s, lane, marks);
    }
    if (spi_mask_has(s->peaks, lane)) {
        double time = spi_peak_fit_time(&stages->fit, lane, s->top_time.lanes[lane], s->now);
        enter(s, lane, marks, of_stroke(s, lane, SP_STAGE_PEAK, time, SPI_LANE(stages->top, lane)));
    }
    if (spi_mask_has(s->brakes, lane)) {
        float speed = BRAKE_SHARE * SPI_LANE(stages->top, lane);
        enter(s, lane, marks,
              of_stroke(s, lane, SP_STAGE_BRAKE, falling_past(s, lane, speed), speed));
    }
    if (spi_mask_has(s->sets_out, lane)) {
        begin_next_stroke(s, lane, marks);
    }
    if (spi_mask_has(s->settles, lane)) {
        enter(s, lane, marks,
              of_stroke(s, lane, SP_STAGE_SETTLE, stages->rest_time.lanes[lane],
                        SPI_LANE(s->readings->speed, lane)));
    }
    if (spi_mask_has(s->ends, lane)) {
        enter(s, lane, marks, of_stroke(s, lane, SPI_STAGE_REST, s->now, 0));
    }
}

uint32_t spi_stages_follow(spi_stages *stages, const spi_readings *readings, spi_mask lanes,
                           double now, spi_marks marks[SPI_LANES]) {
    lanes = spi_and(lanes, readings->made);
    if (!spi_mask_any(lanes)) {
        return 0;
    }
    scene s;
    s.stages = stages;
    s.readings = readings;
    s.now = now;
    s.time = spi_times_before(now, readings->age);
    spi_mask rebased = spi_and(lanes, spi_exactly(readings->played, 0));
    if (spi_mask_any(rebased)) {
        take_as_baseline(&s, rebased);
    }
    spi_peak_fit_add(&stages->fit, readings->sample_speed, readings->sample_seconds, lanes);
    find_floor(&s, lanes);
    time_rest(&s, lanes);

    s.starts =
        spi_and(in_stage(stages, lanes, SPI_STAGE_REST), spi_above(readings->speed, MOTION_SPEED));
    await_peak(&s, in_stage(stages, lanes, SP_STAGE_ACCELERATE));
    wind_down(&s, spi_or(s.peaks, spi_and(lanes, spi_at_least(stages->stage, SP_STAGE_PEAK))));
    for (uint32_t left = spi_mask_bits(in_stage(stages, lanes, SILENCED)); left;) {
        stay_silent(&s, spi_pop_bit(&left));
    }
    spi_mask begins = spi_or(s.starts, s.sets_out);
    spi_mask slows = spi_or(spi_or(s.peaks, s.brakes), spi_or(s.settles, s.ends));
    uint32_t marked = spi_mask_bits(spi_or(begins, slows));
    for (uint32_t left = marked; left;) {
        uint32_t lane = spi_pop_bit(&left);
        mark(&s, lane, &marks[lane]);
    }

    if (spi_mask_all(lanes)) {
        remember(&s, spi_mask_of(SPI_ALL_LANES));
    } else {
        remember(&s, lanes);
    }
    return marked;
}

sp_stage spi_stages_current(const spi_stages *stages, uint32_t lane) {
    int stage = (int)SPI_LANE(stages->stage, lane);
    return stage == SILENCED ? SPI_STAGE_REST : (sp_stage)stage;
}

void spi_stages_restart(spi_stages *stages, uint32_t lane) {
    SPI_LANE(stages->stage, lane) = SPI_STAGE_REST;
    SPI_LANE(stages->last.speed, lane) = 0;
    spi_vec_put(&stages->last.velocity, lane, spi_zero());
}

void spi_stages_silence(spi_stages *stages, uint32_t lane) {
    SPI_LANE(stages->stage, lane) = SILENCED;
    spi_vec_put(&stages->heading, lane, spi_vec_in(&stages->last.velocity, lane));
}

void spi_stages_go_back(spi_stages *stages, uint32_t lane, double now) {
    stages->turning_time.lanes[lane] = spi_min(stages->turning_time.lanes[lane], now);
    stages->marked_time.lanes[lane] = spi_min(stages->marked_time.lanes[lane], now);
}

void spi_stages_rescale(spi_stages *stages, uint32_t lane, float factor) {
    SPI_LANE(stages->top, lane) *= factor;
    SPI_LANE(stages->top_rate, lane) /= factor;
    SPI_LANE(stages->low, lane) *= factor;
}
