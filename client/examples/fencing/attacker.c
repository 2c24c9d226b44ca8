#include "attacker.h"

enum {
    ATTACKER = 1, /* its character */
    HIT_STOP_FRAMES = 12,
    PAUSE_FRAMES = 30,
};

static const double DRAWN_BACK = -50; /* centimetres */
static const double EXTENDED = 110;
static const double DEFENDER = 30; /* the blade touches it from here on */

/* ---- The animation --------------------------------------------------------------------------- */

static double ease(double from, double to, double progress) {
    return from + (to - from) * progress * progress * (3 - 2 * progress);
}

static double reach_at(const move *clip, double position) {
    if (position < clip->wind_up) {
        return ease(0, DRAWN_BACK, position / clip->wind_up);
    }
    position -= clip->wind_up;
    if (position < clip->swing) {
        return ease(DRAWN_BACK, EXTENDED, position / clip->swing);
    }
    position -= clip->swing;
    return position < clip->recovery ? ease(EXTENDED, 0, position / clip->recovery) : 0;
}

/* ---- What Sixphase is told ------------------------------------------------------------------- */

attacker attacker_enter(connection *link) {
    const sp_point tip = {.bone = "blade_tip"};
    sp_region *blade = SP_WITH(sp_region, .name = "blade", .points = &tip, .point_count = 1);
    sp_profile *fencer = SP_WITH(sp_profile, .name = "fencer", .regions = blade, .region_count = 1);
    connection_check(link, sp_define_profile(link->sp, fencer));
    connection_check(link, sp_open(link->sp, ATTACKER, SP_WITH(sp_session, .profile = "fencer")));
    return (attacker){.link = link};
}

/* The context is all that Sixphase needs to know a move again. */
void attacker_begin(attacker *self, attack next) {
    *self = (attacker){self->link, next, .montage = self->montage + 1, .playing = true};
    sp_action *action = SP_WITH(sp_action, .context = next.move->name, .play_rate = next.rate);
    connection_check(self->link, sp_start_montage(self->link->sp, ATTACKER, self->montage, action));
}

static void set_rate(const attacker *self, float rate) {
    connection_check(self->link,
                     sp_set_montage_rate(self->link->sp, ATTACKER, self->montage, rate));
}

static void interrupt(attacker *self) {
    self->playing = false;
    connection_check(self->link, sp_interrupt_montage(self->link->sp, ATTACKER, self->montage));
}

static void finish(attacker *self) {
    self->playing = false;
    connection_check(self->link, sp_end_montage(self->link->sp, ATTACKER, self->montage));
}

static void submit_pose(const attacker *self, double now) {
    float tip[3] = {60, 20, 120};
    for (int axis = 0; axis < 3; axis++) {
        tip[axis] += (float)self->reach * self->attack.move->direction[axis];
    }
    sp_snapshot *pose = SP_WITH(sp_snapshot, .time = now, .bone_count = 1, .positions = tip);
    connection_check(self->link, sp_submit_snapshot(self->link->sp, ATTACKER, pose));
}

/* ---- One frame ------------------------------------------------------------------------------- */

static bool passed(const attacker *self, double before, double mark) {
    return before < mark && mark <= self->position;
}

/* What it tells Sixphase here takes effect in the next frame, as the change itself does. */
static void direct_montage(attacker *self, double before) {
    const move *clip = self->attack.move;
    bool twist_is_due = passed(self, before, clip->wind_up / 2);
    if (twist_is_due && self->attack.twist == FEINT) {
        interrupt(self);
    } else if (twist_is_due && self->attack.twist == HIT_STOP) {
        self->frozen_frames = HIT_STOP_FRAMES;
        set_rate(self, 0);
    } else if (self->frozen_frames > 0 && --self->frozen_frames == 0) {
        set_rate(self, self->attack.rate);
    } else if (passed(self, before, clip->wind_up + clip->swing + clip->recovery)) {
        finish(self);
    }
}

void attacker_step(attacker *self, double now) {
    const move *clip = self->attack.move;
    double before = self->position;
    if (!self->playing) {
        self->reach *= 0.8; /* blends back to rest */
        self->rested_frames++;
    } else if (self->frames > 0 && self->frozen_frames == 0) {
        self->position += (double)self->attack.rate / HERTZ;
        self->reach = reach_at(clip, self->position);
    }
    self->frames++;
    submit_pose(self, now);
    direct_montage(self, before);
}

/* The blade also touches the defender on its way back, but then its window has closed. */
bool attacker_lands(attacker *self) {
    for (sp_hit_window window; connection_poll_hit(self->link, &window);) {
        self->window_is_open = window.open;
        self->may_hit = window.open || (self->may_hit && !window.cut_short);
    }
    bool lands = self->may_hit && self->reach >= DEFENDER;
    self->may_hit &= self->window_is_open && !lands;
    return lands;
}

bool attacker_is_done(const attacker *self) {
    return self->rested_frames >= PAUSE_FRAMES;
}
