/* A character's frame. character_setup.c opens and closes it. */
#include "client/godot/extension/character.h"

/* A hitbox's path is wanted from this many frames before its first hit. */
#define FRAMES_AHEAD 3
/* A gait that changes by so much in one frame has been switched, not blended. */
#define LEAST_SWITCH 0.5f
/* Seconds. An AnimationPlayer does not tell of a cross-fade that is given to play(). */
#define LONGEST_UNTOLD_FADE 0.3f

void spi_gd_character_hear(spi_gd_member *member, const sp_event *event) {
    spi_gd_character *self = (spi_gd_character *)member;
    if (event->kind == SP_EVENT_FOOT_OFFSET) {
        if (event->foot_offset.index < self->leg_count) {
            spi_gd_leg_take(&self->legs[event->foot_offset.index], &event->foot_offset);
        }
    } else if (event->kind == SP_EVENT_PLAY_RATE) {
        const sp_play_rate *answer = &event->play_rate;
        self->worlds_rate = self->gait.crouch > 0.5f ? answer->crouch_rate : answer->rate;
        self->answered = true;
    } else if (event->kind != SP_EVENT_FOOTFALL || !self->marked) {
        spi_gd_tell_event(&self->signals, event);
    }
}

/* A modifier is not told that it has been switched off: it is only no longer run. */
void spi_gd_character_after_frame(spi_gd_member *member) {
    spi_gd_character *self = (spi_gd_character *)member;
    spi_gd_object node = self->signals.node;
    if (!self->updated && !spi_gd_ask_bool(node, spi_gd.SkeletonModifier3D_is_active)) {
        spi_gd_tell(node, "_stop");
    }
    self->updated = false;
}

static bool nears_a_hit(const spi_gd_play *play) {
    const spi_gd_clip *clip = play->shown;
    double ahead = play->to + FRAMES_AHEAD * (play->to - play->from);
    if (!clip->attacks) {
        return !clip->calibrated && play->montage; /* it may have been learned */
    }
    return play->loops || play->to == play->from ||
           (ahead >= clip->first_hit && play->from <= clip->last_hit);
}

static void tell_plays(spi_gd_character *self) {
    self->marked = false;
    for (size_t i = 0; i < self->mixer->head_count; i++) {
        const spi_gd_play *play = &self->plays.items[i];
        if (play->shown && self->choices.has_hitboxes && nears_a_hit(play)) {
            spi_gd_tell_swing(&self->signals, play);
        }
        if (play->shown && play->shown->marked && self->mixer->heads[i].legs >= 0.5f) {
            self->marked = true;
            if (self->travel.footing != SP_FOOTING_AIR) {
                spi_gd_tell_stride(&self->signals, play);
            }
        }
    }
}

static void follow_travel(spi_gd_character *self, double seconds) {
    spi_gd_transform shown = spi_gd_pose_component(&self->pose);
    if (spi_gd_travel_move(&self->travel, self->pose.skeleton, shown, seconds, self->teleported)) {
        sp_report_teleport(self->member.client, self->member.id);
        for (size_t i = 0; i < self->leg_count; i++) {
            spi_gd_leg_forget(&self->legs[i]);
        }
    }
    self->teleported = false;
    self->signals.carried = self->travel.carried;
}

static void submit(spi_gd_character *self) {
    const spi_gd_member *member = &self->member;
    const spi_gd_pose *pose = &self->pose;
    sp_status status = sp_submit_snapshot(
        member->client, member->id,
        SP_WITH(sp_snapshot, .applied_rate = self->gait.applied_rate, .time = self->signals.time,
                .bone_count = pose->count, .positions = &pose->positions->x,
                .rotations = &pose->rotations->x, .component = &self->travel.component,
                .footing = self->travel.footing));
    if (status != SP_OK && status != SP_DISCONNECTED && !self->refused) {
        spi_gd_warning("%s", sp_last_error(member->client));
    }
    self->refused = status != SP_OK;
    sp_request_play_rate(member->client, member->id,
                         SP_WITH(sp_locomotion, .speed = self->travel.speed,
                                 .gait = self->gait.gait, .crouch = self->gait.crouch));
    for (size_t i = 0; !member->in_process && i < self->leg_count; i++) {
        spi_gd_leg_remember(&self->legs[i], pose, &self->travel.placed, self->signals.time);
    }
}

