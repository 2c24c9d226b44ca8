/* Compares what two decoders made of a reply's field, each from its own copy of the bytes. */
#ifndef TESTS_CLIENT_SDK_SAME_FIELD_H
#define TESTS_CLIENT_SDK_SAME_FIELD_H

#include <string.h>

#include "client/sdk/decode.h"

/* Compares two strings, and clears both pointers, which differ even if the strings do not. */
static inline bool take_same_text(const char **a, const char **b) {
    bool same = strcmp(*a, *b) == 0;
    *a = *b = NULL;
    return same;
}

static inline bool take_same_texts(sp_event *a, sp_event *b) {
    switch (a->kind) {
    case SP_EVENT_RESPONSE:
        return take_same_text(&a->response.region, &b->response.region) &&
               take_same_text(&a->response.context, &b->response.context);
    case SP_EVENT_CYCLE_END:
        return take_same_text(&a->cycle_end.region, &b->cycle_end.region) &&
               take_same_text(&a->cycle_end.context, &b->cycle_end.context);
    case SP_EVENT_FORECAST:
        return take_same_text(&a->forecast.region, &b->forecast.region) &&
               take_same_text(&a->forecast.context, &b->forecast.context);
    case SP_EVENT_FOOTFALL:
        return take_same_text(&a->footfall.foot, &b->footfall.foot);
    case SP_EVENT_REFUSAL:
        return take_same_text(&a->problem.message, &b->problem.message);
    default:
        return true;
    }
}

/* Bit for bit, as both began all zero and may hold NaNs. It spoils their strings. */
static inline bool same_field(spi_reply_field *a, spi_reply_field *b) {
    return a->event.kind == b->event.kind && take_same_texts(&a->event, &b->event) &&
           memcmp((const uint8_t *)a, (const uint8_t *)b, sizeof *a) == 0;
}

#endif
