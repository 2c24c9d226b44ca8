#include "client/cli/steer/take.h"

#include <math.h>

static const uint64_t CHARACTER = 1;

static const struct {
    const char *name;
    sp_rate_mode mode;
    uint32_t flags;
} METHODS[SPI_TAKE_METHOD_COUNT] = {
    [SPI_TAKE_FORMULA] = {"formula, default speeds", SP_RATE_MODE_SCALE_CORRECTED},
    [SPI_TAKE_TUNED] = {"rate tuned by hand"},
    [SPI_TAKE_MEASURED] = {"measured rate"},
    [SPI_TAKE_PLANTED] = {"measured rate, planted", .flags = SP_PROFILE_PLANT_FEET},
};

typedef struct game {
    spi_steered_take *take;
    sp_client *client;
    spi_error *error;
    spi_walker walker;
    float rate;
    vec3s points[SPI_MAX_LEG_POINTS];
    spi_take_frame frame;
} game;

const char *spi_take_method_name(spi_take_method method) {
    return METHODS[method].name;
}

/* What the game's leg IK would reach. */
static void place_foot(game *self, const sp_foot_offset *told) {
    const spi_profile *profile = self->take->moves->profile;
    const spi_foot *foot = &profile->feet[told->index];
    vec3s *points = &self->points[foot->points - profile->foot_points];
    vec3s pivot = points[foot->point_count - 1];
    vec3s goal =
        glms_vec3_add(pivot, spi_vector(told->offset[0], told->offset[1], told->offset[2]));
    versors turn = {{told->turn[0], told->turn[1], told->turn[2], told->turn[3]}};
    for (size_t i = 0; i < foot->point_count; i++) {
        points[i] = glms_vec3_add(goal, glms_quat_rotatev(turn, glms_vec3_sub(points[i], pivot)));
    }
}

/* Acts on the answers to a call. */
static bool obey(game *self, sp_status status) {
    if (status != SP_OK) {
        return spi_fail(self->error, "%s", sp_last_error(self->client));
    }
    for (sp_event event; sp_poll(self->client, &event, 1, sizeof event);) {
        if (event.kind == SP_EVENT_PLAY_RATE) {
            self->rate = event.play_rate.rate;
        } else if (event.kind == SP_EVENT_FOOT_OFFSET) {
            place_foot(self, &event.foot_offset);
        } else if (event.kind == SP_EVENT_REFUSAL || event.kind == SP_EVENT_DISCONNECTED) {
            return spi_fail(self->error, "%s", event.problem.message);
        }
    }
    return true;
}

static bool choose_rate(game *self) {
    const spi_walker *walker = &self->walker;
    if (self->take->method == SPI_TAKE_TUNED) {
        self->rate = (float)spi_walker_tuned_rate(walker);
        return true;
    }
    const sp_locomotion *request =
        SP_WITH(sp_locomotion, .speed = (float)walker->speed, .gait = 1 + (float)walker->running,
                .scale = (float)walker->scale);
    return obey(self, sp_request_play_rate(self->client, CHARACTER, request));
}

static bool show_pose(game *self, double time) {
    const spi_moves *moves = self->take->moves;
    size_t sole_count = moves->profile->foot_point_count;
    bool plants = self->take->method == SPI_TAKE_PLANTED;
    spi_walker_animate(&self->walker, self->rate, 1 / self->take->hertz, self->points,
                       self->frame.down);
    sp_component component = spi_walker_component(&self->walker);
    const sp_snapshot *snapshot =
        SP_WITH(sp_snapshot, .time = time, .applied_rate = self->rate,
                .bone_count = plants ? moves->legs.point_count : sole_count,
                .positions = (const float *)self->points, .component = &component,
                .footing = SP_FOOTING_GROUND);
    if (!obey(self, sp_submit_snapshot(self->client, CHARACTER, snapshot))) {
        return false;
    }
    self->frame.body = self->walker.place;
    for (size_t i = 0; i < sole_count; i++) {
        self->frame.soles[i] = spi_walker_ground(&self->walker, self->points[i]);
    }
    return true;
}

/* A foot that pivots on its heel or its toe does not slide. */
static void measure(spi_steered_take *take, const spi_take_frame *from, const spi_take_frame *to) {
    const spi_profile *profile = take->moves->profile;
    for (size_t foot = 0, i = 0; foot < profile->foot_count; foot++) {
        double least = INFINITY;
        for (size_t end = i + profile->feet[foot].point_count; i < end; i++) {
            if (from->down[i] && to->down[i]) {
                least = fmin(least, cabs(to->soles[i] - from->soles[i]));
            }
        }
        if (isfinite(least)) {
            take->slid += least;
            take->travelled += cabs(to->body - from->body);
        }
    }
}

static bool play_frame(game *self, spi_wish wish, double time) {
    spi_steered_take *take = self->take;
    spi_take_frame before = self->frame;
    spi_walker_steer(&self->walker, wish, 1 / take->hertz);
    if (!choose_rate(self) || !show_pose(self, time)) {
        return false;
    }
    if (time < SPI_STICK_WARM_UP_END) {
        return true;
    }
    measure(take, &before, &self->frame);
    return time >= SPI_STICK_TOUR_END ||
           spi_buffer_append(&take->tour, &self->frame, sizeof self->frame) ||
           spi_fail(self->error, "there is no memory for the footprints");
}

bool spi_take_play(spi_steered_take *take, spi_error *error) {
    game self = {take, sp_connect(SP_WITH(sp_options, .flags = SP_CONNECT_IN_PROCESS)), error,
                 .walker = {take->moves, take->scale}};
    if (!self.client) {
        return spi_fail(error, "there is no memory for a client");
    }
    const sp_profile *settings =
        SP_WITH(sp_profile, .name = "steered", .rate_mode = METHODS[take->method].mode,
                .flags = METHODS[take->method].flags);
    bool played = obey(&self, spi_legs_open(&take->moves->legs, self.client, CHARACTER, settings));
    spi_stick stick = {take->seed};
    for (int frame = 0; played && frame < SPI_STICK_END * take->hertz; frame++) {
        double time = frame / take->hertz;
        played = play_frame(&self, spi_stick_read(&stick, time), time);
    }
    sp_disconnect(self.client);
    return played &&
           (take->travelled > 0 || spi_fail(error,
                                            "no foot stays on the ground for two frames at "
                                            "scale %g; raise --hertz",
                                            take->scale));
}

void spi_take_free(spi_steered_take *take) {
    spi_buffer_free(&take->tour);
}
