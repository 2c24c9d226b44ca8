#include "tests/portable/transcript.h"

#include <inttypes.h>
#include <stdio.h>

#define FLOAT "%.9g"
#define DOUBLE "%.17g"
#define ACTION " context=%s montage=%" PRIu64

static void print_response(transcript *self, const sp_response *r) {
    self->stages |= 1U << r->stage;
    printf("response %s stage=%d time=" DOUBLE " detected_at=" DOUBLE " cycle=%u stroke=%u"
           " speed=" FLOAT " strength=" FLOAT " x=" FLOAT " y=" FLOAT " z=" FLOAT ACTION "\n",
           r->region, r->stage, r->time, r->detected_at, r->cycle, r->stroke, r->speed, r->strength,
           r->direction[0], r->direction[1], r->direction[2], r->context, r->montage);
}

static void print_cycle_end(transcript *self, const sp_cycle_end *e) {
    self->end_reasons |= 1U << e->reason;
    printf("cycle_end %s cycle=%u reason=%d time=" DOUBLE " main_stroke=%u"
           " main_peak_time=" DOUBLE " main_strength=" FLOAT ACTION "\n",
           e->region, e->cycle, e->reason, e->time, e->main_stroke, e->main_peak_time,
           e->main_strength, e->context, e->montage);
}

static void print_play_rate(transcript *self, const sp_play_rate *r) {
    self->rate_sources |= 1U << r->source;
    self->slid |= r->has_slide;
    printf("play_rate rate=" FLOAT " crouch_rate=" FLOAT " stride_blend=" FLOAT " als_rate=" FLOAT
           " source=%d clamped=%d ground_speed=" FLOAT " confidence=" FLOAT " slide=" FLOAT
           " has_slide=%d\n",
           r->rate, r->crouch_rate, r->stride_blend, r->als_rate, r->source, r->clamped,
           r->ground_speed, r->confidence, r->slide, r->has_slide);
}

static void print_footfall(transcript *self, const sp_footfall *f) {
    self->footfalls |= 1U << f->down;
    printf("footfall %s down=%d time=" DOUBLE " detected_at=" DOUBLE " x=" DOUBLE " y=" DOUBLE
           " z=" DOUBLE " kind=%d strength=" FLOAT "\n",
           f->foot, f->down, f->time, f->detected_at, f->position[0], f->position[1],
           f->position[2], f->kind, f->strength);
}

static void print_foot_offset(transcript *self, const sp_foot_offset *f) {
    self->planted |= f->planted;
    printf("foot_offset %s planted=%u x=" FLOAT " y=" FLOAT " z=" FLOAT " turn=" FLOAT " " FLOAT
           " " FLOAT " " FLOAT "\n",
           f->foot, f->planted, f->offset[0], f->offset[1], f->offset[2], f->turn[0], f->turn[1],
           f->turn[2], f->turn[3]);
}

static void print_forecast(transcript *self, const sp_forecast *f) {
    self->forecasts |= 1U << f->withdrawn;
    self->learned |= f->spread > 0;
    printf("forecast %s strike=%u withdrawn=%d start=" DOUBLE " peak=" DOUBLE " end=" DOUBLE
           " strength=" FLOAT " spread=" FLOAT ACTION "\n",
           f->region, f->strike, f->withdrawn, f->stroke_start, f->peak_time, f->stroke_end,
           f->strength, f->spread, f->context, f->montage);
}

static void print_hit_window(transcript *self, const sp_hit_window *h) {
    self->hits |= 1U << (h->open + 2 * h->cut_short);
    printf("hit_window %s hit=%u lap=%u open=%u cut_short=%u time=" DOUBLE " strength=" FLOAT
           " x=" DOUBLE " y=" DOUBLE " z=" DOUBLE " way=" FLOAT " " FLOAT " " FLOAT ACTION "\n",
           h->region, h->hit, h->lap, h->open, h->cut_short, h->time, h->strength, h->position[0],
           h->position[1], h->position[2], h->direction[0], h->direction[1], h->direction[2],
           h->context, h->montage);
}

static void print_event(void *user, const sp_event *event) {
    printf("%" PRIu64 " ", event->character);
    switch (event->kind) {
    case SP_EVENT_RESPONSE:
        print_response(user, &event->response);
        break;
    case SP_EVENT_CYCLE_END:
        print_cycle_end(user, &event->cycle_end);
        break;
    case SP_EVENT_PLAY_RATE:
        print_play_rate(user, &event->play_rate);
        break;
    case SP_EVENT_FOOTFALL:
        print_footfall(user, &event->footfall);
        break;
    case SP_EVENT_FOOT_OFFSET:
        print_foot_offset(user, &event->foot_offset);
        break;
    case SP_EVENT_FORECAST:
        print_forecast(user, &event->forecast);
        break;
    case SP_EVENT_HIT_WINDOW:
        print_hit_window(user, &event->hit_window);
        break;
    default:
        break;
    }
}

static void print_opened(void *user, uint64_t character, const spi_profile *profile) {
    (void)user;
    printf("%" PRIu64 " opened %s height=" FLOAT "\n", character, profile->name, profile->height);
}

spi_sink transcript_sink(transcript *self) {
    return (spi_sink){print_event, self, print_opened};
}

static bool has_all(uint32_t set, int first, int last) {
    return set == (2U << last) - (1U << first);
}

const char *transcript_lacks(const transcript *self) {
    const struct {
        bool seen;
        const char *what;
    } wanted[] = {
        {has_all(self->stages, SP_STAGE_ONSET, SP_STAGE_SETTLE), "every stage"},
        {has_all(self->end_reasons, SP_END_SETTLED, SP_END_CLOSED), "every end of a cycle"},
        {has_all(self->rate_sources, SP_RATE_MODE_ALS, SP_RATE_MODE_MEASURED), "every rate mode"},
        {has_all(self->footfalls, false, true), "feet that land and lift"},
        {has_all(self->forecasts, false, true), "forecasts and their withdrawal"},
        {has_all(self->hits, 0, 2), "hits that open, close and are cut short"},
        {self->learned, "a learned strike"},
        {self->slid, "a slide"},
        {self->planted, "a planted foot"},
    };
    for (size_t i = 0; i < SPI_COUNT(wanted); i++) {
        if (!wanted[i].seen) {
            return wanted[i].what;
        }
    }
    return NULL;
}
