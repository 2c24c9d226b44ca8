/* No expression draws two random numbers: x86-64 and Arm would draw them in different orders. */
#include "tests/portable/player.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void run(player *self, spi_command command) {
    spi_error error;
    command.character = self->character;
    if (spi_world_run(self->world, &command, &error) != SP_OK) {
        printf("%" PRIu64 " refusal %s\n", self->character, error.message);
    }
}

static void report(player *self, spi_boundary_spec boundary) {
    boundary.montage = self->montage;
    run(self, (spi_command){SPI_COMMAND_BOUNDARY, .boundary = boundary});
}

static bool one_in(player *self, uint32_t count) {
    return random_below(&self->random, count) == 0;
}

static double between(player *self, double low, double high) {
    return random_between(&self->random, low, high);
}

/* True about once in `period` seconds, when asked after every frame of `seconds`. */
static bool every(player *self, double period, double seconds) {
    return between(self, 0, period) < seconds;
}

static void change_pace(player *self) {
    body *b = &self->body;
    b->walk_rate = between(self, 0.6, 1.8);
    b->speed = one_in(self, 3) ? 0 : b->walk_rate * b->scale * between(self, 1, 1.7);
    b->turning = one_in(self, 2) ? 0 : between(self, -0.4, 0.4);
}

void player_open(player *self) {
    body *b = &self->body;
    *b = (body){.position = BODY_ACTION_SECONDS};
    b->place[0] = one_in(self, 3) ? between(self, -1e5, 1e5) : 0;
    b->heading = one_in(self, 3) ? 0 : between(self, -2, 2);
    b->scale = one_in(self, 3) ? 1 : between(self, 0.4, 3);
    b->mirrored = one_in(self, 5);
    b->noise = one_in(self, 3) ? between(self, 0, 0.002) : 0;
    change_pace(self);
    self->pose = body_take_pose(b, self->profile, &self->random);
    self->preview = one_in(self, 10);
    self->names_bones = one_in(self, 4);
    run(self,
        (spi_command){SPI_COMMAND_OPEN, .open = {self->profile->name, .preview = self->preview}});
}

static void start_action(player *self) {
    static const char *const contexts[BODY_ACTIONS] = {"punch", "swing", "thrust", "flick\xC3\xA9"};
    static const char *const arms[] = {"left_arm", "right_arm"};
    if (self->acting && self->montage) {
        report(self, (spi_boundary_spec){SPI_MONTAGE_INTERRUPTED});
    }
    body *b = &self->body;
    b->action = (int)random_below(&self->random, BODY_ACTIONS);
    b->position = one_in(self, 5) ? between(self, 0, 0.3) : 0;
    b->action_rate = one_in(self, 2) ? 1 : between(self, 0.5, 2);
    self->montage = one_in(self, 3) ? 0 : random_bits(&self->random);
    self->acting = true;
    self->blending_out = false;
    spi_boundary_spec start = {self->montage ? SPI_MONTAGE_START : SPI_START_ACTION,
                               contexts[b->action], .play_rate = (float)b->action_rate,
                               .regions = arms, .position = (float)b->position};
    start.region_count = one_in(self, 2) ? SPI_COUNT(arms) : 0;
    start.blend_in = one_in(self, 2) ? 0 : (float)between(self, 0, 0.15);
    start.hold_open = one_in(self, 2);
    start.loop_length = one_in(self, 6) ? 0.9f : 0;
    report(self, start);
}

/* A hit-stop, slow motion or haste. */
static void change_rate(player *self) {
    self->body.action_rate = one_in(self, 3) ? 0 : between(self, 0.2, 2);
    report(self, (spi_boundary_spec){SPI_RATE_CHANGE, .play_rate = (float)self->body.action_rate});
}

static void direct_action(player *self, double seconds) {
    const body *b = &self->body;
    if (b->position >= BODY_ACTION_SECONDS) {
        report(self, (spi_boundary_spec){self->montage ? SPI_MONTAGE_END : SPI_END_ACTION});
        self->acting = false;
    } else if (self->montage && !self->blending_out && b->position > 0.9) {
        report(self, (spi_boundary_spec){SPI_MONTAGE_BLEND_OUT});
        self->blending_out = true;
    } else if (!self->montage && every(self, 4, seconds)) {
        report(self, (spi_boundary_spec){SPI_CANCEL_ACTION});
        self->acting = false;
    }
}

