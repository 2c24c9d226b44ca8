#include "client/cli/slide/rate_comparison.h"

#include <math.h>

#include "base/system/interrupt.h"
#include "client/cli/play/link.h"

enum {
    MAX_TICKS = 1 << 17,
    SETTLING_LOOPS = 5,
    COUNTED_LOOPS = 3,
};

static const struct {
    const char *name;
    sp_rate_mode mode;
    bool tuned;
} ENTRIES[SPI_METHOD_COUNT] = {
    [SPI_METHOD_ALS] = {"als", SP_RATE_MODE_ALS},
    [SPI_METHOD_CORRECTED] = {"corrected", SP_RATE_MODE_SCALE_CORRECTED},
    [SPI_METHOD_MEASURED] = {"measured", SP_RATE_MODE_MEASURED},
    [SPI_METHOD_TUNED_ALS] = {"tuned_als", SP_RATE_MODE_ALS, true},
    [SPI_METHOD_TUNED_CORRECTED] = {"tuned_corrected", SP_RATE_MODE_SCALE_CORRECTED, true},
};

typedef struct mean {
    double sum;
    double count;
} mean;

/* Its character is its index. */
typedef struct method {
    sp_play_rate answers[SPI_COMPARISON_LATENCY]; /* each at its tick, modulo their number */
    size_t answer_count;
    sp_play_rate playing;
    double phase;
    vec3s soles[SPI_MAX_SOLE_POINTS];
    mean rate;
    mean stride_blend;
    mean slide;
    mean reported_slide;
} method;

static void add(mean *to, double value) {
    to->sum += value;
    to->count++;
}

static double value_of(mean of) {
    return of.count > 0 ? of.sum / of.count : NAN;
}

static bool has_finished(const method *one) {
    return one->phase >= SETTLING_LOOPS + COUNTED_LOOPS;
}

int spi_comparison_gait(const spi_gait *gait, float *authored_speed) {
    const spi_locomotion_settings *settings = &gait->profile->locomotion;
    const float speeds[] = {settings->walk_speed, settings->run_speed, settings->sprint_speed};
    int best = 0;
    for (int i = 1; i < 3; i++) {
        if (fabsf(logf(speeds[i] / gait->speed)) < fabsf(logf(speeds[best] / gait->speed))) {
            best = i;
        }
    }
    *authored_speed = speeds[best];
    return best + 1;
}

static sp_curve copy_curve(const sp_curve *curve, sp_curve_key keys[SPI_MAX_CURVE_KEYS]) {
    for (size_t i = 0; i < curve->key_count; i++) {
        sp_curve_key key = curve->keys[i];
        keys[i] = (sp_curve_key){key.time, key.value, (sp_interpolation)key.interpolation,
                                 key.arrive_tangent, key.leave_tangent};
    }
    return (sp_curve){keys, curve->key_count};
}

static sp_status open_runner(sp_client *client, const spi_gait *gait, size_t index) {
    const spi_locomotion_settings *authored = &gait->profile->locomotion;
    bool tuned = ENTRIES[index].tuned;
    sp_curve_key keys[2][SPI_MAX_CURVE_KEYS];
    return spi_legs_open(
        gait->legs, client, index,
        SP_WITH(sp_profile, .name = ENTRIES[index].name, .rate_mode = ENTRIES[index].mode,
                .walk_speed = tuned ? gait->speed : authored->walk_speed,
                .run_speed = tuned ? gait->speed : authored->run_speed,
                .sprint_speed = tuned ? gait->speed : authored->sprint_speed,
                .max_rate = authored->max_rate, .max_crouch_rate = authored->max_crouch_rate,
                .min_rate = authored->min_rate,
                .walk_stride = copy_curve(&authored->walk_stride, keys[0]),
                .run_stride = copy_curve(&authored->run_stride, keys[1])));
}

static bool take_event(void *user, const sp_event *event) {
    if (event->kind == SP_EVENT_PLAY_RATE && event->character < SPI_METHOD_COUNT) {
        method *one = (method *)user + event->character;
        one->answers[one->answer_count++ % SPI_COMPARISON_LATENCY] = event->play_rate;
    }
    return true;
}

