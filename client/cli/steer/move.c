#include "client/cli/steer/move.h"

#include <math.h>
#include <stdlib.h>

#include "client/clips/motion/quantile.h"

/* A point is down within this many heights of its lowest, if it goes backwards at this share of the
 * gait's speed. */
static const float DOWN_HEIGHT = 0.01f;
static const float DOWN_PACE = 1.0f / 3;

static float backward_speed(const spi_gait *gait, size_t point, int sample) {
    return -glms_vec3_dot(spi_gait_velocity(gait, point, sample), gait->forward);
}

/* Slide is a share of the body's speed, and so is least at the median by distance, not by time. */
static float best_speed(float *speeds, size_t count) {
    double whole = 0;
    for (size_t i = 0; i < count; i++) {
        whole += speeds[i];
    }
    qsort(speeds, count, sizeof *speeds, spi_compare_floats);
    size_t i = 0;
    for (double covered = speeds[0]; covered < whole / 2 && i + 1 < count;) {
        covered += speeds[++i];
    }
    return speeds[i];
}

static void find_stances(spi_move *move) {
    const spi_gait *gait = &move->gait;
    int up = spi_profile_up(gait->profile);
    float speeds[SPI_MAX_SOLE_POINTS * SPI_GAIT_SAMPLES];
    size_t count = 0;
    for (size_t point = 0; point < gait->profile->foot_point_count; point++) {
        const vec3s *places = gait->points[point].places;
        float lowest = INFINITY;
        for (int i = 0; i < SPI_GAIT_SAMPLES; i++) {
            lowest = fminf(lowest, places[i].raw[up]);
        }
        for (int i = 0; i < SPI_GAIT_SAMPLES; i++) {
            float speed = backward_speed(gait, point, i);
            move->down[point][i] =
                places[i].raw[up] < lowest + DOWN_HEIGHT * gait->profile->height &&
                speed > DOWN_PACE * gait->speed;
            if (move->down[point][i]) {
                speeds[count++] = speed;
            }
        }
    }
    move->speed = count > 0 ? best_speed(speeds, count) : gait->speed;
}

/* The mean of the first foot's stance, taken around the circle of a stride. */
static double middle_of_stance(const spi_move *move) {
    double across = 0;
    double along = 0;
    for (size_t point = 0; point < move->gait.profile->feet[0].point_count; point++) {
        for (int i = 0; i < SPI_GAIT_SAMPLES; i++) {
            double angle = 2 * M_PI * move->strides * i / SPI_GAIT_SAMPLES;
            across += move->down[point][i] * sin(angle);
            along += move->down[point][i] * cos(angle);
        }
    }
    return 1 + atan2(across, along) / (2 * M_PI);
}

bool spi_move_try(spi_move *move, const spi_legs *legs, const spi_performance *performance,
                  spi_error *error) {
    /* A game loops a clip that is in place, whether or not its ends meet. */
    spi_performance looped = *performance;
    looped.loops |= !looped.travels;
    spi_gait gait;
    bool read = spi_gait_find(&gait, legs, &looped, error);
    if (!read || gait.speed == 0) {
        spi_gait_free(&gait);
        return read;
    }
    spi_move_free(move);
    move->clip = performance->clip;
    move->gait = gait;
    move->strides = (int)fmax(round((double)gait.steps / gait.profile->foot_count), 1);
    move->seconds = gait.loop.seconds / move->strides;
    find_stances(move);
    move->start = middle_of_stance(move);
    return true;
}

void spi_move_free(spi_move *move) {
    spi_gait_free(&move->gait);
    *move = (spi_move){0};
}

static double phase_of(const spi_move *move, double strides) {
    return (move->start + strides) / move->strides;
}

vec3s spi_move_place(const spi_move *move, size_t point, double strides) {
    return spi_gait_place(&move->gait, point, phase_of(move, strides), 1);
}

bool spi_move_is_down(const spi_move *move, size_t point, double strides) {
    return move->down[point][spi_gait_sample_at(phase_of(move, strides))];
}
