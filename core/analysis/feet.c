#include "core/analysis/feet.h"

#include <string.h>

#include "core/model/number.h"

/* Seconds of the clip in which floors are still being found, and no footfall is reported. */
#define WARM_UP 0.2f
/* Heights a second: a foot that is slower is standing, and says nothing of the gait. */
#define SLOWEST_GAIT 0.08f
/* A stance that carries the body fewer heights than this is a shuffle, or the landing of a jump. */
#define SHORTEST_STANCE 0.07f
/* Heights from the origin. Past it lies only overflow. */
#define ABSURD_LENGTH 1e4f

spi_feet spi_feet_lay_out(const spi_profile *profile, spi_block *block) {
    spi_feet feet = {0};
    feet.points = spi_block_take(block, spi_sole_point, profile->foot_point_count);
    feet.contacts = spi_block_take(block, spi_contact, profile->foot_count);
    feet.stances = spi_block_take(block, spi_stance_sums, profile->foot_count);
    feet.paces = spi_block_take(block, spi_foot_pace, profile->foot_count);
    return feet;
}

void spi_feet_forget(spi_feet *feet, const spi_profile *profile) {
    memset(feet->points, 0, profile->foot_point_count * sizeof *feet->points);
    memset(feet->contacts, 0, profile->foot_count * sizeof *feet->contacts);
    memset(feet->paces, 0, profile->foot_count * sizeof *feet->paces);
    *feet = (spi_feet){feet->points, feet->contacts, feet->stances, feet->paces};
}

static bool is_measurable(const spi_profile *profile, const spi_pose *pose) {
    float extent = 0;
    for (uint32_t i = 0; i < profile->foot_point_count; i++) {
        extent += glms_vec3_norm2(pose->soles[i]);
    }
    return sqrtf(extent) / profile->height < ABSURD_LENGTH;
}

void spi_feet_rebase(spi_feet *feet, const spi_profile *profile, const spi_pose *pose) {
    memset(feet->stances, 0, profile->foot_count * sizeof *feet->stances);
    feet->time = pose->time;
    for (uint32_t i = 0; is_measurable(profile, pose) && i < profile->foot_point_count; i++) {
        spi_sole_point *point = &feet->points[i];
        point->height = pose->soles[i].raw[spi_profile_up(profile)] / profile->height;
        point->floor = feet->seen > 0 ? spi_minf(point->floor, point->height) : point->height;
    }
}

/* The part of a vector of component space that lies along the ground, in heights. */
static vec2s flatten(vec3s v, const spi_profile *profile) {
    int up = spi_profile_up(profile);
    return glms_vec2_scale((vec2s){{v.raw[up == 0], v.raw[up == 2 ? 1 : 2]}}, 1 / profile->height);
}

/* The component's travel in its own space, over the step's seconds. */
static vec2s own_travel(const spi_feet_step *step) {
    vec3s travel = spi_pose_unorient(step->to, spi_pose_travel(step->from, step->to));
    float steps = step->seconds / (float)(step->to->time - step->from->time);
    vec2s flat = glms_vec2_scale(flatten(travel, step->profile), steps);
    return glms_vec2_norm2(flat) < ABSURD_LENGTH ? flat : (vec2s){0};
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
    spi_event event = {.kind = SPI_EVENT_FOOTFALL, .character = step->character};
    event.footfall = (spi_footfall){
        .foot = step->profile->feet[foot].name,
        .down = feet->contacts[foot].planted,
        /* The first step after a stop reaches back into it, where a foot may have landed. */
        .time = fmax(to->time - (1 - share) * step->seconds, feet->time),
        .detected_at = to->time,
    };
    vec3s place =
        spi_pose_orient(to, spi_between(step->from->soles[point], to->soles[point], share));
    for (int axis = 0; axis < 3; axis++) {
        double origin = origin_at(step, axis, event.footfall.time);
        double offset = isfinite(place.raw[axis]) ? (double)place.raw[axis] * to->scale : 0;
        event.footfall.position[axis] = spi_clamp(origin + offset, -DBL_MAX, DBL_MAX);
    }
    step->sink->take(step->sink->user, &event);
}

