#include "core/analysis/feet.h"

#include <string.h>

#include "core/model/number.h"

/* Seconds of the clip in which floors are still being found, and no footfall is reported. */
#define WARM_UP 0.2f
/* A stance that carries the body fewer heights than this is a shuffle, or the landing of a jump. */
#define SHORTEST_STANCE 0.07f
/* Heights from the origin. Past it lies only overflow. */
#define ABSURD_LENGTH 1e4f

spi_feet spi_feet_lay_out(const spi_profile *profile, spi_block *block) {
    spi_feet feet = {0};
    feet.banks = spi_block_take(block, spi_sole_bank, spi_banks_for(profile->foot_point_count));
    feet.contacts = spi_block_take(block, spi_contact, profile->foot_count);
    feet.stances = spi_block_take(block, spi_stance_sums, profile->foot_count);
    feet.paces = spi_block_take(block, spi_foot_pace, profile->foot_count);
    return feet;
}

void spi_feet_forget(spi_feet *feet, const spi_profile *profile) {
    memset(feet->banks, 0, spi_banks_for(profile->foot_point_count) * sizeof *feet->banks);
    memset(feet->contacts, 0, profile->foot_count * sizeof *feet->contacts);
    memset(feet->paces, 0, profile->foot_count * sizeof *feet->paces);
    *feet = (spi_feet){feet->banks, feet->contacts, feet->stances, feet->paces};
}

/* The axes of component space that lie along the ground. */
static int ground_x(const spi_profile *profile) {
    return spi_profile_up(profile) == 0 ? 1 : 0;
}

static int ground_y(const spi_profile *profile) {
    return spi_profile_up(profile) == 2 ? 1 : 2;
}

static bool is_measurable(const spi_profile *profile, const spi_pose *pose) {
    const spi_lanes3 *end = pose->soles + spi_banks_for(profile->foot_point_count);
    spi_lanes extent = {0};
    for (const spi_lanes3 *bank = pose->soles; bank < end; bank++) {
        extent += spi_lanes_abs(bank->x) + spi_lanes_abs(bank->y) + spi_lanes_abs(bank->z);
    }
    return spi_mask_all(extent / profile->height < ABSURD_LENGTH);
}

SPI_RARE void spi_feet_rebase(spi_feet *feet, const spi_profile *profile, const spi_pose *pose) {
    memset(feet->stances, 0, profile->foot_count * sizeof *feet->stances);
    feet->time = pose->time;
    feet->measurable = is_measurable(profile, pose);
    for (uint32_t i = 0; feet->measurable && i < spi_banks_for(profile->foot_point_count); i++) {
        spi_sole_bank *bank = &feet->banks[i];
        bank->height = spi_lanes3_axis(&pose->soles[i], spi_profile_up(profile)) / profile->height;
        bank->floor = feet->seen > 0 ? spi_lanes_min(bank->floor, bank->height) : bank->height;
    }
}

/* The component's travel over the step's seconds: along the ground, in its own space. */
static spi_flat own_travel(const spi_feet_step *step) {
    const spi_profile *profile = step->profile;
    float steps = step->seconds / (float)(step->to->time - step->from->time);
    spi_vec travel = spi_pose_unorient(step->to, step->travel) * (1 / profile->height) * steps;
    spi_flat flat = {travel[ground_x(profile)], travel[ground_y(profile)]};
    return spi_flat_dot(flat, flat) < ABSURD_LENGTH ? flat : (spi_flat){0};
}

/* The component moves on every tick, so `time` may lie before the step's first pose. */
static double origin_at(const spi_feet_step *step, int axis, double time) {
    const spi_pose *from = step->from;
    const spi_pose *to = step->to;
    double back = (to->time - time) / (to->time - from->time);
    double origin = to->origin[axis] - back * (to->origin[axis] - from->origin[axis]);
    return isfinite(origin) ? origin : to->origin[axis];
}

static void report(const spi_feet *feet, const spi_feet_step *step, uint32_t foot, uint32_t point,
                   float share) {
    const spi_pose *to = step->to;
    sp_event event = {.kind = SP_EVENT_FOOTFALL, .character = step->character};
    event.footfall = (sp_footfall){
        .foot = step->profile->feet[foot].name,
        .down = feet->contacts[foot].planted,
        /* The first step after a stop reaches back into it, where a foot may have landed. */
        .time = spi_max(to->time - (1 - share) * step->seconds, feet->time),
        .detected_at = to->time,
    };
    spi_vec was = spi_pose_sole(step->from, point);
    spi_vec place = spi_pose_orient(to, was + (spi_pose_sole(to, point) - was) * share);
    for (int axis = 0; axis < 3; axis++) {
        double origin = origin_at(step, axis, event.footfall.time);
        double offset = isfinite(place[axis]) ? (double)place[axis] * to->scale : 0;
        event.footfall.position[axis] = spi_clamp(origin + offset, -DBL_MAX, DBL_MAX);
    }
    step->sink->take(step->sink->user, &event);
}

