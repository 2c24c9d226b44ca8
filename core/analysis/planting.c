#include "core/analysis/planting.h"

#include <string.h>

#include "base/hints.h"
#include "core/analysis/reach.h"

/* Lengths are body heights, and turns are the sine of half their angle. */
#define LONGEST_OFFSET 0.198f
#define STEEPEST_SLOPE 0.7f
#define WIDEST_TURN 0.38f /* 45 degrees */

/* The other end of a foot becomes its pivot once it is so much nearer to its floor. */
#define PIVOT_MARGIN 0.005f

/* A held foot brakes no harder than the feet of a gait do: by so many heights a second squared, and
 * by so many times the body's speed a second. */
#define LEAST_BRAKING 22.0f
#define BRAKING_BY_SPEED 25.0f
/* The spring that lets go pulls with at most this share of that. Its stiffness is in radians a
 * second of the clip. */
#define RELEASE_SHARE 0.35f
#define STIFFNESS 20.0f
#define SLOWEST_RATE 0.6f
#define FASTEST_RATE 1.5f
/* An offset nears its limit no faster than so many times what is left, a second. */
#define GIVING_WAY 15.0f

/* A foot whose last stance needed more than this lands so much the other way, within a limit. */
#define EASY_SLIP 0.17f
#define LONGEST_LEAD 0.1f
#define LEAD_LEARNING 0.75f

/* While the game stands, a foot is held this far above its floor. */
#define SETTLING_HEIGHT 0.025f
/* Heights a second at which a component is on its way. */
#define SLOWEST_TRAVEL 0.02f
/* A foot that its animation moves forward is let go once it lags by so much. */
#define LEFT_BEHIND 0.04f

/* A foot steps home from this far once its pose has come to rest, and from further at any time. */
#define STRAYED 0.03f
#define STRAYED_TURN 0.13f
#define FAR_STRAYED 0.1f
#define FAR_STRAYED_TURN 0.3f
/* Seconds for a step: quicker on more legs, so that the last need not wait long. */
#define STEP_TIME 0.28f
#define QUICK_STEP_TIME 0.175f
#define STEP_HEIGHT 0.025f

/* What is worked out once for all feet. */
typedef struct frame {
    const spi_planting *in;
    spi_vec up;
    spi_vec level;  /* 1 on the axes along the ground */
    spi_quat spin;  /* turns the last pose's component space into this one's */
    spi_vec before; /* with `after`, the component's scale on either side of that */
    spi_vec after;
    spi_vec travel;
    spi_vec held_travel; /* the part of it that a held foot must make up for */
    float run;           /* the travel's length along the ground */
    float turned;        /* the ground about the up axis, as the sine of half the angle */
    float seconds;
    float per_second;
    float height;
    float stiffness;
    float braking; /* the speed that a foot may lose in this step */
    bool in_gait;
    bool shifts; /* the component has turned or grown, so `spin` and `before` are needed */
} frame;

/* Whether it holds in one lane or in three. */
static bool is_odd(spi_mask mask) {
    uint32_t bits = spi_mask_bits(mask);
    bits ^= bits >> 2;
    return (bits ^ bits >> 1) & 1;
}

static void find_spin(frame *self, int up) {
    const spi_pose *from = self->in->from;
    const spi_pose *to = self->in->to;
    self->spin = spi_quat_multiply(spi_quat_inverse(to->rotation), from->rotation);
    self->before = spi_scale(from->shape, from->scale / to->scale);
    /* It turns the other way in a mirror, and for a quaternion's negative. */
    spi_lanes signs =
        spi_mul_add(spi_mul(self->after, self->level), self->spin, spi_lanes_of(0, 0, 0, 1));
    float turned = SPI_LANE(self->spin, up);
    self->turned = is_odd(spi_below(signs, 0)) ? -turned : turned;
}

