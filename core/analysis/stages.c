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

/* One reading, and what it is judged with. */
typedef struct scene {
    spi_stages *stages;
    spi_marks *marks;
    double now;
    spi_reading reading;
    float noise;
    float trend;
    float floor; /* the lowest speed on the way from the last reading */
    double floor_time;
} scene;

static inline void enter(const scene *s, spi_stage stage, double time, vec3s heading, float speed) {
    spi_stages *stages = s->stages;
    assert(s->marks->count < SPI_MAX_MARKS);
    if (stage == SPI_STAGE_ONSET || time > stages->marked_time) {
        stages->marked_time = time;
    }
    stages->stage = (uint8_t)stage;
    float rate = stage == SPI_STAGE_PEAK ? stages->top_rate : s->reading.rate;
    s->marks->items[s->marks->count++] =
        (spi_mark){stage, stages->marked_time, heading, speed, rate};
}

/* When a speed that changed evenly between two moments passed `speed`. */
static inline double passing(double from_time, float from, double to_time, float to, float speed) {
    float u = from != to ? spi_clampf((speed - from) / (to - from), 0, 1) : 1;
    return from_time + u * (to_time - from_time);
}

static inline double falling_past(const scene *s, float speed) {
    const spi_reading *last = &s->stages->last;
    return passing(last->time, last->speed, s->floor_time, s->floor, speed);
}

static inline double rising_past(const scene *s, float speed) {
    const spi_reading *last = &s->stages->last;
    bool turned = s->floor < s->reading.speed;
    return passing(turned ? s->floor_time : last->time, turned ? s->floor : last->speed,
                   s->reading.time, s->reading.speed, speed);
}

/* A sharp turn can fall between two readings that are both fast. The velocity then passed close to
 * zero on its way from one to the other. */
static void find_floor(scene *s) {
    const spi_reading *last = &s->stages->last;
    s->floor = s->reading.speed;
    s->floor_time = s->reading.time;
    if (last->speed >= REST_SPEED && glms_vec3_dot(last->velocity, s->reading.velocity) < 0) {
        vec3s change = glms_vec3_sub(s->reading.velocity, last->velocity);
        float u = spi_minf(-glms_vec3_dot(last->velocity, change) / glms_vec3_norm2(change), 1);
        s->floor = glms_vec3_norm(spi_between(last->velocity, s->reading.velocity, u));
        s->floor_time = last->time + u * (s->reading.time - last->time);
    }
}

static inline void set_top(const scene *s) {
    s->stages->top = s->reading.speed;
    s->stages->top_rate = s->reading.rate;
    s->stages->heading = s->reading.velocity;
    s->stages->turning_time = s->reading.time;
}

static inline void begin_stroke(const scene *s, float threshold) {
    float speed = s->reading.played > 0 ? threshold : s->reading.speed;
    enter(s, SPI_STAGE_ACCELERATE, rising_past(s, threshold), s->reading.velocity, speed);
    set_top(s);
    s->stages->held = 0;
}

static void stay_silent(const scene *s) {
    spi_stages *stages = s->stages;
    if (glms_vec3_norm2(stages->heading) == 0) {
        stages->heading = s->reading.velocity;
    }
    stages->silenced =
        s->reading.speed >= REST_SPEED && glms_vec3_dot(s->reading.velocity, stages->heading) > 0;
    stages->rest_time = s->reading.time;
}

static void await_onset(const scene *s) {
    if (s->reading.speed > MOTION_SPEED) {
        double earliest = rising_past(s, MOTION_SPEED) - LONGEST_ONSET / s->reading.rate;
        double time = s->stages->rest_time > earliest ? s->stages->rest_time : earliest;
        float speed = s->reading.played > 0 ? REST_SPEED : s->reading.speed;
        enter(s, SPI_STAGE_ONSET, time, s->reading.velocity, speed);
        begin_stroke(s, MOTION_SPEED);
    }
}

static bool has_peaked(const scene *s) {
    spi_stages *stages = s->stages;
    if (s->floor < BRAKE_SHARE * stages->top) {
        return true;
    }
    bool rose = s->reading.speed > HOLD_RISE * stages->top;
    stages->held = rose ? 0 : stages->held + s->reading.played;
    float drop = stages->top - s->reading.speed;
    if (drop < 0) {
        set_top(s);
    }
    float doubt = PEAK_NOISE * s->noise + PEAK_LOOKAHEAD * s->trend;
    return (drop > 0 && drop > doubt) || stages->held >= HOLD_TIME;
}

