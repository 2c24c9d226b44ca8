#include "client/cli/steer/walker.h"

#include <math.h>

/* A designer chooses speeds by feel. These are shares of the clips' own, at scale 1. */
static const double WALK_PACE = 1.15;
static const double RUN_PACE = 0.9;
static const double HURRIED_PACE = 1.6; /* of the walk, where there is no run */

/* Of effort, in a second. */
static const double ACCELERATION = 3;
static const double BRAKING = 4;

static const double FADE_SECONDS = 0.2; /* between the idle and the gaits */
static const double LEAST_SAY = 0.25;   /* the weight from which a gait can lift a foot */

static double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

static double approach(double value, double goal, double rise, double fall) {
    return fmin(fmax(goal, value - fall), value + rise);
}

static const spi_move *faster_move(const spi_moves *moves) {
    return moves->run.clip ? &moves->run : &moves->walk;
}

static spi_ground flatten(const spi_walker *walker, vec3s point) {
    int up = spi_profile_up(walker->moves->profile);
    return (double)point.raw[(up + 1) % 3] + (double)point.raw[(up + 2) % 3] * I;
}

/* Speed goes with the root of size, as it does among animals. */
static double speed_of(const spi_walker *walker) {
    const spi_moves *moves = walker->moves;
    double walk = WALK_PACE * moves->walk.speed;
    double run = (moves->run.clip ? RUN_PACE : HURRIED_PACE) * faster_move(moves)->speed;
    double effort = walker->effort;
    return sqrt(walker->scale) * (effort < 1 ? walk * effort : mix(walk, run, effort - 1));
}

void spi_walker_steer(spi_walker *walker, spi_wish wish, double seconds) {
    const spi_moves *moves = walker->moves;
    double fade = seconds / FADE_SECONDS;
    walker->effort =
        approach(walker->effort, wish.effort, ACCELERATION * seconds, BRAKING * seconds);
    walker->moving = approach(walker->moving, walker->effort > 0, fade, fade);
    walker->running = moves->run.clip ? fmax(walker->effort - 1, 0) : 0;
    walker->speed = speed_of(walker);
    walker->heading += wish.turn * fmin(walker->effort, 1) * seconds;
    vec3s forward = glms_vec3_normalize(glms_vec3_lerp(
        moves->walk.gait.forward, faster_move(moves)->gait.forward, (float)walker->running));
    walker->place += cexp(walker->heading * I) * flatten(walker, forward) * walker->speed * seconds;
}

static double stride_seconds(const spi_walker *walker) {
    return mix(walker->moves->walk.seconds, faster_move(walker->moves)->seconds, walker->running);
}

double spi_walker_tuned_rate(const spi_walker *walker) {
    const spi_move *walk = &walker->moves->walk;
    const spi_move *run = faster_move(walker->moves);
    double stride = mix(walk->speed * walk->seconds, run->speed * run->seconds, walker->running);
    return walker->speed * stride_seconds(walker) / (stride * walker->scale);
}

void spi_walker_animate(spi_walker *walker, double rate, double seconds, vec3s *points,
                        bool *down) {
    const spi_moves *moves = walker->moves;
    const spi_move *walk = &moves->walk;
    const spi_move *run = faster_move(moves);
    walker->strides += rate * seconds / stride_seconds(walker);
    for (size_t i = 0; i < moves->legs.point_count; i++) {
        vec3s striding =
            glms_vec3_lerp(spi_move_place(walk, i, walker->strides),
                           spi_move_place(run, i, walker->strides), (float)walker->running);
        points[i] = glms_vec3_lerp(moves->standing[i], striding, (float)walker->moving);
    }
    for (size_t i = 0; i < moves->profile->foot_point_count; i++) {
        double weight = mix(spi_move_is_down(walk, i, walker->strides),
                            spi_move_is_down(run, i, walker->strides), walker->running);
        down[i] = walker->moving == 1 && weight > 1 - LEAST_SAY;
    }
}

sp_component spi_walker_component(const spi_walker *walker) {
    int up = spi_profile_up(walker->moves->profile);
    sp_component component = {.scale = {walker->scale, walker->scale, walker->scale}};
    component.position[(up + 1) % 3] = creal(walker->place);
    component.position[(up + 2) % 3] = cimag(walker->place);
    component.rotation[up] = sin(walker->heading / 2);
    component.rotation[3] = cos(walker->heading / 2);
    return component;
}

spi_ground spi_walker_ground(const spi_walker *walker, vec3s point) {
    return walker->place + cexp(walker->heading * I) * flatten(walker, point) * walker->scale;
}
