#include "client/cli/calibrate/local_play.h"

#include "core/analysis/learned_actions.h"
#include "core/world/world.h"

static const double HERTZ = 60;
static const double LONGEST_PASS = 600; /* seconds */

typedef struct player {
    const spi_local_play *play;
    spi_world *world;
    double time;
    double origin[3]; /* how far the passes before have carried the character */
    float positions[3 * SPI_CLIP_MAX_BONES];
} player;

double spi_local_play_length(const spi_performance *performance) {
    return fmin(performance->last_time - performance->first_time, LONGEST_PASS);
}

static bool run(player *self, spi_command command, spi_error *error) {
    command.character = 1;
    return spi_world_run(self->world, &command, error) == SP_OK;
}

static bool open_session(player *self, spi_error *error) {
    const sp_profile *profile = self->play->profile;
    self->world = spi_world_create(&(spi_world_options){.sink = self->play->sink});
    if (!self->world) {
        return spi_fail(error, "there is no memory to play the clip");
    }
    spi_world_begin_tick(self->world, 0);
    bool opened = spi_world_define_profile(self->world, profile, error) == SP_OK &&
                  run(self, (spi_command){SPI_COMMAND_OPEN, .open = {profile->name}}, error);
    spi_world_end_tick(self->world);
    return opened;
}

static bool send_pose(player *self, double clip_time, spi_error *error) {
    const spi_performance *performance = self->play->performance;
    const spi_skeleton *skeleton = &performance->clip->skeleton;
    spi_travel travel = spi_performance_travel(performance, clip_time);
    double component[SPI_COMPONENT_COUNT];
    for (int axis = 0; axis < 3; axis++) {
        component[SPI_COMPONENT_POSITION + axis] = self->origin[axis] + travel.position[axis];
        component[SPI_COMPONENT_SCALE + axis] = 1;
    }
    for (int i = 0; i < 4; i++) {
        component[SPI_COMPONENT_ROTATION + i] = travel.rotation[i];
    }
    spi_performance_pose(performance, clip_time, NULL, skeleton->bone_count, self->positions, NULL);
    spi_snapshot snapshot = {.time = self->time,
                             .bone_names = (const char *const *)skeleton->names,
                             .bone_name_count = skeleton->bone_count,
                             .positions = self->positions,
                             .position_count = 3 * skeleton->bone_count,
                             .component = component,
                             .component_count = SPI_COMPONENT_COUNT,
                             .applied_rate = 1};
    /* Any speed will do but 0, at which the core would take the character to be standing. */
    spi_locomotion locomotion = {.speed = performance->height, .gait = 1};
    return run(self, (spi_command){SPI_COMMAND_SNAPSHOT, .snapshot = snapshot}, error) &&
           run(self, (spi_command){SPI_COMMAND_LOCOMOTION, .locomotion = locomotion}, error);
}

static bool play_tick(player *self, spi_local_play_tick tick, spi_error *error) {
    const spi_command teleport = {SPI_COMMAND_BOUNDARY, .boundary = {SPI_TELEPORT}};
    self->time += tick.seconds > 0 ? tick.seconds : 1 / HERTZ;
    spi_world_begin_tick(self->world, self->time);
    bool played =
        (tick.seconds > 0 || run(self, teleport, error)) && send_pose(self, tick.clip_time, error);
    spi_world_end_tick(self->world);
    if (self->play->after_tick) {
        self->play->after_tick(self->play->sink.user, &tick);
    }
    return played;
}

static bool play_pass(player *self, size_t pass, spi_error *error) {
    const spi_performance *performance = self->play->performance;
    double length = spi_local_play_length(performance);
    size_t steps = (size_t)fmax(round(length * HERTZ), 1);
    double step = length / (double)steps;
    bool runs_on = pass > 0 && performance->loops && length < LONGEST_PASS;
    for (size_t i = runs_on ? 1 : 0; i <= steps; i++) {
        spi_local_play_tick tick = {performance->first_time + (double)i * step, i ? step : 0, pass};
        if (!play_tick(self, tick, error)) {
            return false;
        }
    }
    spi_travel from = spi_performance_travel(performance, performance->first_time);
    spi_travel to = spi_performance_travel(performance, performance->first_time + length);
    for (int axis = 0; axis < 3; axis++) {
        self->origin[axis] += to.position[axis] - from.position[axis];
    }
    return true;
}

bool spi_play_locally(const spi_local_play *play, spi_error *error) {
    player self = {play};
    bool played = open_session(&self, error);
    for (size_t pass = 0; played && pass < play->passes; pass++) {
        played = play_pass(&self, pass, error);
    }
    spi_world_destroy(self.world);
    return played;
}

static void ignore_event(void *user, const sp_event *event) {
    (void)user;
    (void)event;
}

/* It takes effect in the next tick. */
static bool queue_boundary(player *self, spi_boundary_kind kind, spi_error *error) {
    spi_world_begin_tick(self->world, self->time);
    bool queued = run(self, (spi_command){SPI_COMMAND_BOUNDARY, .boundary = {kind, "clip"}}, error);
    spi_world_end_tick(self->world);
    return queued;
}

bool spi_learn_montage(const sp_profile *profile, const spi_performance *performance,
                       spi_strike *strikes, size_t *count, spi_error *error) {
    spi_local_play play = {profile, performance, .passes = 1, .sink = {ignore_event}};
    player self = {&play};
    bool played = open_session(&self, error) && queue_boundary(&self, SPI_MONTAGE_START, error) &&
                  play_pass(&self, 0, error) && queue_boundary(&self, SPI_MONTAGE_END, error) &&
                  play_tick(&self, (spi_local_play_tick){performance->first_time}, error);
    size_t cursor = 0;
    const spi_learned_action *learned = played ? spi_world_next_action(self.world, &cursor) : NULL;
    *count = learned ? spi_learned_strikes(&learned->strokes, strikes) : 0;
    spi_world_destroy(self.world);
    return played;
}
