#include "core/analysis/planting.h"

#include <string.h>

#include "base/hints.h"

/* Lengths are body heights, and turns are the sine of half their angle. */
#define LONGEST_OFFSET 0.195f
#define WIDEST_TURN 0.38f   /* 45 degrees */
#define LONGEST_REACH 0.99f /* of the leg's length: a knee that locks snaps */

/* Another point becomes the pivot once it is so much nearer to its floor. */
#define PIVOT_MARGIN 0.007f

/* A held foot brakes with this share of its animation's hardest acceleration, which is remembered
 * for about so many seconds; and at least so hard, in heights a second squared. */
#define BRAKING_SHARE 0.8f
#define BRISKNESS_MEMORY 4.0f
#define LEAST_BRAKING 12.0f
/* Of the spring that lets go, in radians a second of the clip. */
#define STIFFNESS 20.0f
#define SLOWEST_RATE 0.6f
#define FASTEST_RATE 1.5f
/* An offset nears its limit no faster than so many times what is left, a second. */
#define GIVING_WAY 15.0f

/* A foot whose last stance needed more than this lands so much the other way, within a limit. */
#define EASY_SLIP 0.17f
#define LONGEST_LEAD 0.1f
#define LEAD_LEARNING 0.75f

/* Heights a second at which a component is on its way. */
#define SLOWEST_TRAVEL 0.02f

/* A foot steps home from this far once its pose has come to rest, and from further at any time. */
#define STRAYED 0.03f
#define STRAYED_TURN 0.13f
#define FAR_STRAYED 0.1f
#define FAR_STRAYED_TURN 0.3f
/* Seconds for a step, and for all feet to take one. Its height grows with its length. */
#define STEP_TIME 0.28f
#define ALL_STEPS_TIME 0.7f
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
    float turned; /* the ground about the up axis, as the sine of half the angle */
    float seconds;
    float height;
    float stiffness;
    bool in_gait;
} frame;

static spi_quat multiply(spi_quat a, spi_quat b) {
    spi_quat product = spi_cross(a, b) + a * b[3] + b * a[3];
    product[3] = a[3] * b[3] - spi_dot(a, b);
    return product;
}

static frame frame_of(const spi_planting *in) {
    const spi_pose *from = in->from;
    const spi_pose *to = in->to;
    frame self = {in, .spin = multiply(spi_quat_inverse(to->rotation), from->rotation)};
    int up = spi_profile_up(in->profile);
    self.up = spi_only(spi_mask_of(1U << up), spi_lanes_of(1));
    self.level = (spi_vec){1, 1, 1, 0} - self.up;
    self.before = from->shape * (from->scale / to->scale);
    self.after = spi_only(spi_mask_of(7), 1 / to->shape);
    self.travel = spi_rotate(spi_quat_inverse(to->rotation), in->travel) * self.after;
    /* A mirror turns the other way. */
    bool mirrored = to->shape[(up + 1) % 3] * to->shape[(up + 2) % 3] < 0;
    self.turned = (self.spin[3] < 0) != mirrored ? -self.spin[up] : self.spin[up];
    self.seconds = (float)(to->time - from->time);
    self.height = in->profile->height;
    self.stiffness = STIFFNESS * spi_clampf(fabsf(to->applied_rate), SLOWEST_RATE, FASTEST_RATE);
    spi_vec along = self.travel * self.level;
    float least = SLOWEST_TRAVEL * self.height * self.seconds;
    bool travels = in->moving && spi_dot(along, along) > least * least;
    self.in_gait =
        !in->standing && (travels || spi_flat_dot(in->ground->pace, in->ground->velocity) >
                                         SPI_REST_SPEED * SPI_REST_SPEED);
    return self;
}

/* A vector of the last pose's component space, in this one's. */
static spi_vec carry(const frame *self, spi_vec v) {
    return spi_rotate(self->spin, v * self->before) * self->after;
}

static spi_vec no_longer_than(spi_vec v, float most) {
    float length2 = spi_dot(v, v);
    return length2 > most * most ? v * (most / sqrtf(length2)) : v;
}

static float raised_of(const frame *self, uint32_t point) {
    return SPI_SOLE(self->in->banks, point, height) - SPI_SOLE(self->in->banks, point, floor);
}

/* The point to hold: the one that is nearest to its floor, and the toe if that is as near. */
static uint32_t pivot_of(const frame *self, spi_sole sole, uint32_t pivot) {
    float least = raised_of(self, pivot) - PIVOT_MARGIN;
    for (uint32_t i = sole.first; i < sole.end; i++) {
        if (raised_of(self, i) < least) {
            least = raised_of(self, i);
            pivot = i;
        }
    }
    return pivot;
}

/* How far the ground and the animation have moved a point from where it was shown, along the ground
 * and up any slope that the animation knows nothing of. */
