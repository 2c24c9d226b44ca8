#include "client/cli/load/determinism_check.h"

#include <string.h>

#include "core/model/event.h"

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

#define MIX_TEXT(name) digest = mix_text(digest, it->name);
#define MIX_NUMBER(name) digest = mix(digest, it->name);
#define MIX_FLAG MIX_NUMBER
#define MIX_FLOAT(name) digest = mix_number(digest, it->name);
#define MIX_DOUBLE MIX_FLOAT
#define MIX_OPTIONAL(name) digest = mix(mix_number(digest, it->name), it->has_##name);
#define MIX_VECTOR(name)                                                                           \
    for (size_t i = 0; i < SPI_COUNT(it->name); i++) {                                             \
        digest = mix_number(digest, it->name[i]);                                                  \
    }
#define MIX(number, type, name) MIX_##type(name)
#define MIXER(kind, member, number, FIELDS)                                                        \
    static uint64_t mix_##member(uint64_t digest, const sp_##member *it) {                         \
        FIELDS(MIX)                                                                                \
        return digest;                                                                             \
    }
SPI_EVENTS(MIXER)

#define MIX_CASE(kind, member, number, FIELDS)                                                     \
    case kind:                                                                                     \
        heard->digest = mix_##member(mix(heard->digest, kind), &event->member);                    \
        break;

/* Returns false for an event that twins need not share. */
static bool add_event(spi_event_digest *heard, const sp_event *event) {
    /* These depend on what its world has learned. */
    if (event->kind == SP_EVENT_FORECAST || event->kind == SP_EVENT_HIT_WINDOW) {
        return false;
    }
    switch (event->kind) {
        SPI_EVENTS(MIX_CASE)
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
