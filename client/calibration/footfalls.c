#include "client/calibration/footfalls.h"

#include <math.h>
#include <string.h>

#include "base/buffer.h"
#include "client/calibration/local_play.h"

/* In seconds. */
static const double LATEST_NEWS = 0.3;  /* a lift-off is told so long after it happened */
static const double SEAM_MARGIN = 5e-4; /* a footfall on a loop's seam belongs to its start */

typedef struct listener {
    const sp_profile *profile;
    size_t pass;      /* that counts */
    double start;     /* of that pass, in the game's time */
    spi_buffer heard; /* spi_clip_footfall, with the game's times, in order of those */
    bool out_of_memory;
} listener;

static void insert_by_time(listener *self, spi_clip_footfall footfall) {
    if (!spi_buffer_append(&self->heard, &footfall, sizeof footfall)) {
        self->out_of_memory = true;
        return;
    }
    spi_clip_footfall *items = (void *)self->heard.bytes;
    size_t place = self->heard.size / sizeof footfall - 1;
    for (; place > 0 && items[place - 1].time > footfall.time; place--) {
        items[place] = items[place - 1];
    }
    items[place] = footfall;
}

static void take_event(void *user, const sp_event *event) {
    listener *self = user;
    const sp_footfall *it = &event->footfall;
    for (size_t i = 0; event->kind == SP_EVENT_FOOTFALL && i < self->profile->foot_count; i++) {
        const char *foot = self->profile->feet[i].name;
        if (strcmp(foot, it->foot) == 0) {
            insert_by_time(self, (spi_clip_footfall){foot, it->down, it->time, .kind = it->kind,
                                                     .strength = it->strength});
        }
    }
}

/* A pass starts with a jump, or else on the last tick of the one before. */
static void after_tick(void *user, const spi_local_play_tick *tick) {
    listener *self = user;
    if (tick->pass < self->pass || (tick->pass == self->pass && tick->seconds == 0)) {
        self->start = tick->time;
    }
}

/* What a jump back to the start does to the feet is no part of the clip. */
static void keep_one_pass(const listener *self, const spi_performance *performance,
                          spi_clip_footfalls *found) {
    double from = performance->loops ? -SEAM_MARGIN : SEAM_MARGIN;
    double to = spi_local_play_length(performance) + from;
    for (size_t i = 0; i < self->heard.size / sizeof *found->items; i++) {
        spi_clip_footfall each = found->items[i];
        double time = each.time - self->start;
        if (time >= from && time < to) {
            time = time > 0 ? time : 0;
            each.time = round((spi_performance_start(performance) + time) * 1000) / 1000;
            each.frame = lround((performance->first_time + time) * found->frame_rate);
            found->items[found->count++] = each;
        }
    }
}

bool spi_find_footfalls(const sp_profile *profile, const spi_performance *performance,
                        const spi_pace *pace, spi_clip_footfalls *found, spi_error *error) {
    const spi_clip *clip = performance->clip;
    *found = (spi_clip_footfalls){
        .frame_rate = clip->key_rate > 0 ? clip->key_rate : 1 / clip->frame_time,
        .trimmed = performance->first_time - spi_performance_start(performance)};
    double length = spi_local_play_length(performance);
    if (profile->foot_count == 0 || length < SPI_SHORTEST_CLIP) {
        return true;
    }
    listener self = {profile, .pass = (size_t)ceil(SPI_SETTLING_TIME / length)};
    size_t further = performance->loops ? (size_t)ceil(LATEST_NEWS / length) : 0;
    spi_local_play play = {profile,    performance, .passes = self.pass + 1 + further,  take_event,
                           after_tick, &self,       .standing = pace->ground_speed == 0};
    bool played = spi_play_locally(&play, error);
    found->items = (void *)self.heard.bytes;
    keep_one_pass(&self, performance, found);
    return played &&
           (!self.out_of_memory || spi_fail(error, "there is no memory for its footfalls"));
}

const char *spi_clip_footfall_kind(const spi_clip_footfall *footfall) {
    static const char *const KINDS[] = {[SP_FOOTFALL_STEP] = "step",
                                        [SP_FOOTFALL_SHUFFLE] = "shuffle",
                                        [SP_FOOTFALL_LANDING] = "landing"};
    return footfall->down ? KINDS[footfall->kind] : NULL;
}