static frame frame_of(const spi_planting *in) {
    const spi_pose *from = in->from;
    const spi_pose *to = in->to;
    frame self;
    self.in = in;
    self.spin = self.before = spi_zero();
    int up = spi_profile_up(in->profile);
    self.up = spi_unit_vec(up);
    self.level = spi_sub(spi_xyz(1, 1, 1), self.up);
    self.after = spi_only(spi_mask_of(7), spi_reciprocal(to->shape));
    self.travel = spi_mul(spi_rotate(spi_quat_inverse(to->rotation), in->travel), self.after);
    self.turned = 0;
    self.shifts =
        from->scale != to->scale || !spi_mask_all(spi_and(spi_equal(from->rotation, to->rotation),
                                                          spi_equal(from->shape, to->shape)));
    if (self.shifts) {
        find_spin(&self, up);
    }
    self.seconds = (float)(to->time - from->time);
    self.per_second = 1 / self.seconds;
    self.height = in->profile->height;
    self.stiffness = STIFFNESS * spi_clampf(fabsf(to->applied_rate), SLOWEST_RATE, FASTEST_RATE);
    spi_vec level_travel = spi_mul(self.travel, self.level);
    self.run = spi_length(level_travel);
    /* A steeper rise is a jump, which must not stretch the leg that pushes off. */
    float steepest = in->climbs ? 0 : STEEPEST_SLOPE * self.run;
    float rise = spi_clampf(SPI_LANE(self.travel, up), -steepest, steepest);
    self.held_travel = spi_add_scaled(level_travel, self.up, rise);
    self.braking = LEAST_BRAKING * self.height * self.seconds + BRAKING_BY_SPEED * self.run;
    bool travels = in->moving && self.run > SLOWEST_TRAVEL * self.height * self.seconds;
    self.in_gait =
        !in->standing && (travels || spi_flat_dot(in->ground->pace, in->ground->velocity) >
                                         SPI_REST_SPEED * SPI_REST_SPEED);
    return self;
}

/* A vector of the last pose's component space, in this one's. */
static spi_vec carry(const frame *self, spi_vec v) {
    return spi_mul(spi_rotate(self->spin, spi_mul(v, self->before)), self->after);
}

static float raised_of(const frame *self, uint32_t point) {
    return SPI_SOLE(self->in->banks, point, height) - SPI_SOLE(self->in->banks, point, floor);
}

/* The point to hold is the heel or the toe, whichever has come nearer to its floor. A foot that
 * stands flat is held by the toe, about which it can turn. */
static bool pivots_on_toe(spi_plant *plant, const frame *self, spi_sole sole) {
    float toe_above = raised_of(self, sole.end - 1) - raised_of(self, sole.first);
    float margin = plant->state == SPI_PLANT_FREE ? 0 : PIVOT_MARGIN;
    plant->on_toe =
        toe_above < (plant->on_toe ? margin : -margin) + (self->in_gait ? 0 : 2 * PIVOT_MARGIN);
    return plant->on_toe;
}

/* How far the ground and the animation have moved a point from where it was shown, along the ground
 * and up any slope that the animation knows nothing of. */
static spi_vec slip_of(const frame *self, spi_vec shown, spi_vec moved) {
    spi_vec travel = self->travel;
    /* Feet that keep still under a body that stands are being carried, by a platform. */
    if (self->in->standing && 16 * spi_dot(moved, moved) < spi_dot(travel, travel)) {
        return spi_mul(moved, self->level);
    }
    spi_vec slip = spi_mul_add(self->held_travel, moved, self->level);
    return self->shifts ? spi_add(slip, spi_sub(shown, carry(self, shown))) : slip;
}

/* The drift that keeps a foot still, or as near to that as it may get in one step. */
static spi_vec holding_drift(const spi_plant *plant, const frame *self, spi_vec slipping) {
    /* As it lands, its animation is braking it too. */
    bool lands = plant->state == SPI_PLANT_FREE;
    spi_vec glide = lands ? spi_add(slipping, plant->drift) : plant->glide;
    if (self->in->standing) { /* nor does it glide on once its pose has stopped */
        glide = spi_no_longer_than(glide, spi_length(slipping) + self->braking);
    }
    spi_vec braked = spi_no_longer_than(glide, lands ? self->braking / 2 : self->braking);
    spi_vec drift = spi_sub(spi_sub(glide, braked), slipping);
    /* It gives way in time, rather than all at once at the limit. */
    float length = spi_length(plant->offset);
    float room = spi_maxf(LONGEST_OFFSET * self->height - length, 0);
    float outward = spi_dot(drift, plant->offset);
    float fastest = room * GIVING_WAY;
    if (outward > fastest * length) {
        drift =
            spi_sub_scaled(drift, plant->offset, (outward - fastest * length) / (length * length));
    }
    /* The turn is about the toe, so it would move a heel that is held. */
    return spi_with_w(drift, plant->on_toe ? self->turned * self->per_second : 0);
}