/* One that walks but has never gone anywhere is on show, as in a menu, and is left as it is. */
static bool is_on_show(const spi_gd_character *self) {
    return self->gait.share > 0 && !self->travel.has_moved;
}

/* The new gait's rate would be far off for the old one, which still has most of the pose. */
static float eased_for_fade(const spi_gd_character *self, float rate) {
    const spi_gd_gait_fade *fade = &self->fade;
    if (fade->age >= fade->length || fade->from_speed <= 0) {
        return rate;
    }
    float share = fade->age / fade->length;
    return rate / (share + (1 - share) * fade->from_speed / self->gait.speed);
}

static void drive(spi_gd_character *self) {
    const spi_gd_choices *choices = &self->choices;
    bool walks = self->answered && self->gait.worth > 0 && !is_on_show(self);
    float rate = walks ? eased_for_fade(self, self->worlds_rate / self->gait.worth) : 1;
    self->rate = walks ? fmaxf(choices->min_rate, fminf(rate, choices->max_rate)) : 1;
    self->mixer->drive(self->mixer, walks && choices->drive_rate ? self->rate : 0);
}

/* In a cross-fade the feet move as neither clip does, and a speed measured from them would set a
 * wrong rate for strides to come. A player's fades last longer as it is slowed. */
static void follow_gait(spi_gd_character *self, double seconds) {
    spi_gd_gait before = self->gait;
    spi_gd_gait *gait = &self->gait;
    *gait = spi_gd_gait_of(self->mixer, &self->speeds, seconds);
    float change = fabsf(gait->share - before.share) + fabsf(gait->gait - before.gait) +
                   fabsf(gait->crouch - before.crouch);
    if (change >= LEAST_SWITCH) {
        self->fade = (spi_gd_gait_fade){.length = gait->fade, .from_speed = before.speed};
    }
    if (self->fade.age < fmaxf(self->fade.length, LONGEST_UNTOLD_FADE)) {
        self->fade.age += (float)seconds * fminf(self->rate, 1);
        gait->applied_rate = 0;
    }
}

static void loosen_legs(spi_gd_character *self, double seconds) {
    bool attacks = false;
    for (size_t i = 0; i < self->mixer->head_count; i++) {
        const spi_gd_playhead *head = &self->mixer->heads[i];
        attacks = attacks || (head->clip && head->clip->attacks && head->legs >= 0.5f);
    }
    for (size_t i = 0; i < self->leg_count; i++) {
        spi_gd_leg_loosen(&self->legs[i], attacks, seconds);
    }
}

static void advance(spi_gd_character *self, double seconds) {
    self->signals.time += seconds;
    self->signals.seconds = seconds;
    self->mixer->read(self->mixer, self->plays.items, seconds);
    follow_gait(self, seconds);
    spi_gd_plays_follow(&self->plays, self->mixer, &self->member, seconds);
    follow_travel(self, seconds);
    tell_plays(self);
    submit(self);
    /* With a server, only hit windows can be had now, and polling costs a system call. */
    if (self->member.in_process || self->plays.told) {
        spi_gd_world_poll();
    }
    loosen_legs(self, seconds);
    drive(self);
}

void spi_gd_character_update(spi_gd_character *character, double seconds) {
    character->updated = true;
    spi_gd_pose_read(&character->pose);
    if (seconds > 0) {
        advance(character, seconds);
    }
    if (!character->choices.plant_feet || is_on_show(character)) {
        return;
    }
    for (size_t i = 0; i < character->leg_count; i++) {
        spi_gd_leg_plant(&character->legs[i], &character->pose, &character->travel.placed,
                         character->forward);
    }
}
