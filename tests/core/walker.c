#include "tests/core/walker.h"

#include <math.h>

#define FOOT_LENGTH 18.0
#define SWING_HEIGHT 18.0

static const sp_point points[WALKER_MAX_LEGS][2] = {{{"heel0"}, {"toe0"}}, {{"heel1"}, {"toe1"}},
                                                    {{"heel2"}, {"toe2"}}, {{"heel3"}, {"toe3"}},
                                                    {{"heel4"}, {"toe4"}}, {{"heel5"}, {"toe5"}}};
static const sp_foot feet[WALKER_MAX_LEGS] = {{.name = "0", .points = points[0], .point_count = 2},
                                              {.name = "1", .points = points[1], .point_count = 2},
                                              {.name = "2", .points = points[2], .point_count = 2},
                                              {.name = "3", .points = points[3], .point_count = 2},
                                              {.name = "4", .points = points[4], .point_count = 2},
                                              {.name = "5", .points = points[5], .point_count = 2}};

static test_walker walker_of(uint32_t legs, sp_axis up, uint32_t flags, bool has_legs) {
    static const char *const hips[] = {"hip0", "hip1", "hip2", "hip3", "hip4", "hip5"};
    static const char *const knees[] = {"knee0", "knee1", "knee2", "knee3", "knee4", "knee5"};
    sp_foot own[WALKER_MAX_LEGS];
    for (uint32_t i = 0; i < legs; i++) {
        own[i] = feet[i];
        own[i].hip = has_legs ? hips[i] : NULL;
        own[i].knee = has_legs ? knees[i] : NULL;
    }
    sp_profile profile = {.flags = flags, .name = "walker", .up_axis = up, .height = HEIGHT};
    profile.feet = own;
    profile.foot_count = legs;
    return (test_walker){game_with(profile),
                         legs,
                         up,
                         WALK,
                         .hertz = 60,
                         .scale = 1,
                         .rate = 1,
                         .speed = WALK.speed,
                         .refresh = 1,
                         .has_legs = has_legs};
}

test_walker walker_with(uint32_t legs, sp_axis up) {
    return walker_of(legs, up, 0, false);
}

test_walker walker_planting(uint32_t legs, sp_axis up, bool has_legs) {
    return walker_of(legs, up, SP_PROFILE_PLANT_FEET, has_legs);
}

uint32_t walker_leg(const sp_footfall *footfall) {
    return (uint32_t)(footfall->foot[0] - '0');
}

/* 0 is up, and 1 and 2 are level. */
static int axis_of(const test_walker *walker, int role) {
    return ((int)walker->up - SP_AXIS_X + role) % 3;
}

void walker_place(const test_walker *walker, uint32_t leg, bool toe, double strides, float *place) {
    const test_gait *gait = &walker->gait;
    double phase = strides - (double)leg / walker->legs;
    phase -= floor(phase);
    double swung = fmax(phase - gait->duty, 0) / (1 - gait->duty);
    double ahead =
        gait->speed * gait->period * (gait->duty / 2 - phase + swung * swung * (3 - 2 * swung));
    /* The foot rolls from -1 as it lands to 1 as it lifts, and a heel that rises moves forward. */
    double roll = swung > 0 ? 1 - 2 * swung : 2 * phase / gait->duty - 1;
    double toe_lift = gait->forefoot ? 0 : 12 * fmax(-roll - 0.5, 0);
    double heel_lift = gait->forefoot || roll > 0 ? 10 * roll * roll : 0;
    ahead += toe ? FOOT_LENGTH : 0.8 * heel_lift;
    double aside = leg % 2 ? 10 : -10;
    double height = SWING_HEIGHT * sin(M_PI * swung) + (toe ? 2 + toe_lift : 8 + heel_lift);
    height += walker->climbs ? walker->grade * (ahead - (toe ? FOOT_LENGTH : 0)) : 0;
    place[axis_of(walker, 0)] = (float)(height + walker->raised);
    place[axis_of(walker, 1)] =
        (float)(ahead * cos(walker->heading) - aside * sin(walker->heading));
    place[axis_of(walker, 2)] =
        (float)(ahead * sin(walker->heading) + aside * cos(walker->heading));
}

