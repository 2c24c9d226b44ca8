#include "core/analysis/feet.h"

#include <string.h>

#include "base/hints.h"
#include "core/model/number.h"

/* Seconds of the clip in which a foot that is found on the ground may have been there all along. */
#define WARM_UP 0.2f
#define FIRST_STRIDE 1.0f
#define LONGEST_SWING 2.0f
/* Heights by which a pose such as a death may have lowered a floor. */
#define DEEPEST_DIP 0.3f
/* Heights from the origin. Past it lies only overflow. */
#define ABSURD_LENGTH 1e4f

spi_feet spi_feet_lay_out(const spi_profile *profile, spi_block *block) {
    spi_feet feet = {0};
    feet.banks = spi_block_take(block, spi_sole_bank, spi_banks_for(profile->foot_point_count));
    feet.legs = spi_block_take(block, spi_leg, profile->foot_count);
    feet.plants =
        profile->plants_feet ? spi_block_take(block, spi_plant, profile->foot_count) : NULL;
    return feet;
}

void spi_feet_forget(spi_feet *feet, const spi_profile *profile) {
    memset(feet->banks, 0, spi_banks_for(profile->foot_point_count) * sizeof *feet->banks);
    memset(feet->legs, 0, profile->foot_count * sizeof *feet->legs);
    if (feet->plants) {
        memset(feet->plants, 0, profile->foot_count * sizeof *feet->plants);
    }
    *feet = (spi_feet){feet->banks, feet->legs, feet->plants, .pace.shared = feet->pace.shared};
}

/* The axes of component space that lie along the ground. */
static int ground_x(const spi_profile *profile) {
    return spi_profile_up(profile) == 0 ? 1 : 0;
}

static int ground_y(const spi_profile *profile) {
    return spi_profile_up(profile) == 2 ? 1 : 2;
}

/* Four points or their motions in body heights, with z up. */
static spi_lanes3 upright(spi_lanes3 points, const spi_profile *profile) {
    int up = spi_profile_up(profile);
    spi_lanes3 turned = up == 2   ? points
                        : up == 1 ? (spi_lanes3){points.x, points.z, points.y}
                                  : (spi_lanes3){points.y, points.z, points.x};
    return spi_lanes3_scale(turned, spi_splat(1 / profile->height));
}

static spi_lanes height_over(spi_lanes3 points, spi_flat slope) {
    return spi_sub(points.z, spi_weighted_sum(points.x, slope.x, points.y, slope.y));
}

static spi_lanes extent_of(const spi_lanes3 *points) {
    return spi_add(spi_add(spi_lanes_abs(points->x), spi_lanes_abs(points->y)),
                   spi_lanes_abs(points->z));
}

static bool is_measurable(const spi_profile *profile, const spi_pose *pose) {
    spi_lanes extent = extent_of(pose->soles);
    for (uint32_t first = SPI_LANES; first < profile->foot_point_count; first += SPI_LANES) {
        extent = spi_add(extent, extent_of(&pose->soles[first / SPI_LANES]));
    }
    return spi_mask_all(spi_below(spi_scale(extent, 1 / profile->height), ABSURD_LENGTH));
}

SPI_RARE void spi_feet_rebase(spi_feet *feet, const spi_profile *profile, const spi_pose *pose) {
    for (uint32_t i = 0; i < profile->foot_count; i++) {
        spi_leg *leg = &feet->legs[i];
        spi_pace_begin_stance(&feet->pace, &leg->stance);
        leg->touched_at = spi_min(leg->touched_at, pose->time); /* the clock may have gone back */
    }
    feet->time = pose->time;
    feet->measurable = is_measurable(profile, pose);
    spi_flat slope = spi_terrain_slope(&feet->terrain);
    for (uint32_t i = 0; feet->measurable && i < spi_banks_for(profile->foot_point_count); i++) {
        spi_sole_bank *bank = &feet->banks[i];
        bank->height = height_over(upright(pose->soles[i], profile), slope);
        bank->floor = feet->seen > 0 ? bank->floor : bank->height;
    }
}

/* The component's travel over so many seconds, in its own space. */
static spi_travel own_travel(const spi_feet_step *step) {
    const spi_profile *profile = step->profile;
    float steps = step->seconds / step->tick;
    spi_vec travel = spi_scale(spi_pose_unorient(step->to, step->travel), steps / profile->height);
    if (!(spi_dot(travel, travel) < ABSURD_LENGTH)) {
        return (spi_travel){.seconds = step->seconds};
    }
    return (spi_travel){{SPI_LANE(travel, ground_x(profile)), SPI_LANE(travel, ground_y(profile))},
                        SPI_LANE(travel, spi_profile_up(profile)),
                        step->seconds};
}

/* The component moves on every tick, so `time` may lie before the step's first pose. */
static double origin_at(const spi_feet_step *step, int axis, double time) {
    const spi_pose *from = step->from;
    const spi_pose *to = step->to;
    double back = (to->time - time) / (to->time - from->time);
    double origin = to->origin[axis] - back * (to->origin[axis] - from->origin[axis]);
    return isfinite(origin) ? origin : to->origin[axis];
}