/* A critically damped spring, stepped so that it is stable at any tick rate. */
static void let_go(spi_plant *plant, const frame *self) {
    float w = self->stiffness;
    float damping = 1 + w * self->seconds;
    spi_vec pull = spi_scale(spi_sub(plant->lead, plant->offset), w * w * self->seconds);
    spi_vec change =
        spi_sub(spi_over(spi_add(plant->drift, pull), damping * damping), plant->drift);
    change = spi_no_longer_than(change, RELEASE_SHARE * self->braking);
    plant->drift = spi_flush(spi_add(plant->drift, change));
    plant->offset = spi_flush(spi_add_scaled(plant->offset, plant->drift, self->seconds));
}

/* The feet of a hand-keyed clip disagree about its speed in the same way in every stride. */
SPI_RARE static void learn_lead(spi_plant *plant, const frame *self) {
    spi_vec excess =
        spi_sub(plant->slipped, spi_no_longer_than(plant->slipped, EASY_SLIP * self->height));
    spi_vec lead = spi_no_longer_than(spi_neg(excess), LONGEST_LEAD * self->height);
    plant->lead = spi_flush(spi_mix(plant->lead, spi_mul(lead, self->level), LEAD_LEARNING));
    plant->slipped = spi_zero();
}

static float smooth(float x) {
    x = spi_clampf(x, 0, 1);
    return x * x * (3 - 2 * x);
}

/* Of a step home, which leaves the ground before it moves along it. */
static float share_left(float progress) {
    return 1 - smooth((progress - 0.1f) / 0.8f);
}

static float lift_at(float progress) {
    return smooth(3.0f * spi_minf(progress, 1 - progress));
}

SPI_RARE static void step_home(spi_plant *plant, const frame *self, spi_vec slip) {
    float duration = self->in->profile->foot_count > 2 ? QUICK_STEP_TIME : STEP_TIME;
    float before = plant->progress;
    plant->progress += self->seconds / duration;
    spi_vec lift = spi_scale(self->up, STEP_HEIGHT * self->height);
    spi_vec held = spi_sub(spi_sub_scaled(plant->offset, lift, lift_at(before)), slip);
    held = spi_with_w(held, spi_w(plant->offset) + self->turned);
    float left = share_left(plant->progress);
    spi_vec offset = spi_weighted_sum(held, left > 0 ? left / share_left(before) : 0, lift,
                                      lift_at(plant->progress));
    plant->drift = spi_over(spi_sub(offset, plant->offset), self->seconds);
    plant->offset = offset;
    plant->glide = spi_mul(spi_add_scaled(plant->drift, slip, self->per_second), self->level);
    plant->state = plant->progress < 1 ? SPI_PLANT_STEPPING : SPI_PLANT_HELD;
}

/* How badly a held foot needs a step home. Above 1, it does. */
static float strain_of(const spi_plant *plant, const frame *self, uint32_t toe) {
    const spi_sole_bank *banks = self->in->banks;
    spi_flat speed = {SPI_SOLE(banks, toe, x_speed), SPI_SOLE(banks, toe, y_speed)};
    bool rests = spi_flat_dot(speed, speed) < SPI_REST_SPEED * SPI_REST_SPEED;
    return spi_maxf(spi_length(plant->offset) / ((rests ? STRAYED : FAR_STRAYED) * self->height),
                    fabsf(spi_w(plant->offset)) / (rests ? STRAYED_TURN : FAR_STRAYED_TURN));
}

static spi_quat turn_of(const spi_plant *plant, const frame *self) {
    float sine = spi_w(plant->offset);
    return spi_with_w(spi_scale(self->up, sine), sqrtf(1 - sine * sine));
}

static void keep_in_bounds(spi_plant *plant, const frame *self, const spi_foot *foot, spi_vec toe) {
    spi_vec offset = plant->offset;
    float longest = LONGEST_OFFSET * self->height;
    if (spi_dot(offset, offset) > longest * longest || fabsf(spi_w(offset)) > WIDEST_TURN) {
        offset = spi_with_w(spi_no_longer_than(offset, longest),
                            spi_clampf(spi_w(offset), -WIDEST_TURN, WIDEST_TURN));
    }
    if (foot->hip != SPI_NO_BONE) {
        offset = spi_keep_within_reach(offset, self->in->to, foot, toe, self->up, longest);
    }
    plant->drift = spi_add_scaled(plant->drift, spi_sub(offset, plant->offset), self->per_second);
    plant->offset = offset;
}