/* Its knee is a little bent, whatever the length of the leg. */
static void place_leg(test_walker *walker, size_t leg) {
    const float *heel = &walker->bones[6 * leg];
    float *hip = &walker->bones[6 * (walker->legs + leg)];
    for (int role = 0; role < 3; role++) {
        int axis = axis_of(walker, role);
        hip[axis] = role == 0 ? (float)WALKER_HIP_HEIGHT : role == 1 ? 0 : heel[axis];
        hip[3 + axis] = (hip[axis] + heel[axis]) / 2 + (role == 1 ? 10.0f : 0);
    }
}

static void move_in_world(const test_walker *walker, double ahead, double aside, double up,
                          double *world) {
    ahead = walker->mirrored ? -ahead : ahead;
    world[axis_of(walker, 0)] += up;
    world[axis_of(walker, 1)] += ahead * cos(walker->facing) - aside * sin(walker->facing);
    world[axis_of(walker, 2)] += ahead * sin(walker->facing) + aside * cos(walker->facing);
}

void walker_in_world(const test_walker *walker, const float *place, double *world) {
    for (int axis = 0; axis < 3; axis++) {
        world[axis] = walker->origin[axis];
    }
    move_in_world(walker, walker->scale * place[axis_of(walker, 1)],
                  walker->scale * place[axis_of(walker, 2)],
                  walker->scale * place[axis_of(walker, 0)], world);
}

static void send_pose(test_walker *walker) {
    double component[SPI_COMPONENT_COUNT] = {0, 0, 0, 0, 0, 0, cos(walker->facing / 2)};
    component[SPI_COMPONENT_ROTATION + axis_of(walker, 0)] = sin(walker->facing / 2);
    for (int axis = 0; axis < 3; axis++) {
        bool flipped = walker->mirrored && axis == axis_of(walker, 1);
        component[SPI_COMPONENT_POSITION + axis] = walker->origin[axis];
        component[SPI_COMPONENT_SCALE + axis] =
            (flipped ? -walker->scale : walker->scale) *
            (axis == axis_of(walker, 1) ? 1 + walker->stretch : 1);
    }
    game_snapshot(walker->game,
                  (spi_snapshot){walker->float_clock ? (float)walker->time : walker->time,
                                 .positions = walker->bones,
                                 (size_t)walker->legs * (walker->has_legs ? 12 : 6),
                                 .component = component, SPI_COMPONENT_COUNT,
                                 .applied_rate = walker->hides_rate ? 0 : (float)walker->rate,
                                 .footing = walker->footing});
}

void walker_play(test_walker *walker, double seconds) {
    double step = 1 / walker->hertz;
    for (long left = lround(seconds * walker->hertz); left > 0; left--) {
        double travel = walker->speed * step;
        walker->time += step;
        walker->strides += step * walker->rate / walker->gait.period;
        walker->facing += walker->turning * step;
        move_in_world(walker, travel * cos(walker->heading), travel * sin(walker->heading),
                      travel * walker->grade, walker->origin);
        bool refreshed = walker->ticks++ % walker->refresh == 0;
        double shown = walker->keys > 0 ? floor(walker->strides * walker->keys) / walker->keys
                                        : walker->strides;
        for (uint32_t i = 0; refreshed && i < 2 * walker->legs; i++) {
            walker_place(walker, i / 2, i % 2, shown, &walker->bones[(size_t)3 * i]);
            place_leg(walker, i / 2);
        }
        send_pose(walker);
    }
}

sp_play_rate walker_ask(test_walker *walker) {
    test_game *game = walker->game;
    spi_locomotion request = {(float)fabs(walker->speed), (float)fmax(walker->named_gait, 1),
                              (float)walker->crouch};
    game_run(game, (spi_command){SPI_COMMAND_LOCOMOTION, .locomotion = request});
    ck_assert_int_eq(game->log.events[game->log.count - 1].kind, SP_EVENT_PLAY_RATE);
    return game->log.events[game->log.count - 1].play_rate;
}