static void disturb(player *self, double seconds) {
    if (every(self, 20, seconds)) {
        self->body.place[1] += between(self, -50, 50);
        if (one_in(self, 2)) {
            report(self, (spi_boundary_spec){SPI_TELEPORT});
        }
    }
    if (every(self, 15, seconds)) {
        report(self, (spi_boundary_spec){SPI_STATE_TRANSITION});
    }
    if (every(self, 60, seconds)) {
        run(self, (spi_command){SPI_COMMAND_RESET});
    }
}

/* Now and then the bones are not refreshed, or one is out of all bounds. */
static void take_pose(player *self) {
    static const float wild[] = {3e38f, -1e30f, 1e19f, 1e-42f, -0.0f, INFINITY};
    body_pose fresh = body_take_pose(&self->body, self->profile, &self->random);
    if (one_in(self, 40)) {
        memcpy(self->pose.component, fresh.component, sizeof fresh.component);
        return;
    }
    self->pose = fresh;
    if (one_in(self, 400)) {
        float value = wild[random_below(&self->random, SPI_COUNT(wild))];
        uint32_t at = random_below(&self->random, 3 * BODY_BONES);
        self->pose.positions[at / 3][at % 3] = value;
    } else if (one_in(self, 800)) {
        float value = wild[random_below(&self->random, SPI_COUNT(wild))];
        self->pose.component[random_below(&self->random, SPI_COMPONENT_COUNT)] = value;
    }
}

static void keep_required_bones(body_pose *pose, const spi_profile *profile) {
    const body_pose all = *pose;
    for (int from = 0; from < BODY_BONES; from++) {
        int to = spi_profile_find_bone(profile, body_bones[from]);
        if (to >= 0) {
            memcpy(pose->positions[to], all.positions[from], sizeof all.positions[0]);
            memcpy(pose->rotations[to], all.rotations[from], sizeof all.rotations[0]);
            memcpy(pose->scales[to], all.scales[from], sizeof all.scales[0]);
        }
    }
}

static void send_snapshot(player *self, double time) {
    body_pose pose = self->pose;
    size_t count = BODY_BONES;
    if (!self->names_bones) {
        keep_required_bones(&pose, self->profile);
        count = self->profile->bone_count;
    }
    spi_snapshot snapshot = {
        .time = time,
        .bone_names = body_bones,
        .bone_name_count = self->names_bones ? count : 0,
        .positions = (const float *)pose.positions,
        .position_count = 3 * count,
        .rotations = (const float *)pose.rotations,
        .rotation_count = 4 * count,
        .scales = (const float *)pose.scales,
        .scale_count = self->character % 2 ? 3 * count : 0,
        .component = pose.component,
        .component_count = SPI_COMPONENT_COUNT,
        .applied_rate = (float)self->body.walk_rate,
    };
    run(self, (spi_command){SPI_COMMAND_SNAPSHOT, .snapshot = snapshot});
    if (self->preview) {
        run(self, (spi_command){SPI_COMMAND_ADVANCE, .advance_time = time});
    }
}

static void ask_for_rate(player *self) {
    spi_locomotion request = {(float)(self->body.speed / self->profile->meters_per_unit)};
    request.gait = (float)between(self, 1, 3);
    request.crouch = one_in(self, 2) ? 0 : (float)between(self, 0, 1);
    request.scale = one_in(self, 4) ? (float)between(self, -3, 3) : 0;
    run(self, (spi_command){SPI_COMMAND_LOCOMOTION, .locomotion = request});
}

void player_play(player *self, double time, double seconds) {
    if (self->acting && every(self, self->body.action_rate > 0 ? 2 : 0.1, seconds)) {
        change_rate(self);
    }
    if (every(self, 4, seconds)) {
        change_pace(self);
    }
    body_advance(&self->body, seconds);
    if (self->acting) {
        direct_action(self, seconds);
    }
    if (every(self, self->acting ? 5 : 1, seconds)) {
        start_action(self);
    }
    disturb(self, seconds);
    take_pose(self);
    send_snapshot(self, time);
    if (every(self, 0.2, seconds)) {
        ask_for_rate(self);
    }
}

void player_close(player *self) {
    run(self, (spi_command){SPI_COMMAND_CLOSE});
}
