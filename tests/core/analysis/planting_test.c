/* Planted feet, judged by where a game that applies the offsets would show them. */
#include <math.h>
#include <string.h>

#include "core/model/vector.h"
#include "tests/core/walker.h"

/* Lengths are centimetres at scale 1. */
typedef struct viewer {
    test_walker walker;
    bool asks; /* for a play rate in each frame */
    sp_foot_offset offsets[WALKER_MAX_LEGS];
    double shown[WALKER_MAX_LEGS][2][3]; /* each heel and toe, in the world */
    double moved[WALKER_MAX_LEGS][3];    /* each toe in the last frame */

    double slid;    /* by the stiller end of a planted foot, after its first frames */
    double twisted; /* by the other end */
    double longest;
    double hardest; /* change of a toe's motion from one frame to the next */
    int planted_for[WALKER_MAX_LEGS];
    int planted_frames;
    int most_lifted; /* feet at a time */
    int steps;       /* that were planted anew */
} viewer;

static double distance(const double *a, const double *b) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

static void show_foot(viewer *self, const sp_foot_offset *foot) {
    const test_walker *walker = &self->walker;
    size_t leg = foot->index;
    spi_vec toe = spi_vec_of(&walker->bones[6 * leg + 3]);
    spi_vec heel = spi_vec_of(&walker->bones[6 * leg]);
    spi_vec ends[] = {spi_add(toe, spi_rotate(spi_lanes_load(foot->turn), spi_sub(heel, toe))),
                      toe};
    double gone[2];
    for (int end = 0; end < 2; end++) {
        spi_vec place = spi_add(ends[end], spi_vec_of(foot->offset));
        double world[3];
        walker_in_world(
            walker, (float[]){SPI_LANE(place, 0), SPI_LANE(place, 1), SPI_LANE(place, 2)}, world);
        double *before = self->shown[leg][end];
        double moved[] = {world[0] - before[0], world[1] - before[1], world[2] - before[2]};
        int up = (int)walker->up - SP_AXIS_X;
        gone[end] = hypot(moved[(up + 1) % 3], moved[(up + 2) % 3]) / walker->scale;
        if (end == 1) {
            self->hardest = fmax(self->hardest, distance(moved, self->moved[leg]) / walker->scale);
            memcpy(self->moved[leg], moved, sizeof moved);
        }
        memcpy(before, world, sizeof world);
    }
    self->planted_for[leg] = foot->planted ? self->planted_for[leg] + 1 : 0;
    self->steps += self->planted_for[leg] == 1;
    if (self->planted_for[leg] > 2) {
        self->planted_frames++;
        self->slid += fmin(gone[0], gone[1]);
        self->twisted += fmax(gone[0], gone[1]);
    }
    self->longest = fmax(self->longest, spi_length(spi_vec_of(foot->offset)));
    self->offsets[leg] = *foot;
}

static void watch_frame(viewer *self) {
    test_walker *walker = &self->walker;
    test_event_log *log = &walker->game->log;
    event_log_clear(log);
    walker_play(walker, 1 / walker->hertz);
    uint32_t count = 0;
    int lifted = 0;
    for (const sp_event *event = log->events; event < log->events + log->count; event++) {
        if (event->kind == SP_EVENT_FOOT_OFFSET) {
            const sp_foot_offset *foot = &event->foot_offset;
            ck_assert(foot->index == count++ && foot->time == walker->time);
            show_foot(self, foot);
            lifted += !foot->planted;
        }
    }
    ck_assert_uint_eq(count, walker->legs);
    self->most_lifted = lifted > self->most_lifted ? lifted : self->most_lifted;
    if (self->asks) {
        walker_ask(walker);
    }
}

/* The figures are of these seconds alone. */
static void watch(viewer *self, double seconds) {
    self->slid = self->twisted = self->longest = self->hardest = 0;
    self->planted_frames = self->most_lifted = self->steps = 0;
    for (long left = lround(seconds * self->walker.hertz); left > 0; left--) {
        watch_frame(self);
    }
}