static void add_to_stance(spi_stance_sums *stance, spi_sole sole, vec2s travel, float played,
                          float seconds) {
    float weight = 0;
    for (uint32_t i = 0; i < sole.point_count; i++) {
        const spi_sole_point *point = &sole.points[i];
        if (glms_vec2_norm2(point->velocity) >= SLOWEST_GAIT * SLOWEST_GAIT) {
            stance->moved =
                glms_vec2_muladds(point->velocity, point->weight * played, stance->moved);
            weight += point->weight;
        }
    }
    if (weight > 0 && stance->steps < UINT16_MAX) {
        stance->travelled = glms_vec2_muladds(travel, weight, stance->travelled);
        stance->played += weight * played;
        stance->seconds += weight * seconds;
        stance->duration += played;
        stance->steps++;
    }
}

static void finish_stance(spi_feet *feet, uint32_t foot, const spi_feet_step *step) {
    const spi_stance_sums *sums = &feet->stances[foot];
    if (!isnormal(sums->played) || !isnormal(sums->seconds)) {
        return;
    }
    float speed = glms_vec2_norm(glms_vec2_divs(sums->moved, sums->played));
    if (!(speed >= SLOWEST_GAIT && speed * sums->duration >= SHORTEST_STANCE && isfinite(speed))) {
        return;
    }
    if (!sums->spoilt) {
        spi_stride_add(&feet->stride, feet->paces, step->profile->foot_count, foot,
                       (spi_stance){speed, sums->duration, sums->steps});
    }
    vec2s travel = glms_vec2_divs(sums->travelled, sums->seconds);
    float travel_speed = glms_vec2_norm(travel);
    float along = glms_vec2_dot(glms_vec2_divs(sums->moved, sums->seconds), travel) / travel_speed;
    feet->has_slide = travel_speed > 0 && isfinite(along);
    if (feet->has_slide) {
        feet->slide =
            spi_narrow(((double)travel_speed + along) * step->profile->height * step->to->scale);
    }
}

void spi_feet_follow(spi_feet *feet, const spi_feet_step *step) {
    const spi_profile *profile = step->profile;
    if (!is_measurable(profile, step->from) || !is_measurable(profile, step->to)) {
        spi_feet_rebase(feet, profile, step->to);
        return;
    }
    float rate = step->to->applied_rate;
    float played = step->seconds * (rate > 0 ? spi_rate_bounded(rate) : 1);
    for (uint32_t i = 0; i < profile->foot_point_count; i++) {
        vec3s place = step->to->soles[i];
        spi_sole_point_step(&feet->points[i],
                            flatten(glms_vec3_sub(place, step->from->soles[i]), profile),
                            place.raw[spi_profile_up(profile)] / profile->height, played);
    }
    float lowest = spi_ground_step(&feet->ground, feet->points, profile->foot_point_count, played);
    vec2s travel = own_travel(step);
    feet->seen = spi_minf(feet->seen + played, WARM_UP);

    uint32_t first = 0;
    for (uint32_t foot = 0; foot < profile->foot_count; foot++) {
        spi_sole sole = {&feet->points[first], profile->feet[foot].point_count,
                         &feet->contacts[foot]};
        spi_stance_sums *stance = &feet->stances[foot];
        spi_contact_change change = {0};
        if (spi_contact_step(sole, feet->ground, lowest, played, &change)) {
            if (!sole.contact->planted) {
                finish_stance(feet, foot, step);
            }
            *stance = (spi_stance_sums){0};
            if (step->sink && feet->seen >= WARM_UP) {
                report(feet, step, foot, first + change.point, change.share);
            }
        }
        if (sole.contact->planted) {
            stance->spoilt |= rate <= 0 || feet->standing;
            add_to_stance(stance, sole, travel, played, step->seconds);
        }
        first += sole.point_count;
    }
    feet->time = step->to->time;
}

spi_measurement spi_feet_measurement(const spi_feet *feet, const spi_profile *profile) {
    return (spi_measurement){
        .ground_speed = spi_narrow((double)feet->stride.speed * profile->height),
        .confidence = feet->stride.confidence,
        .slide = feet->has_slide ? feet->slide : 0,
        .has_slide = feet->has_slide,
    };
}
