#include "tests/core/invariants.h"

#include <math.h>

#define BIT(stage) (1U << SP_STAGE_##stage)

/* ONSET (ACCELERATE PEAK (BRAKE SETTLE? REVERSE?)?)+ */
static const unsigned may_follow[] = {
    [SPI_STAGE_REST] = BIT(ONSET),
    [SP_STAGE_ONSET] = BIT(ACCELERATE),
    [SP_STAGE_ACCELERATE] = BIT(PEAK),
    [SP_STAGE_PEAK] = BIT(BRAKE) | BIT(ACCELERATE),
    [SP_STAGE_BRAKE] = BIT(SETTLE) | BIT(REVERSE) | BIT(ACCELERATE),
    [SP_STAGE_SETTLE] = BIT(REVERSE) | BIT(ACCELERATE),
    [SP_STAGE_REVERSE] = BIT(ACCELERATE),
};

static const char *check_response(region_history *history, const sp_response *response) {
    if (!(may_follow[history->stage] >> response->stage & 1)) {
        return "the stages follow the cycle's grammar";
    }
    if (response->stage == SP_STAGE_ONSET) {
        *history = (region_history){.cycle = history->cycle + 1, .stroke = 1, .time = -INFINITY};
    }
    history->stroke += response->stage == SP_STAGE_ACCELERATE && history->stage != SP_STAGE_ONSET;
    if (response->cycle != history->cycle || response->stroke != history->stroke) {
        return "cycles and strokes are counted";
    }
    if (!(isfinite(response->time) && history->time <= response->time &&
          response->time <= response->detected_at)) {
        return "a cycle's times never fall, and never lie ahead";
    }
    history->stage = response->stage;
    history->time = response->time;
    const float *d = response->direction;
    if (!(fabsf(d[0] * d[0] + d[1] * d[1] + d[2] * d[2] - 1) < 1e-3f)) {
        return "a direction has unit length";
    }
    bool sound = isfinite(response->speed) && response->speed >= 0 &&
                 isfinite(response->strength) && response->strength >= 0;
    return sound ? NULL : "speeds are finite";
}

const char *broken_invariant(region_history *history, const sp_event *event) {
    if (event->kind == SP_EVENT_RESPONSE) {
        return check_response(history, &event->response);
    }
    if (event->kind == SP_EVENT_FORECAST) {
        const sp_forecast *forecast = &event->forecast;
        bool finite = isfinite(forecast->peak_time) && isfinite(forecast->strength);
        return finite ? NULL : "a forecast is finite";
    }
    const sp_cycle_end *end = &event->cycle_end;
    if (history->stage == SPI_STAGE_REST || end->cycle != history->cycle) {
        return "a cycle ends once";
    }
    if (end->reason == SP_END_SETTLED && history->stage != SP_STAGE_SETTLE) {
        return "a cycle settles after SETTLE";
    }
    history->stage = SPI_STAGE_REST;
    bool sound = end->main_stroke <= history->stroke && end->time >= history->time &&
                 isfinite(end->main_strength) && isfinite(end->main_peak_time);
    return sound ? NULL : "an end comes after its cycle, and names one of its strokes";
}

const char *broken_hit_invariant(hit_history *history, const sp_hit_window *window) {
    uint32_t hit = window->hit;
    if (hit < 1 || hit > SP_MAX_HITS || (history->open >> hit & 1) == window->open) {
        return "a hit opens and closes in turn";
    }
    history->open ^= 1U << hit;
    if (window->open) {
        history->montages[hit] = window->montage;
    }
    if (window->montage != history->montages[hit] || (window->open && window->cut_short)) {
        return "a hit is closed by the play that opened it";
    }
    const double *place = window->position;
    const float *d = window->direction;
    float length = d[0] * d[0] + d[1] * d[1] + d[2] * d[2];
    bool sound = isfinite(window->time) && isfinite(window->strength) && isfinite(place[0]) &&
                 isfinite(place[1]) && isfinite(place[2]) &&
                 (length == 0 || fabsf(length - 1) < 1e-3f);
    return sound ? NULL : "a hit's numbers are finite, and its direction has unit length or none";
}

const char *broken_footfall_invariant(foot_history *history, const sp_footfall *footfall) {
    foot_history last = *history;
    *history = (foot_history){true, footfall->down, footfall->detected_at};
    if (last.seen && last.down == footfall->down) {
        return "a foot lands and lifts in turn";
    }
    if (!isfinite(footfall->time) || footfall->time > footfall->detected_at ||
        (last.seen && footfall->time < last.detected_at - 1e-5)) {
        return "a foot's times never fall, and never lie ahead";
    }
    const double *place = footfall->position;
    bool sound = isfinite(place[0]) && isfinite(place[1]) && isfinite(place[2]) &&
                 isfinite(footfall->strength) && footfall->strength >= 0;
    return sound ? NULL : "a footfall's position and strength are finite";
}

const char *broken_offset_invariant(const sp_foot_offset *foot, double height) {
    const float *q = foot->turn;
    if (!(fabsf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] - 1) < 1e-3f)) {
        return "a turn has unit length";
    }
    float length = hypotf(hypotf(foot->offset[0], foot->offset[1]), foot->offset[2]);
    return length <= 0.2 * height ? NULL : "an offset is short";
}

const char *broken_rate_invariant(const sp_play_rate *answer) {
    if (!(answer->confidence >= 0 && answer->confidence <= 1)) {
        return "confidence is from 0 to 1";
    }
    bool sound = isfinite(answer->rate) && answer->rate >= 0 && isfinite(answer->crouch_rate) &&
                 isfinite(answer->ground_speed) && answer->ground_speed >= 0 &&
                 isfinite(answer->slide);
    return sound ? NULL : "rates and measurements are finite";
}