/* Plays one tick's worth of the gait, and notes how far the planted feet moved in the world. */
static void animate(method *one, const spi_comparison *comparison) {
    const spi_gait *gait = comparison->gait;
    double from = one->phase;
    one->phase += one->playing.rate / comparison->hertz / gait->loop.seconds;
    bool counts = from >= SETTLING_LOOPS;
    for (size_t i = 0; i < gait->profile->foot_point_count; i++) {
        vec3s place = spi_gait_place(gait, i, one->phase, one->playing.stride_blend);
        if (counts && spi_gait_is_planted(gait, i, (from + one->phase) / 2)) {
            float moved = glms_vec3_dot(glms_vec3_sub(place, one->soles[i]), gait->forward);
            add(&one->slide, comparison->speed + moved * comparison->scale * comparison->hertz);
        }
        one->soles[i] = place;
    }
    if (counts) {
        add(&one->rate, one->playing.rate);
        add(&one->stride_blend, one->playing.stride_blend);
    }
    if (counts && one->playing.has_slide) {
        add(&one->reported_slide, one->playing.slide);
    }
}

static sp_status submit_snapshot(const method *one, const spi_comparison *comparison,
                                 sp_client *client, uint64_t character, double time) {
    sp_component component = {.rotation = {0, 0, 0, 1}};
    for (int axis = 0; axis < 3; axis++) {
        component.position[axis] = comparison->gait->forward.raw[axis] * comparison->speed * time;
        component.scale[axis] = comparison->scale;
    }
    return sp_submit_snapshot(client, character,
                              SP_WITH(sp_snapshot, .time = time,
                                      .bone_count = comparison->gait->profile->foot_point_count,
                                      .positions = (const float *)one->soles,
                                      .component = &component, .applied_rate = one->playing.rate));
}

/* Until its first answer is due, a method only asks. */
static sp_status step(method *one, const spi_comparison *comparison, sp_client *client,
                      uint64_t character, size_t tick) {
    sp_status status = SP_OK;
    if (tick >= SPI_COMPARISON_LATENCY) {
        one->playing = one->answers[tick % SPI_COMPARISON_LATENCY];
        animate(one, comparison);
        status =
            submit_snapshot(one, comparison, client, character, (double)tick / comparison->hertz);
    }
    float authored_speed = 0;
    const sp_locomotion *request =
        SP_WITH(sp_locomotion, .speed = (float)comparison->speed, .scale = (float)comparison->scale,
                .gait = (float)spi_comparison_gait(comparison->gait, &authored_speed));
    return status == SP_OK ? sp_request_play_rate(client, character, request) : status;
}

static void run_ticks(spi_link *link, const spi_comparison *comparison, method *methods) {
    bool running = true;
    for (size_t tick = 0; running && tick < MAX_TICKS && !link->failed && !spi_interrupted();
         tick++) {
        sp_status status = SP_OK;
        running = false;
        for (size_t i = 0; i < SPI_METHOD_COUNT && status == SP_OK; i++) {
            if (!has_finished(&methods[i])) {
                status = step(&methods[i], comparison, link->client, i, tick);
                running = true;
            }
        }
        spi_link_send(link, status);
        spi_link_wait(link, 0, SPI_COMPARISON_LATENCY - 1);
    }
}

static spi_comparison_result result_of(const method *one, const spi_gait *gait) {
    return (spi_comparison_result){
        .finished = has_finished(one),
        .clamped = one->playing.clamped,
        .measured = one->playing.source == SP_RATE_MODE_MEASURED,
        .rate = value_of(one->rate),
        .stride_blend = value_of(one->stride_blend),
        .steps_per_second = value_of(one->rate) * gait->steps / gait->loop.seconds,
        .slide = value_of(one->slide),
        .reported_slide = value_of(one->reported_slide),
    };
}

bool spi_comparison_run(const spi_comparison *comparison,
                        spi_comparison_result results[SPI_METHOD_COUNT], spi_error *error) {
    method methods[SPI_METHOD_COUNT] = {0};
    spi_link link = {comparison->remote, take_event, methods, error};
    if (!spi_link_open(&link)) {
        return false;
    }
    sp_status status = SP_OK;
    for (size_t i = 0; i < SPI_METHOD_COUNT && status == SP_OK; i++) {
        status = open_runner(link.client, comparison->gait, i);
    }
    spi_link_send(&link, status);
    run_ticks(&link, comparison, methods);
    for (size_t i = 0; i < SPI_METHOD_COUNT; i++) {
        results[i] = result_of(&methods[i], comparison->gait);
    }
    return spi_link_close(&link);
}