static void add_to_stance(spi_stance_sums *stance, spi_sole sole, const spi_sole_bank *banks,
                          const spi_feet_step *step, float played) {
    float weight = 0;
    for (uint32_t i = sole.first; i < sole.end; i++) {
        float own = SPI_SOLE(banks, i, weight);
        stance->moved.x += SPI_SOLE(banks, i, x_speed) * (own * played);
        stance->moved.y += SPI_SOLE(banks, i, y_speed) * (own * played);
        weight += own;
    }
    if (weight > 0 && stance->steps < UINT16_MAX) {
        spi_flat travel = own_travel(step);
        stance->travelled.x += travel.x * weight;
        stance->travelled.y += travel.y * weight;
        stance->played += weight * played;
        stance->seconds += weight * step->seconds;
        stance->duration += played;
        stance->steps++;
    }
}

static void finish_stance(spi_feet *feet, uint32_t foot, const spi_feet_step *step) {
    const spi_stance_sums *sums = &feet->stances[foot];
    if (!isnormal(sums->played) || !isnormal(sums->seconds)) {
        return;
    }
    float speed = spi_flat_length(spi_flat_over(sums->moved, sums->played));
    if (!(speed >= SPI_SLOWEST_GAIT && speed * sums->duration >= SHORTEST_STANCE &&
          isfinite(speed))) {
        return;
    }
    if (!sums->spoilt) {
        spi_stride_add(&feet->stride, feet->paces, step->profile->foot_count, foot,
                       (spi_stance){speed, sums->duration, sums->steps});
    }
    spi_flat travel = spi_flat_over(sums->travelled, sums->seconds);
    float travel_speed = spi_flat_length(travel);
    float along = spi_flat_dot(spi_flat_over(sums->moved, sums->seconds), travel) / travel_speed;
    feet->has_slide = travel_speed > 0 && isfinite(along);
    if (feet->has_slide) {
        feet->slide =
            spi_narrow(((double)travel_speed + along) * step->profile->height * step->to->scale);
    }
}

SPI_RARE static void take_change(spi_feet *feet, const spi_feet_step *step, uint32_t foot,
                                 spi_contact_change change) {
    if (!feet->contacts[foot].planted) {
        finish_stance(feet, foot, step);
    }
    feet->stances[foot] = (spi_stance_sums){0};
    if (step->sink && feet->seen >= WARM_UP) {
        report(feet, step, foot, change.point, change.share);
    }
}

static void move_points(spi_feet *feet, const spi_feet_step *step, uint32_t bank_count,
                        float played) {
    const spi_profile *profile = step->profile;
    for (uint32_t i = 0; i < bank_count; i++) {
        const spi_lanes3 *to = &step->to->soles[i];
        spi_lanes3 moved = spi_lanes3_sub(*to, step->from->soles[i]);
        spi_sole_bank_step(&feet->banks[i],
                           spi_lanes3_axis(&moved, ground_x(profile)) / profile->height,
                           spi_lanes3_axis(&moved, ground_y(profile)) / profile->height,
                           spi_lanes3_axis(to, spi_profile_up(profile)) / profile->height, played);
    }
}

void spi_feet_follow(spi_feet *feet, const spi_feet_step *step) {
    const spi_profile *profile = step->profile;
    if (!feet->measurable || !is_measurable(profile, step->to)) {
        spi_feet_rebase(feet, profile, step->to);
        return;
    }
    float rate = step->to->applied_rate;
    float played = step->seconds * spi_rate_or_one(rate);
    uint32_t bank_count = spi_banks_for(profile->foot_point_count);
    move_points(feet, step, bank_count, played);
    spi_ground ground;
    spi_ground_step(&ground, &feet->ground, feet->banks, bank_count, played);
    feet->seen = spi_minf(feet->seen + played, WARM_UP);

    spi_sole sole = {0};
    for (uint32_t foot = 0; foot < profile->foot_count; foot++) {
        sole = (spi_sole){sole.end, sole.end + profile->feet[foot].point_count};
        spi_contact_change change;
        if (spi_contact_step(&feet->contacts[foot], sole, &ground, played, &change)) {
            take_change(feet, step, foot, change);
        }
        if (feet->contacts[foot].planted) {
            feet->stances[foot].spoilt |= rate <= 0 || feet->standing;
            add_to_stance(&feet->stances[foot], sole, feet->banks, step, played);
        }
    }
    for (uint32_t i = 0; i < bank_count; i++) {
        spi_sole_bank_ride(&feet->banks[i], feet->ground, played);
    }
    feet->time = step->to->time;
}

spi_foot_state spi_feet_state(const spi_feet *feet, uint32_t foot) {
    return (spi_foot_state){feet->contacts[foot].planted};
}

spi_measurement spi_feet_measurement(const spi_feet *feet, const spi_profile *profile) {
    return (spi_measurement){
        .ground_speed = spi_narrow((double)feet->stride.speed * profile->height),
        .confidence = feet->stride.confidence,
        .slide = feet->has_slide ? feet->slide : 0,
        .has_slide = feet->has_slide,
    };
}
