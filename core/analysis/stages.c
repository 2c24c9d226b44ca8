#include "core/analysis/stages.h"

#include <assert.h>

#include "core/model/number.h"

#define REST_SPEED 0.12f
#define MOTION_SPEED 0.3f
#define PEAK_DROP 0.97f
#define PEAK_HOLD 0.12f
#define BRAKE_SHARE 0.6f
#define SETTLE_AFTER 0.06f
#define END_AFTER 0.25f

static void mark(spi_stages *stages, spi_marks *marks, spi_mark entered) {
    assert(marks->count < SPI_MAX_MARKS);
    if (entered.stage != SPI_STAGE_ONSET && entered.time < stages->marked_time) {
        entered.time = stages->marked_time;
    }
    stages->marked_time = entered.time;
    stages->stage = (uint8_t)entered.stage;
    marks->items[marks->count++] = entered;
}

static double crossing(const spi_reading *last, const spi_reading *now, float speed) {
    if (now->span == 0 || last->speed == now->speed) {
        return now->time;
    }
    float u = spi_clampf((speed - last->speed) / (now->speed - last->speed), 0, 1);
    return last->time + u * (now->time - last->time);
}

static void set_top(spi_stages *stages, const spi_reading *now) {
    stages->top = now->speed;
    stages->top_rate = now->rate;
    stages->heading = now->velocity;
    stages->turning_time = now->time;
    stages->at_turning = true;
}

static void accelerate(spi_stages *stages, const spi_reading *now, float threshold,
                       spi_marks *marks) {
    double time = crossing(&stages->last, now, threshold);
    mark(stages, marks,
         (spi_mark){SPI_STAGE_ACCELERATE, time, now->velocity, threshold, now->rate});
    set_top(stages, now);
    stages->held = 0;
}

static void follow(spi_stages *stages, const spi_reading *now, spi_marks *marks) {
    const spi_reading *last = &stages->last;
    float dt = (float)(now->time - last->time);
    float slope = now->span > 0 && dt > 0 ? (now->speed - last->speed) / dt : 0;
    bool was_turning = stages->at_turning && now->span > 0;
    stages->at_turning = false;
    if (was_turning && slope * stages->slope < 0) {
        float u = stages->slope / (stages->slope - slope);
        stages->turning_time = last->time - stages->slope_age + u * (stages->slope_age + dt / 2);
    }
    if (now->span == 0 || (now->speed < REST_SPEED) != (last->speed < REST_SPEED)) {
        stages->rest_time = crossing(last, now, REST_SPEED);
    }
    if (stages->silenced) {
        if (glms_vec3_norm2(stages->heading) == 0) {
            stages->heading = now->velocity;
        }
        stages->silenced =
            now->speed >= REST_SPEED && glms_vec3_dot(now->velocity, stages->heading) > 0;
        stages->rest_time = now->time;
    } else if (stages->stage == SPI_STAGE_REST) {
        if (now->speed > MOTION_SPEED) {
            mark(stages, marks,
                 (spi_mark){SPI_STAGE_ONSET, stages->rest_time, now->velocity, REST_SPEED,
                            now->rate});
            accelerate(stages, now, MOTION_SPEED, marks);
        }
    } else {
        if (stages->stage == SPI_STAGE_ACCELERATE) {
            stages->held = now->speed > 1.001f * stages->top ? 0 : stages->held + now->span;
            if (now->speed > stages->top) {
                set_top(stages, now);
            }
            if (now->speed < PEAK_DROP * stages->top || stages->held >= PEAK_HOLD) {
                mark(stages, marks,
                     (spi_mark){SPI_STAGE_PEAK, stages->turning_time, stages->heading, stages->top,
                                stages->top_rate});
                stages->low = INFINITY;
                stages->held = 0;
            }
        }
        if (stages->stage != SPI_STAGE_ACCELERATE) {
            if (now->speed < stages->low) {
                stages->low = now->speed;
                stages->turning_time = now->time;
                stages->at_turning = true;
            }
            if (stages->stage == SPI_STAGE_PEAK && now->speed < BRAKE_SHARE * stages->top) {
                mark(stages, marks,
                     (spi_mark){SPI_STAGE_BRAKE, crossing(last, now, BRAKE_SHARE * stages->top),
                                stages->heading, BRAKE_SHARE * stages->top, now->rate});
            }
            stages->held = now->speed < REST_SPEED ? stages->held + now->span : 0;
            float threshold = spi_maxf(MOTION_SPEED, 1.2f * stages->low + 0.15f);
            if (now->speed > threshold) {
                if (stages->stage != SPI_STAGE_PEAK &&
                    glms_vec3_dot(now->velocity, stages->heading) < 0) {
                    mark(stages, marks,
                         (spi_mark){SPI_STAGE_REVERSE, stages->turning_time, now->velocity,
                                    stages->low, now->rate});
                }
                accelerate(stages, now, threshold, marks);
            } else if (stages->stage == SPI_STAGE_BRAKE && stages->held >= SETTLE_AFTER) {
                mark(stages, marks,
                     (spi_mark){SPI_STAGE_SETTLE, stages->rest_time, stages->heading, now->speed,
                                now->rate});
            } else if (stages->held >= END_AFTER) {
                mark(stages, marks,
                     (spi_mark){SPI_STAGE_REST, now->time, stages->heading, 0, now->rate});
            }
        }
    }
    stages->slope = slope;
    stages->slope_age = dt / 2;
    stages->last = *now;
}

void spi_stages_read(spi_stages *stages, const spi_reading *reading, spi_marks *marks) {
    spi_reading now = *reading;
    const spi_reading *last = &stages->last;
    if (now.span > 0 && glms_vec3_dot(last->velocity, now.velocity) < 0 &&
        spi_minf(last->speed, now.speed) > REST_SPEED) {
        vec3s change = glms_vec3_sub(now.velocity, last->velocity);
        float u = -glms_vec3_dot(last->velocity, change) / glms_vec3_norm2(change);
        spi_reading turn = {last->time + u * (now.time - last->time),
                            spi_between(last->velocity, now.velocity, u), 0, now.rate,
                            u * now.span};
        turn.speed = glms_vec3_norm(turn.velocity);
        now.span -= turn.span;
        follow(stages, &turn, marks);
    }
    follow(stages, &now, marks);
}

void spi_stages_silence(spi_stages *stages) {
    *stages =
        (spi_stages){.last = stages->last, .heading = stages->last.velocity, .silenced = true};
}

void spi_stages_rescale(spi_stages *stages, float factor) {
    stages->last.velocity = glms_vec3_scale(stages->last.velocity, factor);
    stages->last.speed *= factor;
    stages->top *= factor;
    stages->top_rate /= factor;
    stages->low *= factor;
    stages->slope *= factor;
}
