#include "client/calibration/pace.h"

#include <string.h>

#include "client/calibration/local_play.h"
#include "client/clips/motion/geometry.h"

static const float SHORTEST_STEP = 0.07f; /* heights */
static const float SAME_WAY = 0.6f;       /* the cosine between two steps */
/* Of all the ground that planted feet cover, the share that must be in steps one after another. */
static const float STEPPING_SHARE = 0.7f;
/* The share of the time for which a planted foot may stand still in a clip that is in place. */
static const float STANDING_SHARE = 0.07f;
static const float STANDING_SPEED = 0.08f; /* heights a second */
/* The feet's speed and the travel's agree within this share. It is wide, because the core follows a
 * change of speed a stride late. */
static const float AGREEMENT = 0.25f;

enum {
    TRAVEL_SAMPLES = 256
};

/* Lengths are heights, along the ground in component space. */
typedef struct foot {
    int bone;
    vec3s offset;
    vec3s place;
    vec3s carried; /* in this stance */
    bool planted;
    bool lifted; /* in this tick */
    bool has_stepped;
} foot;

typedef struct tally {
    const sp_profile *profile;
    const spi_performance *performance;
    size_t first_pass; /* that counts */
    foot feet[SPI_MAX_FEET];
    float measured; /* the core's latest ground speed */
    const foot *last_foot;
    vec3s last_step;
    size_t stepping_feet;

    float covered;  /* by planted feet, there and back */
    float stepped;  /* in steps that went the way of another foot's before */
    float speeds;   /* the sum of the core's after each such step, times its length */
    float seconds;  /* that counted */
    float standing; /* of those, with some foot planted and all such at rest */
} tally;

static void take_event(void *user, const sp_event *event) {
    tally *self = user;
    if (event->kind == SP_EVENT_PLAY_RATE) {
        self->measured = event->play_rate.ground_speed;
    }
    for (size_t i = 0; event->kind == SP_EVENT_FOOTFALL && i < self->profile->foot_count; i++) {
        if (strcmp(self->profile->feet[i].name, event->footfall.foot) == 0) {
            self->feet[i].planted = event->footfall.down;
            self->feet[i].lifted = !event->footfall.down;
        }
    }
}

static void finish_stance(tally *self, foot *lifted, bool counts) {
    float length = glms_vec3_norm(lifted->carried);
    if (length >= SHORTEST_STEP) {
        vec3s way = glms_vec3_divs(lifted->carried, length);
        if (counts && lifted != self->last_foot && self->measured > 0 &&
            glms_vec3_dot(way, self->last_step) >= SAME_WAY) {
            self->stepping_feet += !lifted->has_stepped;
            lifted->has_stepped = true;
            self->stepped += length;
            self->speeds += length * self->measured;
        }
        self->last_foot = lifted;
        self->last_step = way;
    }
    lifted->carried = glms_vec3_zero();
    lifted->lifted = false;
}

/* Returns how far the foot has moved since the last call. */
static vec3s move_foot(const tally *self, foot *moving, double clip_time) {
    vec3s before = moving->place;
    spi_bone_transform bone;
    spi_performance_pose(self->performance, clip_time, &moving->bone, 1, bone.position,
                         bone.rotation);
    moving->place = glms_vec3_add(spi_position_of(&bone),
                                  glms_quat_rotatev(spi_rotation_of(&bone), moving->offset));
    moving->place = glms_vec3_divs(moving->place, self->performance->height);
    moving->place.raw[self->performance->up] = 0;
    return glms_vec3_sub(moving->place, before);
}

static void after_tick(void *user, const spi_local_play_tick *tick) {
    tally *self = user;
    bool counts = tick->pass >= self->first_pass;
    float seconds = (float)tick->seconds;
    float furthest = -1;
    for (foot *each = self->feet; each < self->feet + self->profile->foot_count; each++) {
        vec3s moved = move_foot(self, each, tick->clip_time);
        if (each->planted && seconds > 0) {
            each->carried = glms_vec3_add(each->carried, moved);
            self->covered += counts ? glms_vec3_norm(moved) : 0;
            furthest = fmaxf(furthest, glms_vec3_norm(moved));
        }
        if (each->lifted || (seconds == 0 && self->performance->travels)) {
            finish_stance(self, each, counts);
        }
    }
    if (counts) {
        self->seconds += seconds;
        self->standing += furthest >= 0 && furthest < STANDING_SPEED * seconds ? seconds : 0;
    }
}

/* The time at more than half the top speed, which leaves out a start or a stop. */
typedef struct under_way {
    float speed;
    bool throughout;
} under_way;

static under_way measure_travel(const spi_performance *performance) {
    float speeds[TRAVEL_SAMPLES];
    float top = 0;
    double step = spi_local_play_length(performance) / TRAVEL_SAMPLES;
    for (int i = 0; i < TRAVEL_SAMPLES; i++) {
        double time = performance->first_time + (i + 0.5) * step;
        speeds[i] = spi_performance_travel(performance, time).speed;
        top = fmaxf(top, speeds[i]);
    }
    double sum = 0;
    int count = 0;
    for (int i = 0; i < TRAVEL_SAMPLES; i++) {
        sum += speeds[i] > top / 2 ? speeds[i] : 0;
        count += speeds[i] > top / 2;
    }
    return (under_way){count ? (float)(sum / count) : 0, count == TRAVEL_SAMPLES};
}

/* A clip that travels may start, stop and turn, and its travel is exact where the feet are rough.
 * One in place has to keep going. */
static void judge(const tally *self, spi_pace *pace) {
    if (self->stepped == 0) {
        return;
    }
    float speed = self->speeds / self->stepped;
    /* In a turn on the spot, the feet of one side may be all that seem to be planted. */
    bool regular = self->stepped > STEPPING_SHARE * self->covered &&
                   2 * self->stepping_feet > self->profile->foot_count;
    if (pace->travel_speed > 0) {
        pace->slides = regular && measure_travel(self->performance).throughout &&
                       fabsf(speed / pace->travel_speed - 1) > AGREEMENT;
        pace->ground_speed = pace->slides ? speed : pace->travel_speed;
    } else if (regular && self->standing < STANDING_SHARE * self->seconds) {
        pace->ground_speed = speed;
    }
}

static bool measure_feet(const sp_profile *profile, const spi_performance *performance,
                         spi_pace *pace, spi_error *error) {
    double length = spi_local_play_length(performance);
    if (profile->foot_count == 0 || length < SPI_SHORTEST_CLIP) {
        return true;
    }
    /* It is played until it has settled, and then as long again. */
    tally self = {profile, performance, .first_pass = (size_t)ceil(SPI_SETTLING_TIME / length)};
    for (size_t i = 0; i < profile->foot_count; i++) {
        const sp_point *toe = &profile->feet[i].points[profile->feet[i].point_count - 1];
        self.feet[i].bone = spi_clip_rig_bone(&performance->clip->skeleton, toe->bone);
        self.feet[i].offset = spi_vector(toe->offset[0], toe->offset[1], toe->offset[2]);
    }
    spi_local_play play = {profile,    performance, .passes = 2 * self.first_pass,
                           take_event, after_tick,  &self};
    if (!spi_play_locally(&play, error)) {
        return false;
    }
    judge(&self, pace);
    return true;
}

bool spi_measure_pace(const sp_profile *profile, const spi_performance *performance, spi_pace *pace,
                      spi_error *error) {
    *pace = (spi_pace){.travel_speed = measure_travel(performance).speed};
    return measure_feet(profile, performance, pace, error);
}
