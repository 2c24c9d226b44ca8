#include "client/cli/load/determinism_check.h"

#include <string.h>

/* Each step can be undone, so one word that differs always shows. */
static uint64_t mix(uint64_t digest, uint64_t word) {
    digest = (digest ^ word) * 0x9e3779b97f4a7c15;
    return digest ^ digest >> 32;
}

static uint64_t mix_number(uint64_t digest, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return mix(digest, bits);
}

static uint64_t mix_text(uint64_t digest, const char *text) {
    do {
        digest = mix(digest, (uint8_t)*text);
    } while (*text++);
    return digest;
}

static uint64_t mix_response(uint64_t digest, const sp_response *response) {
    digest = mix_text(digest, response->region);
    digest = mix_text(digest, response->context);
    digest = mix(digest, response->montage);
    digest = mix_number(digest, response->time);
    digest = mix_number(digest, response->detected_at);
    digest = mix(digest, response->stage);
    digest = mix(digest, response->cycle);
    digest = mix(digest, response->stroke);
    digest = mix_number(digest, response->speed);
    digest = mix_number(digest, response->strength);
    for (int axis = 0; axis < 3; axis++) {
        digest = mix_number(digest, response->direction[axis]);
    }
    return digest;
}

static uint64_t mix_cycle_end(uint64_t digest, const sp_cycle_end *end) {
    digest = mix_text(digest, end->region);
    digest = mix_text(digest, end->context);
    digest = mix(digest, end->montage);
    digest = mix_number(digest, end->time);
    digest = mix_number(digest, end->main_peak_time);
    digest = mix(digest, end->reason);
    digest = mix(digest, end->cycle);
    digest = mix(digest, end->main_stroke);
    return mix_number(digest, end->main_strength);
}

static uint64_t mix_play_rate(uint64_t digest, const sp_play_rate *rate) {
    digest = mix_number(digest, rate->rate);
    digest = mix_number(digest, rate->crouch_rate);
    digest = mix_number(digest, rate->stride_blend);
    digest = mix_number(digest, rate->als_rate);
    digest = mix(digest, rate->source);
    digest = mix(digest, rate->clamped);
    digest = mix_number(digest, rate->ground_speed);
    digest = mix_number(digest, rate->confidence);
    digest = mix_number(digest, rate->slide);
    return mix(digest, rate->has_slide);
}

static uint64_t mix_footfall(uint64_t digest, const sp_footfall *footfall) {
    digest = mix_text(digest, footfall->foot);
    digest = mix_number(digest, footfall->time);
    digest = mix_number(digest, footfall->detected_at);
    for (int axis = 0; axis < 3; axis++) {
        digest = mix_number(digest, footfall->position[axis]);
    }
    digest = mix(digest, footfall->kind);
    digest = mix_number(digest, footfall->strength);
    return mix(digest, footfall->down);
}

static uint64_t mix_foot_offset(uint64_t digest, const sp_foot_offset *foot) {
    digest = mix(digest, foot->index);
    digest = mix_number(digest, foot->time);
    for (int axis = 0; axis < 3; axis++) {
        digest = mix_number(digest, foot->offset[axis]);
    }
    for (int i = 0; i < 4; i++) {
        digest = mix_number(digest, foot->turn[i]);
    }
    return mix(digest, foot->planted);
}

/* Returns false for an event that twins need not share. */
static bool add_event(spi_event_digest *heard, const sp_event *event) {
    uint64_t digest = mix(heard->digest, event->kind);
    switch (event->kind) {
    case SP_EVENT_RESPONSE:
        heard->digest = mix_response(digest, &event->response);
        break;
    case SP_EVENT_CYCLE_END:
        heard->digest = mix_cycle_end(digest, &event->cycle_end);
        break;
    case SP_EVENT_PLAY_RATE:
        heard->digest = mix_play_rate(digest, &event->play_rate);
        break;
    case SP_EVENT_FOOTFALL:
        heard->digest = mix_footfall(digest, &event->footfall);
        break;
    case SP_EVENT_FOOT_OFFSET:
        heard->digest = mix_foot_offset(digest, &event->foot_offset);
        break;
    default:
        return false;
    }
    heard->events++;
    return true;
}

static bool compare(spi_determinism_check *twins, spi_event_digest one, spi_event_digest other) {
    twins->stopped = one.events != other.events || one.digest != other.digest;
    return !twins->stopped;
}

bool spi_determinism_check_add(spi_determinism_check *twins, int twin, const sp_event *event) {
    twins->stopped |=
        event->kind == SP_EVENT_CYCLE_END && event->cycle_end.reason == SP_END_DISCONNECTED;
    spi_event_digest *heard = &twins->received[twin];
    if (twins->stopped || !add_event(heard, event)) {
        return true;
    }
    spi_event_digest mark = twins->mark;
    if (mark.events == heard->events) {
        twins->mark = (spi_event_digest){0};
        return compare(twins, mark, *heard);
    }
    if (mark.events == 0 && heard->events > twins->received[!twin].events) {
        twins->mark = *heard;
    }
    return true;
}

bool spi_determinism_check_finish(spi_determinism_check *twins) {
    return twins->stopped || compare(twins, twins->received[0], twins->received[1]);
}