static void await_peak(const scene *s) {
    spi_stages *stages = s->stages;
    if (has_peaked(s)) {
        double time = spi_crest_time(&stages->crest, stages->turning_time, s->now);
        enter(s, SPI_STAGE_PEAK, time, stages->heading, stages->top);
        stages->low = INFINITY;
        stages->held = 0;
    }
}

static void await_stroke(const scene *s) {
    spi_stages *stages = s->stages;
    float threshold = STROKE_RISE * stages->low + STROKE_GAIN + STROKE_NOISE * s->noise;
    threshold = spi_maxf(threshold, MOTION_SPEED);
    if (stages->stage == SPI_STAGE_PEAK) {
        threshold = spi_minf(threshold, OUTDO_RISE * stages->top);
    }
    if (s->reading.speed <= threshold) {
        return;
    }
    float along = glms_vec3_dot(s->reading.velocity, glms_vec3_normalize(stages->heading));
    if (stages->stage != SPI_STAGE_PEAK && along < REVERSE_COSINE * s->reading.speed) {
        enter(s, SPI_STAGE_REVERSE, stages->turning_time, s->reading.velocity, stages->low);
    }
    begin_stroke(s, threshold);
}

static void wind_down(const scene *s) {
    spi_stages *stages = s->stages;
    if (s->floor < stages->low) {
        stages->low = s->floor;
        stages->turning_time = s->floor_time;
    }
    bool resting = s->reading.speed < REST_SPEED;
    float braking = BRAKE_SHARE * stages->top;
    if (stages->stage == SPI_STAGE_PEAK && (s->floor < braking || resting)) {
        enter(s, SPI_STAGE_BRAKE, falling_past(s, braking), stages->heading, braking);
    }
    if (!resting) {
        stages->held = 0;
        await_stroke(s);
        return;
    }
    stages->held += s->reading.played;
    if (stages->stage == SPI_STAGE_BRAKE && stages->held >= SETTLE_AFTER) {
        enter(s, SPI_STAGE_SETTLE, stages->rest_time, stages->heading, s->reading.speed);
    }
    if (stages->held >= END_AFTER) {
        enter(s, SPI_STAGE_REST, s->now, stages->heading, 0);
    }
}

void spi_stages_follow(spi_stages *stages, const spi_readings *readings, uint32_t lane, double now,
                       spi_marks *marks) {
    const spi_lanes3 *velocity = &readings->velocity;
    scene s = {stages,
               marks,
               now,
               .reading = {now - readings->age[lane],
                           {{velocity->x[lane], velocity->y[lane], velocity->z[lane]}},
                           readings->speed[lane],
                           readings->rate[lane],
                           readings->played[lane]},
               readings->noise[lane],
               readings->trend[lane]};
    marks->count = 0;
    if (s.reading.played == 0) { /* nothing lies between a rebase and its first reading */
        stages->last = s.reading;
        stages->rest_time = s.reading.time;
        stages->crest.count = 0;
    }
    spi_crest_add(&stages->crest, readings->sample_speed[lane], readings->sample_seconds[lane]);
    find_floor(&s);
    bool resting = s.reading.speed < REST_SPEED;
    if (resting != (stages->last.speed < REST_SPEED)) {
        stages->rest_time = resting ? falling_past(&s, REST_SPEED) : rising_past(&s, REST_SPEED);
    }

    if (stages->silenced) {
        stay_silent(&s);
    } else if (stages->stage == SPI_STAGE_REST) {
        await_onset(&s);
    } else {
        if (stages->stage == SPI_STAGE_ACCELERATE) {
            await_peak(&s);
        }
        if (stages->stage != SPI_STAGE_ACCELERATE) {
            wind_down(&s);
        }
    }
    stages->last = s.reading;
}

void spi_stages_silence(spi_stages *stages) {
    stages->stage = SPI_STAGE_REST;
    stages->heading = stages->last.velocity;
    stages->silenced = true;
}

void spi_stages_rescale(spi_stages *stages, float factor) {
    stages->top *= factor;
    stages->top_rate /= factor;
    stages->low *= factor;
}