static spi_vec slip_of(const frame *self, uint32_t point, spi_vec offset) {
    spi_vec was = spi_pose_sole(self->in->from, point);
    spi_vec moved = spi_pose_sole(self->in->to, point) - was;
    spi_vec travel = self->travel;
    /* Feet that keep still under a body that stands are being carried, by a platform. */
    if (self->in->standing && 16 * spi_dot(moved, moved) < spi_dot(travel, travel)) {
        return moved * self->level;
    }
    spi_vec shown = was + offset;
    spi_vec slip = travel + (shown - carry(self, shown));
    return (self->in->climbs ? slip * self->level : slip) + moved * self->level;
}

static void note_briskness(spi_plant *plant, const frame *self, uint32_t point) {
    spi_vec moved = spi_pose_sole(self->in->to, point) - spi_pose_sole(self->in->from, point);
    spi_vec velocity = (moved + self->travel) * (1 / self->seconds);
    float acceleration = spi_length(velocity - plant->velocity) / self->seconds;
    plant->velocity = velocity;
    plant->briskness = spi_maxf(acceleration, SPI_FLUSH(plant->briskness * BRISKNESS_MEMORY /
                                                        (BRISKNESS_MEMORY + self->seconds)));
}

/* The drift that keeps a foot still, or as near to that as it may get in one step. */
static spi_vec holding_drift(const spi_plant *plant, const frame *self, spi_vec slip) {
    spi_vec wanted = slip * (-1 / self->seconds);
    float most =
        spi_maxf(BRAKING_SHARE * plant->briskness, LEAST_BRAKING * self->height) * self->seconds;
    spi_vec drift = plant->drift + no_longer_than(wanted - plant->drift, most);
    /* It gives way in time, rather than all at once at the limit. */
    float length = spi_length(plant->offset);
    float room = spi_maxf(LONGEST_OFFSET * self->height - length, 0);
    float outward = spi_dot(drift, plant->offset);
    float fastest = room * GIVING_WAY;
    if (outward > fastest * length) {
        drift -= plant->offset * ((outward - fastest * length) / (length * length));
    }
    drift[3] = self->turned / self->seconds;
    return drift;
}

/* A critically damped spring, stepped so that it is stable at any tick rate. */
static void let_go(spi_plant *plant, const frame *self) {
    float w = self->stiffness;
    float damping = 1 + w * self->seconds;
    plant->drift =
        SPI_FLUSH((plant->drift - (plant->offset - plant->lead) * (w * w * self->seconds)) /
                  (damping * damping));
    plant->offset = SPI_FLUSH(plant->offset + plant->drift * self->seconds);
}

/* The feet of a hand-keyed clip disagree about its speed in the same way in every stride. */
SPI_RARE static void learn_lead(spi_plant *plant, const frame *self) {
    spi_vec excess = plant->slipped - no_longer_than(plant->slipped, EASY_SLIP * self->height);
    spi_vec lead = no_longer_than(-excess, LONGEST_LEAD * self->height) * self->level;
    plant->lead = SPI_FLUSH(plant->lead + (lead - plant->lead) * LEAD_LEARNING);
    plant->slipped = (spi_vec){0};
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
    float duration = spi_minf(STEP_TIME, ALL_STEPS_TIME / (float)self->in->profile->foot_count);
    float before = plant->progress;
    plant->progress += self->seconds / duration;
    spi_vec lift = self->up * (STEP_HEIGHT * self->height);
    spi_vec held = plant->offset - lift * lift_at(before) - slip;
    held[3] = plant->offset[3] + self->turned;
    float left = share_left(plant->progress);
    spi_vec offset =
        held * (left > 0 ? left / share_left(before) : 0) + lift * lift_at(plant->progress);
    plant->drift = (offset - plant->offset) / self->seconds;
    plant->offset = offset;
    plant->state = plant->progress < 1 ? SPI_PLANT_STEPPING : SPI_PLANT_HELD;
}

/* How badly a held foot needs a step home. Above 1, it does. */
static float strain_of(const spi_plant *plant, const frame *self, uint32_t pivot) {
    const spi_sole_bank *banks = self->in->banks;
    spi_flat speed = {SPI_SOLE(banks, pivot, x_speed), SPI_SOLE(banks, pivot, y_speed)};
    bool rests = spi_flat_dot(speed, speed) < SPI_REST_SPEED * SPI_REST_SPEED;
    return spi_maxf(spi_length(plant->offset) / ((rests ? STRAYED : FAR_STRAYED) * self->height),
                    fabsf(plant->offset[3]) / (rests ? STRAYED_TURN : FAR_STRAYED_TURN));
}

static spi_quat turn_of(const spi_plant *plant, const frame *self) {
    spi_quat turn = self->up * plant->offset[3];
    turn[3] = sqrtf(1 - plant->offset[3] * plant->offset[3]);
    return turn;
}