SPI_RARE static void report(const spi_feet *feet, const spi_feet_step *step, uint32_t foot,
                            sp_footfall footfall) {
    spi_leg *leg = &feet->legs[foot];
    leg->falls.told |= feet->seen >= WARM_UP || footfall.strength > SPI_REST_SPEED;
    if (!leg->falls.told || step->profile->motion.disable_signals) {
        return;
    }
    const spi_pose *to = step->to;
    footfall.foot = step->profile->feet[foot].name;
    footfall.time = leg->touched_at;
    footfall.detected_at = to->time;
    spi_vec place = spi_pose_orient(to, spi_vec_of(leg->touched));
    for (int axis = 0; axis < 3; axis++) {
        double origin = origin_at(step, axis, footfall.time);
        double offset =
            isfinite(SPI_LANE(place, axis)) ? (double)SPI_LANE(place, axis) * to->scale : 0;
        footfall.position[axis] = spi_clamp(origin + offset, -DBL_MAX, DBL_MAX);
    }
    step->sink->take(step->sink->user,
                     &(sp_event){SP_EVENT_FOOTFALL, step->character, .footfall = footfall});
}

static spi_body_size size_of(const spi_feet_step *step) {
    spi_vec shape = step->to->shape;
    return (spi_body_size){
        step->to->scale,
        {SPI_LANE(shape, ground_x(step->profile)), SPI_LANE(shape, ground_y(step->profile))}};
}

SPI_RARE static void take_change(spi_feet *feet, const spi_feet_step *step, spi_leg *leg,
                                 spi_touch touch) {
    if (!leg->contact.grounded) {
        spi_pace_end_stance(&feet->pace, &leg->stance, step->profile, size_of(step));
    }
    spi_pace_begin_stance(&feet->pace, &leg->stance);
    if (!leg->contact.knows_floor && !leg->falls.told) {
        leg->falls.down = false; /* it only seemed to start on the ground */
    }
    /* The first step after a stop reaches back into it, where a foot may have landed. */
    leg->touched_at = spi_max(step->to->time - touch.steps_ago * step->seconds, feet->time);
    spi_vec now = spi_pose_sole(step->to, touch.point);
    spi_vec place = spi_mix(now, spi_pose_sole(step->from, touch.point), touch.steps_ago);
    memcpy(leg->touched, &place, sizeof leg->touched);
}

SPI_APART static void move_over_terrain(spi_feet *feet, const spi_feet_step *step,
                                        const spi_travel *travel, spi_soles *soles) {
    const spi_profile *profile = step->profile;
    for (uint32_t i = 0; i < soles->bank_count; i++) {
        spi_lanes3 moved =
            upright(spi_lanes3_sub(step->to->soles[i], step->from->soles[i]), profile);
        spi_terrain_compare(&feet->terrain, travel, moved);
        spi_flat slope = spi_terrain_slope(&feet->terrain);
        moved.z = height_over(moved, slope);
        spi_soles_move(soles, i, moved, height_over(upright(step->to->soles[i], profile), slope));
    }
    spi_soles_find_ground(soles, &feet->ground, &feet->support);
}

static void move_on_level(const spi_feet_step *step, spi_soles *soles) {
    const spi_profile *profile = step->profile;
    for (uint32_t i = 0; i < soles->bank_count; i++) {
        spi_lanes3 moved = spi_lanes3_sub(step->to->soles[i], step->from->soles[i]);
        spi_soles_move(soles, i, upright(moved, profile), upright(step->to->soles[i], profile).z);
    }
}

/* The component's travel says it at once. Without that, the feet do. */
static void note_way(spi_feet *feet, const spi_travel *travel, const spi_soles *soles) {
    float least = SPI_SLOWEST_GAIT * travel->seconds;
    if (spi_flat_dot(travel->flat, travel->flat) > least * least) {
        feet->pace.way = travel->flat;
    } else if (soles->in_gait && travel->flat.x == 0 && travel->flat.y == 0) {
        feet->pace.way = (spi_flat){-feet->ground.pace.x, -feet->ground.pace.y};
    }
}

SPI_APART static void spoil_stances(spi_feet *feet, const spi_feet_step *step) {
    feet->pace.starting -= step->seconds;
    for (uint32_t i = 0; i < step->profile->foot_count; i++) {
        feet->legs[i].stance.spoilt = true;
    }
}

SPI_RARE static void split_stances(spi_feet *feet, const spi_feet_step *step) {
    feet->pace.shifted = false;
    for (uint32_t i = 0; i < step->profile->foot_count; i++) {
        spi_pace_split_stance(&feet->pace, &feet->legs[i].stance, step->profile, size_of(step));
    }
}

static bool is_airborne(const spi_feet *feet, const spi_pose *pose) {
    return pose->footing == SP_FOOTING_UNKNOWN ? feet->terrain.airborne
                                               : pose->footing == SP_FOOTING_AIR;
}

