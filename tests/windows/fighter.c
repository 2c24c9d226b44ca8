#include "tests/windows/fighter.h"

#include <string.h>

#include "tests/windows/require.h"

static void check(const fighter *self, sp_status status) {
    require(status == SP_OK, sp_last_error(self->client));
}

void fighter_open(fighter *self) {
    self->body = (body){.position = BODY_ACTION_SECONDS, .action_rate = 1, .noise = 0.001};
    self->body.scale = random_between(&self->random, 0.5, 3);
    self->body.turning = random_between(&self->random, -0.2, 0.2);
    self->body.walk_rate = random_between(&self->random, 0.7, 1.5);
    self->body.speed = 1.3 * self->body.walk_rate * self->body.scale;
    check(self, sp_open(self->client, self->character,
                        SP_WITH(sp_session, .profile = self->profile->name)));
}

static void attack(fighter *self) {
    static const char *const contexts[] = {"punch", "\xC3\xA9p\xC3\xA9\x65"};
    if (self->montage && self->body.position >= BODY_ACTION_SECONDS) {
        check(self, sp_end_montage(self->client, self->character, self->montage));
        self->montage = 0;
    } else if (!self->montage && random_below(&self->random, 20) == 0) {
        self->body.action = (int)random_below(&self->random, SPI_COUNT(contexts));
        self->body.position = 0;
        self->montage = random_bits(&self->random) | 1;
        check(self, sp_start_montage(self->client, self->character, self->montage,
                                     SP_WITH(sp_action, .context = contexts[self->body.action])));
    }
}

void fighter_play(fighter *self, double time, double seconds) {
    body_advance(&self->body, seconds);
    attack(self);
    body_pose pose = body_take_pose(&self->body, self->profile, &self->random);
    sp_component component;
    _Static_assert(sizeof component == sizeof pose.component, "the same ten numbers");
    memcpy(&component, pose.component, sizeof component);
    sp_snapshot *snapshot =
        SP_WITH(sp_snapshot, .time = time, .bone_names = body_bones, .bone_count = BODY_BONES,
                .positions = (const float *)pose.positions, .component = &component,
                .applied_rate = (float)self->body.walk_rate);
    check(self, sp_submit_snapshot(self->client, self->character, snapshot));
    float speed = (float)(self->body.speed / self->profile->meters_per_unit);
    check(self, sp_request_play_rate(self->client, self->character,
                                     SP_WITH(sp_locomotion, .speed = speed, .gait = 1)));
}