/* Its body goes a fifth faster than its feet. */
static viewer hurrying(sp_axis up, bool has_legs) {
    viewer self = {walker_planting(2, up, has_legs), .asks = true};
    self.walker.speed = 1.2 * WALK.speed;
    return self;
}

/* Both feet are flat on the ground, side by side. */
static void stand(viewer *self) {
    self->walker.gait = (test_gait){0, 1e9, 0.999};
    self->walker.strides = 0.25;
    self->walker.speed = 0;
}

static double offset_of(const viewer *self, int leg) {
    return spi_length(spi_vec_of(self->offsets[leg].offset));
}

TEST_EACH(a_planted_foot_stays_where_it_landed_on_any_rig_and_path, 24) {
    viewer self = hurrying((sp_axis)(SP_AXIS_X + _i % 3), false);
    self.asks = _i % 5 != 0;
    self.walker.mirrored = _i / 3 % 2;
    self.walker.turning = _i / 6 % 2 ? 0.8 : 0;
    self.walker.hertz = _i < 12 ? 60 : _i < 18 ? 30 : 144;
    self.walker.scale = _i % 4 ? 1 : 3;
    self.walker.speed *= self.walker.scale;
    watch(&self, 2);
    watch(&self, 4);
    double seconds = self.planted_frames / self.walker.hertz;
    ck_assert_double_gt(seconds, 4);
    ck_assert_double_lt(self.slid / seconds, 0.02 * WALK.speed);
    ck_assert(self.longest > 10 && self.longest < 0.2 * HEIGHT);
    game_end(self.walker.game);
}

TEST_EACH(no_foot_pops_as_it_is_caught_let_go_or_runs_out_of_room, 4) {
    viewer plain = hurrying(SP_AXIS_Z, false);
    plain.walker.speed = WALK.speed;
    watch(&plain, 2);
    watch(&plain, 2);
    viewer self = hurrying(SP_AXIS_Z, _i % 2);
    self.walker.speed = (_i < 2 ? 1.3 : 1.8) * WALK.speed;
    watch(&self, 2);
    watch(&self, 2);
    ck_assert_double_lt(self.hardest, 1.5 * plain.hardest);
    ck_assert_double_lt(self.longest, 0.2 * HEIGHT);
    game_end(plain.walker.game);
    game_end(self.walker.game);
}

TEST_EACH(a_foot_keeps_its_height_on_a_slope_whether_or_not_the_clip_climbs_it, 4) {
    viewer self = hurrying(SP_AXIS_Z, false);
    self.walker.speed = WALK.speed;
    self.walker.grade = _i % 2 ? 0.25 : -0.25;
    self.walker.climbs = _i >= 2;
    watch(&self, 3.2);
    double height = self.shown[0][1][2];
    watch(&self, 0.3);
    ck_assert(self.offsets[0].planted);
    assert_near(self.shown[0][1][2], height, 0.3);
    game_end(self.walker.game);
}

TEST(feet_that_are_left_astray_by_a_stop_step_home_one_at_a_time) {
    viewer self = {walker_planting(2, SP_AXIS_Z, false), .asks = true};
    stand(&self);
    watch(&self, 1);
    self.walker.speed = 60;
    watch(&self, 0.25);
    ck_assert(offset_of(&self, 0) > 10 && offset_of(&self, 1) > 10);
    self.walker.speed = 0;
    watch(&self, 1);
    ck_assert(self.steps == 2 && self.most_lifted == 1 && self.slid < 1);
    ck_assert(offset_of(&self, 0) < 1 && offset_of(&self, 1) < 1);
    game_end(self.walker.game);
}