static void hold(spi_plant *plant, const frame *self, spi_vec slip) {
    plant->drift = holding_drift(plant, self, spi_scale(slip, self->per_second));
    plant->glide = spi_mul(spi_add_scaled(plant->drift, slip, self->per_second), self->level);
    plant->state = SPI_PLANT_HELD;
    plant->offset = spi_add_scaled(plant->offset, plant->drift, self->seconds);
    plant->slipped = spi_sub(plant->slipped, slip);
}

/* As a walk fades in, a foot may set off before it has risen. */
static bool is_left_behind(const spi_plant *plant, const frame *self, spi_vec moved) {
    return self->in_gait && spi_dot(moved, self->travel) > 0 &&
           spi_dot(plant->offset, self->travel) < -LEFT_BEHIND * self->height * self->run;
}

/* An idle may have been keyed a little above the walk that fades into it. */
static bool is_settling(const frame *self, spi_sole sole) {
    return self->in->standing && !self->in->airborne &&
           spi_minf(raised_of(self, sole.first), raised_of(self, sole.end - 1)) < SETTLING_HEIGHT;
}

static void follow(spi_plant *plant, const frame *self, uint32_t foot, spi_sole sole, spi_vec toe) {
    spi_vec was = spi_pose_sole(self->in->from, sole.end - 1);
    spi_vec moved = spi_sub(toe, was);
    const spi_contact *contact = &self->in->legs[foot].contact;
    if (contact->grounded || contact->settling ? !is_left_behind(plant, self, moved)
                                               : is_settling(self, sole)) {
        if (!pivots_on_toe(plant, self, sole)) {
            was = spi_pose_sole(self->in->from, sole.first);
            moved = spi_sub(spi_pose_sole(self->in->to, sole.first), was);
        }
        spi_vec slip = slip_of(self, spi_add(was, plant->offset), moved);
        if (plant->state == SPI_PLANT_STEPPING) {
            step_home(plant, self, slip);
        } else {
            hold(plant, self, slip);
        }
    } else {
        if (plant->state == SPI_PLANT_HELD) {
            learn_lead(plant, self);
        }
        plant->state = SPI_PLANT_FREE;
        let_go(plant, self);
    }
}

/* Out of a gait, feet go home one at a time, the most strained first. */
SPI_APART static void go_home(spi_plant *plants, const frame *self) {
    const spi_profile *profile = self->in->profile;
    spi_plant *chosen = NULL;
    float most = 1;
    for (uint32_t i = 0; i < profile->foot_count; i++) {
        spi_plant *plant = &plants[i];
        plant->slipped = plant->lead = spi_zero();
        float strain = plant->state == SPI_PLANT_STEPPING ? INFINITY
                       : plant->state == SPI_PLANT_HELD
                           ? strain_of(plant, self, spi_sole_of(profile, i).end - 1)
                           : 0;
        chosen = strain > most ? plant : chosen;
        most = spi_maxf(strain, most);
    }
    if (chosen && chosen->state == SPI_PLANT_HELD) {
        chosen->state = SPI_PLANT_STEPPING;
        chosen->progress = 0;
    }
}

void spi_plant_feet(spi_plant *plants, const spi_planting *planting, const spi_sink *sink,
                    uint64_t character) {
    const spi_profile *profile = planting->profile;
    frame self = frame_of(planting);
    sp_event event;
    event.kind = SP_EVENT_FOOT_OFFSET;
    event.character = character;
    event.foot_offset.time = planting->to->time;
    for (uint32_t i = 0; i < profile->foot_count; i++) {
        spi_plant *plant = &plants[i];
        spi_sole sole = spi_sole_of(profile, i);
        spi_vec toe = spi_pose_sole(planting->to, sole.end - 1);
        if (planting->broken == SPI_PLANT_UNBROKEN) {
            follow(plant, &self, i, sole, toe);
        }
        keep_in_bounds(plant, &self, &profile->feet[i], toe);
        /* Finite poses can overflow. */
        if (planting->broken == SPI_PLANT_LET_GO ||
            !spi_lanes_are_finite(spi_add(plant->offset, plant->drift))) {
            *plant = (spi_plant){0};
        }
        event.foot_offset.foot = profile->feet[i].name;
        event.foot_offset.planted = plant->state == SPI_PLANT_HELD;
        event.foot_offset.index = i;
        spi_quat turn = turn_of(plant, &self);
        memcpy(event.foot_offset.offset, &plant->offset, sizeof event.foot_offset.offset);
        memcpy(event.foot_offset.turn, &turn, sizeof event.foot_offset.turn);
        sink->take(sink->user, &event);
    }
    if (!self.in_gait) {
        go_home(plants, &self);
    }
}
