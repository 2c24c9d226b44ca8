/* A character's frame. character_setup.c opens and closes it. */
#include "client/godot/extension/character.h"

/* A hitbox's path is wanted from this many frames before its first hit. */
#define FRAMES_AHEAD 3

void spi_gd_character_hear(spi_gd_member *member, const sp_event *event) {
    spi_gd_character *self = (spi_gd_character *)member;
    if (event->kind == SP_EVENT_FOOT_OFFSET) {
        if (event->foot_offset.index < self->leg_count) {
            spi_gd_leg_take(&self->legs[event->foot_offset.index], &event->foot_offset);
        }
    } else if (event->kind == SP_EVENT_PLAY_RATE) {
        spi_gd_rate_take(&self->rate, &event->play_rate);
    } else if (event->kind == SP_EVENT_FOOTFALL) {
        spi_gd_steps_see(&self->steps, &event->footfall);
    } else {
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

static void tell_swings(const spi_gd_character *self) {
    for (size_t i = 0; self->choices.has_hitboxes && i < self->mixer->head_count; i++) {
        const spi_gd_play *play = &self->plays.items[i];
        if (play->shown && nears_a_hit(play)) {
            spi_gd_tell_swing(&self->signals, play);
        }
    }
}

/* The play that has most of the legs' pose, or NULL. */
static const spi_gd_play *play_of_legs(const spi_gd_character *self) {
    for (size_t i = 0; i < self->mixer->head_count; i++) {
        if (self->plays.items[i].shown && self->mixer->heads[i].legs >= 0.5f) {
            return &self->plays.items[i];
        }
    }
    return NULL;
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
        SP_WITH(sp_snapshot, .applied_rate = self->rate.gait.applied_rate,
                .time = self->signals.time, .bone_count = pose->count,
                .positions = &pose->positions->x, .rotations = &pose->rotations->x,
                .component = &self->travel.component, .footing = self->travel.footing));
    if (status != SP_OK && status != SP_DISCONNECTED && !self->refused) {
        spi_gd_warning("%s", sp_last_error(member->client));
    }
    self->refused = status != SP_OK;
    sp_request_play_rate(member->client, member->id,
                         SP_WITH(sp_locomotion, .speed = self->travel.speed,
                                 .gait = self->rate.gait.gait, .crouch = self->rate.gait.crouch));
    for (size_t i = 0; !member->in_process && i < self->leg_count; i++) {
        spi_gd_leg_remember(&self->legs[i], pose, &self->travel.placed, self->signals.time);
    }
}

/* One that walks but has never gone anywhere is on show, as in a menu, and is left as it is. */
static bool is_on_show(const spi_gd_character *self) {
    return self->rate.gait.share > 0 && !self->travel.has_moved;
}

static void drive(spi_gd_character *self) {
    const spi_gd_choices *choices = &self->choices;
    bool drives =
        spi_gd_rate_settle(&self->rate, !is_on_show(self), choices->min_rate, choices->max_rate);
    self->mixer->drive(self->mixer, drives && choices->drive_rate ? self->rate.value : 0);
}

static void advance(spi_gd_character *self, double seconds) {
    self->signals.time += seconds;
    self->signals.seconds = seconds;
    self->mixer->read(self->mixer, self->plays.items, seconds);
    spi_gd_rate_follow(&self->rate, spi_gd_gait_of(self->mixer, &self->speeds, seconds), seconds);
    spi_gd_plays_follow(&self->plays, self->mixer, &self->member, seconds);
    follow_travel(self, seconds);
    tell_swings(self);
    submit(self);
    /* With a server, only hit windows can be had now, and polling costs a system call. */
    if (self->member.in_process || self->plays.told) {
        spi_gd_world_poll();
    }
    const spi_gd_play *legs = play_of_legs(self);
    spi_gd_steps_follow(&self->steps, self->travel.footing == SP_FOOTING_AIR ? NULL : legs);
    for (size_t i = 0; i < self->leg_count; i++) {
        spi_gd_leg_loosen(&self->legs[i], legs && legs->shown->attacks, seconds);
    }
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
        spi_gd_leg_plant(&character->legs[i], &character->pose, &character->travel,
                         character->forward);
    }
}