/* Draws the offset towards the hip until the leg can reach an ankle that is so far from the hip
 * without it. */
static spi_vec within_reach(spi_vec offset, spi_vec ankle, float reach) {
    spi_vec wanted = ankle + offset;
    return offset + (no_longer_than(wanted, reach) - wanted) * (spi_vec){1, 1, 1, 0};
}

static void keep_in_bounds(spi_plant *plant, const frame *self, const spi_foot *foot,
                           uint32_t toe) {
    spi_vec offset = no_longer_than(plant->offset, LONGEST_OFFSET * self->height);
    offset[3] = spi_clampf(plant->offset[3], -WIDEST_TURN, WIDEST_TURN);
    if (foot->hip != SPI_NO_BONE) {
        const spi_pose *pose = self->in->to;
        spi_vec hip = spi_pose_bone(pose, foot->hip);
        spi_vec thigh = spi_pose_bone(pose, foot->knee) - hip;
        spi_vec ankle = spi_pose_bone(pose, foot->points[0].bone) - hip;
        float length = spi_length(thigh) + spi_length(ankle - thigh);
        float reach = spi_maxf(LONGEST_REACH * length, spi_length(ankle));
        spi_vec heel = ankle + hip - spi_pose_sole(pose, toe);
        offset = within_reach(offset, ankle + spi_cross(self->up, heel) * (2 * offset[3]), reach);
        offset = within_reach(offset, ankle, reach);
    }
    plant->drift += (offset - plant->offset) * (1 / self->seconds);
    plant->offset = offset;
}

static void follow(spi_plant *plant, const frame *self, uint32_t foot, spi_sole sole) {
    uint32_t pivot = pivot_of(self, sole, sole.first + plant->pivot);
    plant->pivot = pivot - sole.first;
    note_briskness(plant, self, sole.end - 1);
    bool down = self->in->grounded >> foot & 1;
    if (!down) {
        if (plant->state == SPI_PLANT_HELD) {
            learn_lead(plant, self);
        }
        plant->state = SPI_PLANT_FREE;
        let_go(plant, self);
    } else if (plant->state == SPI_PLANT_STEPPING) {
        step_home(plant, self, slip_of(self, pivot, plant->offset));
    } else {
        plant->state = SPI_PLANT_HELD;
        spi_vec slip = slip_of(self, pivot, plant->offset);
        plant->drift = holding_drift(plant, self, slip);
        plant->offset += plant->drift * self->seconds;
        plant->slipped -= slip;
    }
    if (!self->in_gait) {
        plant->slipped = plant->lead = (spi_vec){0};
    }
    keep_in_bounds(plant, self, &self->in->profile->feet[foot], sole.end - 1);
}

/* One foot at a time, the most strained first. */
SPI_RARE static void choose_step(spi_plant *plants, const frame *self) {
    const spi_profile *profile = self->in->profile;
    spi_plant *chosen = NULL;
    float most = 1;
    for (uint32_t i = 0, first = 0; i < profile->foot_count;
         first += profile->feet[i++].point_count) {
        if (plants[i].state == SPI_PLANT_STEPPING) {
            return;
        }
        float strain = strain_of(&plants[i], self, first + plants[i].pivot);
        if (plants[i].state == SPI_PLANT_HELD && strain > most) {
            most = strain;
            chosen = &plants[i];
        }
    }
    if (chosen) {
        chosen->state = SPI_PLANT_STEPPING;
        chosen->progress = 0;
    }
}

void spi_plant_feet(spi_plant *plants, const spi_planting *planting, const spi_sink *sink,
                    uint64_t character) {
    const spi_profile *profile = planting->profile;
    frame self = frame_of(planting);
    spi_sole sole = {0};
    for (uint32_t i = 0; i < profile->foot_count; i++) {
        spi_plant *plant = &plants[i];
        sole = (spi_sole){sole.end, sole.end + profile->feet[i].point_count};
        if (planting->broken == SPI_PLANT_UNBROKEN) {
            follow(plant, &self, i, sole);
        }
        /* Finite poses can overflow. */
        if (planting->broken == SPI_PLANT_LET_GO ||
            !spi_lanes_are_finite(plant->offset + plant->drift + plant->briskness)) {
            *plant = (spi_plant){0};
        }
        sp_event event = {SP_EVENT_FOOT_OFFSET, character,
                          .foot_offset = {profile->feet[i].name, planting->to->time,
                                          .planted = plant->state == SPI_PLANT_HELD, .index = i}};
        spi_quat turn = turn_of(plant, &self);
        memcpy(event.foot_offset.offset, &plant->offset, sizeof event.foot_offset.offset);
        memcpy(event.foot_offset.turn, &turn, sizeof event.foot_offset.turn);
        sink->take(sink->user, &event);
    }
    if (!self.in_gait) {
        choose_step(plants, &self);
    }
}