/* Finds how the points stand to the ground. */
SPI_SPECIALIZED void follow_soles(spi_feet *feet, const spi_feet_step *step,
                                  const spi_travel *travel, float rate, uint32_t bank_count,
                                  spi_soles *soles) {
    bool level = spi_terrain_is_level(&feet->terrain, travel);
    if (!level) {
        const spi_profile *profile = step->profile;
        spi_terrain_follow(&feet->terrain, travel,
                           profile->height * profile->meters_per_unit * step->to->scale);
    }
    soles->banks = feet->banks;
    soles->bank_count = bank_count;
    soles->seconds = step->seconds * rate;
    soles->scatter = feet->pace.fit.scatter;
    soles->young = feet->seen < FIRST_STRIDE;
    soles->standing = feet->pace.standing;
    soles->airborne = is_airborne(feet, step->to);
    if (level) {
        move_on_level(step, soles);
        spi_soles_find_ground(soles, &feet->ground, &feet->support);
    } else {
        move_over_terrain(feet, step, travel, soles);
    }
}

/* A foot that misses every stride of a gait has a floor from some pose that went below the ground.
 * Unless the game vouches for the ground, one that is far above it may be a swimmer's. */
SPI_RARE static void seek_floor(const spi_feet *feet, const spi_feet_step *step, spi_leg *leg,
                                spi_sole sole, spi_soles *soles) {
    bool near =
        step->to->footing == SP_FOOTING_GROUND || soles->raised.points[sole.first] < DEEPEST_DIP;
    if (near && soles->in_gait && !soles->airborne && !leg->falls.down &&
        spi_flat_length(feet->ground.pace) > SPI_SLOWEST_RUN) {
        spi_soles_forget_floor(soles, sole);
        leg->contact = (spi_contact){0};
        leg->falls.since = 0;
    }
}

static void follow_legs(spi_feet *feet, const spi_feet_step *step, const spi_travel *travel,
                        float rate, spi_soles *soles) {
    const spi_profile *profile = step->profile;
    spi_stride stride = {soles, &feet->ground, &feet->support, rate};
    if (feet->pace.shifted) {
        split_stances(feet, step);
    }
    if (step->to->applied_rate == 0 || feet->pace.starting > 0) {
        spoil_stances(feet, step);
    }
    bool supported = false;
    spi_leg *leg = feet->legs;
    for (uint32_t foot = 0; foot < profile->foot_count; foot++, leg++) {
        spi_sole sole = spi_sole_of(profile, foot);
        spi_touch touch = spi_contact_step(&leg->contact, sole, soles);
        if (touch.changed) {
            take_change(feet, step, leg, touch);
        }
        if (spi_footfalls_step(&leg->falls, &leg->contact, touch.clearance, sole, &stride)) {
            report(feet, step, foot,
                   spi_footfalls_tell(&leg->falls, &leg->contact, touch.point, &stride));
        }
        if (leg->contact.grounded) {
            supported = true;
            spi_pace_add_to_stance(&leg->stance, sole, soles, travel);
        } else if (leg->falls.since > LONGEST_SWING) {
            seek_floor(feet, step, leg, sole, soles);
        }
    }
    spi_support_step(&feet->support, supported, soles, -feet->terrain.climb);
}

void spi_feet_follow(spi_feet *feet, const spi_feet_step *step) {
    if (!feet->measurable || !is_measurable(step->profile, step->to)) {
        spi_feet_rebase(feet, step->profile, step->to);
        return;
    }
    float rate = spi_rate_or_one(fabsf(step->to->applied_rate));
    spi_travel travel = own_travel(step);
    spi_soles soles;
    uint32_t bank_count = spi_banks_for(step->profile->foot_point_count);
    if (SPI_LIKELY(bank_count == 1)) { /* a biped's */
        follow_soles(feet, step, &travel, rate, 1, &soles);
    } else {
        follow_soles(feet, step, &travel, rate, bank_count, &soles);
    }
    note_way(feet, &travel, &soles);
    feet->seen = spi_minf(feet->seen + soles.seconds, FIRST_STRIDE);
    follow_legs(feet, step, &travel, rate, &soles);
    feet->time = step->to->time;
}

SPI_HOT SPI_APART void spi_feet_plant(spi_feet *feet, const spi_feet_step *step,
                                      spi_plant_break broken) {
    spi_planting planting = {
        .profile = step->profile,
        .from = step->from,
        .to = step->to,
        .travel = step->travel,
        .banks = feet->banks,
        .ground = &feet->ground,
        .legs = feet->legs,
        .broken = feet->measurable ? broken : SPI_PLANT_LET_GO,
        .airborne = is_airborne(feet, step->to),
        .climbs = feet->terrain.agreement > 0,
        .standing = feet->pace.standing,
        .moving = spi_pace_is_moving(&feet->pace),
    };
    spi_plant_feet(feet->plants, &planting, step->sink, step->character);
}

spi_foot_state spi_feet_state(const spi_feet *feet, uint32_t foot) {
    spi_foot_state state = {feet->legs[foot].falls.down};
    if (feet->plants) {
        state.planted = feet->plants[foot].state == SPI_PLANT_HELD;
        memcpy(state.offset, &feet->plants[foot].offset, sizeof state.offset);
    }
    return state;
}
