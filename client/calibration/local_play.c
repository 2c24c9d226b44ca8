#include "client/calibration/local_play.h"

static const uint64_t CHARACTER = 1;
static const double HERTZ = 60;

typedef struct player {
    const spi_local_play *play;
    sp_client *client;
    double time;
    double origin[3]; /* how far the passes before have carried the character */
    float positions[3 * SPI_CLIP_MAX_BONES];
    float rotations[4 * SPI_CLIP_MAX_BONES];
} player;

double spi_local_play_length(const spi_performance *performance) {
    return fmin(performance->last_time - performance->first_time, SPI_LONGEST_PASS);
}

static bool check(const player *self, sp_status status, spi_error *error) {
    return status == SP_OK || spi_fail(error, "%s", sp_last_error(self->client));
}

static bool open_session(player *self, spi_error *error) {
    const sp_profile *profile = self->play->profile;
    self->client = sp_connect(SP_WITH(sp_options, .flags = SP_CONNECT_IN_PROCESS));
    return check(self, sp_define_profile(self->client, profile), error) &&
           check(self,
                 sp_open(self->client, CHARACTER, SP_WITH(sp_session, .profile = profile->name)),
                 error);
}

static bool send_pose(player *self, double clip_time, spi_error *error) {
    const spi_performance *performance = self->play->performance;
    const spi_skeleton *skeleton = &performance->clip->skeleton;
    spi_travel travel = spi_performance_travel(performance, clip_time);
    sp_component component = {0};
    for (int axis = 0; axis < 3; axis++) {
        component.position[axis] = self->origin[axis] + travel.position[axis];
    }
    for (int i = 0; i < 4; i++) {
        component.rotation[i] = travel.rotation[i];
    }
    float *rotations = spi_profile_spec_has_offsets(self->play->profile) ? self->rotations : NULL;
    spi_performance_pose(performance, clip_time, NULL, skeleton->bone_count, self->positions,
                         rotations);
    const sp_snapshot *snapshot =
        SP_WITH(sp_snapshot, .time = self->time, .bone_names = (const char *const *)skeleton->names,
                .bone_count = skeleton->bone_count, .positions = self->positions,
                .rotations = rotations, .component = &component, .applied_rate = 1);
    /* Any speed will do but 0, at which the character would be taken to be standing. */
    float speed = self->play->standing ? 0 : performance->height;
    const sp_locomotion *walk = SP_WITH(sp_locomotion, .speed = speed, .gait = 1);
    return check(self, sp_submit_snapshot(self->client, CHARACTER, snapshot), error) &&
           check(self, sp_request_play_rate(self->client, CHARACTER, walk), error);
}

static bool play_tick(player *self, spi_local_play_tick tick, spi_error *error) {
    const spi_local_play *play = self->play;
    self->time += tick.seconds > 0 ? tick.seconds : 1 / HERTZ;
    tick.time = self->time;
    bool played =
        (tick.seconds > 0 || check(self, sp_report_teleport(self->client, CHARACTER), error)) &&
        send_pose(self, tick.clip_time, error);
    for (sp_event event; sp_poll(self->client, &event, 1, sizeof event);) {
        play->take_event(play->user, &event);
    }
    if (play->after_tick) {
        play->after_tick(play->user, &tick);
    }
    return played;
}

static bool play_pass(player *self, size_t pass, spi_error *error) {
    const spi_performance *performance = self->play->performance;
    double length = spi_local_play_length(performance);
    size_t steps = (size_t)fmax(round(length * HERTZ), 1);
    double step = length / (double)steps;
    bool runs_on = pass > 0 && performance->loops && length < SPI_LONGEST_PASS;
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
    sp_disconnect(self.client);
    return played;
}

static void keep_strike(void *user, const sp_event *event) {
    spi_learned_montage *learned = user;
    const sp_forecast *it = &event->forecast;
    if (event->kind == SP_EVENT_FORECAST) {
        const sp_profile *profile = learned->profile;
        learned->strikes[learned->count++] =
            (sp_strike){sizeof(sp_strike),
                        profile->regions[spi_profile_spec_find_region(profile, it->region)].name,
                        (float)it->stroke_start,
                        (float)it->peak_time,
                        (float)it->stroke_end,
                        it->strength};
    }
}

/* A second play that starts at time 0 is foretold with the action's own times. */
bool spi_learn_montage(const spi_performance *performance, spi_learned_montage *learned,
                       spi_error *error) {
    spi_local_play play = {learned->profile, performance, .passes = 1, keep_strike,
                           .user = learned};
    player self = {&play};
    const sp_action *clip = SP_WITH(sp_action, .context = "clip");
    bool played =
        open_session(&self, error) &&
        check(&self, sp_start_montage(self.client, CHARACTER, 1, clip), error) &&
        play_pass(&self, 0, error) &&
        check(&self, sp_end_montage(self.client, CHARACTER, 1), error) &&
        play_tick(&self, (spi_local_play_tick){performance->last_time, 1 / HERTZ}, error) &&
        check(&self, sp_reset(self.client, CHARACTER), error) &&
        check(&self, sp_start_montage(self.client, CHARACTER, 1, clip), error);
    self.time = -1 / HERTZ;
    played = played && play_tick(&self, (spi_local_play_tick){performance->first_time}, error);
    sp_disconnect(self.client);
    return played;
}