TEST_EACH(a_turn_on_the_spot_twists_no_planted_foot, 4) {
    viewer self = {walker_planting(2, _i % 2 ? SP_AXIS_Y : SP_AXIS_Z, false), .asks = true};
    self.walker.mirrored = _i >= 2;
    stand(&self);
    watch(&self, 1);
    self.walker.turning = 1.2;
    watch(&self, 6);
    ck_assert(self.steps >= 12 && self.most_lifted == 1);
    ck_assert_double_lt(self.twisted, 0.05 * 1.2 * 18 * self.planted_frames / 60);
    game_end(self.walker.game);
}

TEST_EACH(a_platform_carries_the_feet_of_a_character_that_stands_on_it, 2) {
    viewer self = {walker_planting(2, SP_AXIS_Z, false), .asks = true};
    stand(&self);
    watch(&self, 1);
    for (int frame = 0; frame < 120; frame++) {
        self.walker.origin[_i ? 2 : 0] += 3;
        watch(&self, 1.0 / 60);
        ck_assert(self.longest < 0.01 && self.most_lifted == 0);
    }
    game_end(self.walker.game);
}

TEST_EACH(a_teleport_a_jump_or_a_reset_lets_go, 4) {
    viewer self = hurrying(SP_AXIS_Z, false);
    watch(&self, 3.4);
    ck_assert(self.offsets[0].planted && offset_of(&self, 0) > 5);
    if (_i == 0) {
        BOUNDARY(self.walker.game, SPI_TELEPORT);
    } else if (_i == 1) {
        game_run(self.walker.game, (spi_command){SPI_COMMAND_RESET});
    }
    self.walker.origin[0] += _i == 2 ? 1e5 : 0;
    self.walker.footing = _i == 3 ? SP_FOOTING_AIR : SP_FOOTING_UNKNOWN;
    watch(&self, _i == 3 ? 0.5 : 1.0 / 60);
    ck_assert(self.planted_frames == 0 && !self.offsets[0].planted);
    ck_assert_double_lt(offset_of(&self, 0), 0.1);
    game_end(self.walker.game);
}

TEST(a_jump_that_the_game_does_not_report_stretches_no_leg) {
    viewer self = hurrying(SP_AXIS_Z, false);
    watch(&self, 3.2);
    for (int frame = 0; frame < 30; frame++) {
        self.walker.origin[2] += (450 - 981 * frame / 60.0) / 60;
        watch_frame(&self);
        ck_assert_float_gt(self.offsets[0].offset[2], -0.1f * (float)HEIGHT);
    }
    ck_assert(!self.offsets[0].planted);
    game_end(self.walker.game);
}

TEST(poses_that_were_not_refreshed_are_answered_and_keep_their_feet_still) {
    viewer self = hurrying(SP_AXIS_Z, false);
    self.walker.speed = WALK.speed;
    self.walker.refresh = 3;
    watch(&self, 2);
    watch(&self, 3);
    ck_assert_double_lt(self.slid / (self.planted_frames / 60.0), 0.05 * WALK.speed);
    game_end(self.walker.game);
}

TEST(no_offset_asks_for_more_than_the_leg_can_reach) {
    viewer self = hurrying(SP_AXIS_Z, true);
    self.walker.speed = 1.6 * WALK.speed;
    double tightest = 0;
    for (int frame = 0; frame < 240; frame++) {
        watch_frame(&self);
        spi_vec heel = spi_vec_of(self.walker.bones);
        spi_vec hip = spi_vec_of(&self.walker.bones[12]);
        spi_vec knee = spi_vec_of(&self.walker.bones[15]);
        double asked = spi_distance(spi_add(heel, spi_vec_of(self.offsets[0].offset)), hip);
        tightest = fmax(tightest, asked / (spi_distance(knee, hip) + spi_distance(heel, knee)));
    }
    ck_assert(tightest > 0.985 && tightest <= 1);
    game_end(self.walker.game);
}

TEST(a_profile_that_does_not_plant_has_no_offsets) {
    test_walker walker = walker_with(2, SP_AXIS_Z);
    walker_play(&walker, 2);
    ck_assert_uint_eq(walker.game->log.counts[SP_EVENT_FOOT_OFFSET], 0);
    game_end(walker.game);
}
