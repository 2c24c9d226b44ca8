#include "server/services/reply.h"

#include <assert.h>

#include "proto/wire/events.h"
#include "proto/wire/profile.h"
#include "proto/wire/write.h"
#include "sixphase/v1/analyzer.pb-c.h"

enum {
    FIRST_ROOM = 4096 /* bytes: a small world's replies never outgrow it */
};

/* protobuf-c's messages hold no const pointers, though packing only reads them. */
static char *borrow(const char *text) {
    return (char *)text;
}

/* Room for up to `size` more bytes, or NULL once the reply has failed. */
static uint8_t *reserve(spi_reply *reply, size_t size) {
    if (reply->failure != SPI_REPLY_NO_FAILURE) {
        return NULL;
    }
    uint8_t *room = spi_buffer_reserve(&reply->buffer, size);
    if (!room) {
        reply->failure = SPI_REPLY_NO_MEMORY;
    }
    return room;
}

/* Keeps what was written in that room, up to `end`, if the reply stays within its limit. */
static void commit(spi_reply *reply, const uint8_t *end) {
    size_t size = (size_t)(end - reply->buffer.bytes);
    if (size > SPI_MAX_REPLY_SIZE) {
        reply->failure = SPI_REPLY_TOO_LARGE;
    } else {
        reply->buffer.size = size;
    }
}

/* Messages that are joined merge, so a reply is written as many replies with one field each. */
static void append(spi_reply *reply, const Sixphase__V1__TickReply *part) {
    uint8_t *room = reserve(reply, sixphase__v1__tick_reply__get_packed_size(part));
    if (room) {
        commit(reply, room + sixphase__v1__tick_reply__pack(part, room));
    }
}

/* Appends one item of the reply's repeated field `field`. */
#define APPEND_ITEM(reply, field, item)                                                            \
    append(reply, &(Sixphase__V1__TickReply){                                                      \
                      .base = PROTOBUF_C_MESSAGE_INIT(&sixphase__v1__tick_reply__descriptor),      \
                      .n_##field = 1,                                                              \
                      .field = (__typeof__(item)[]){item},                                         \
                  })

void spi_reply_add_opened(spi_reply *reply, uint64_t character, const spi_profile *profile) {
    char *regions[SPI_MAX_REGIONS];
    for (uint32_t i = 0; i < profile->region_count; i++) {
        regions[i] = borrow(profile->regions[i].name);
    }
    char *feet[SPI_MAX_FEET];
    for (uint32_t i = 0; i < profile->foot_count; i++) {
        feet[i] = borrow(profile->feet[i].name);
    }
    Sixphase__V1__Opened message = SIXPHASE__V1__OPENED__INIT;
    message.character = character;
    message.required_bones = (char **)profile->bones;
    message.n_required_bones = profile->bone_count;
    message.regions = regions;
    message.n_regions = profile->region_count;
    message.feet = feet;
    message.n_feet = profile->foot_count;
    APPEND_ITEM(reply, opened, &message);
}

void spi_reply_add_lesson(spi_reply *reply, uint64_t character, const spi_profile *profile,
                          const spi_lesson *lesson) {
    spi_action_spec_room room;
    spi_lesson_spec spec = spi_lesson_to_spec(lesson, &profile->spec, &room);
    uint8_t whose[SPI_WIRE_MAX_FIELD];
    size_t head = (size_t)(spi_wire_put_varint(whose, 1, character) - whose);
    size_t size = head + spi_write_lesson(&spec, NULL);
    uint8_t *out = reserve(reply, SPI_WIRE_MAX_FIELD + size);
    if (out) {
        out = memcpy(spi_wire_put_length(out, SPI_REPLY_LESSON, size), whose, head);
        commit(reply, out + head + spi_write_lesson(&spec, out + head));
    }
}

Sixphase__V1__PlayRate spi_play_rate_message(uint64_t character, const sp_play_rate *rate) {
    Sixphase__V1__PlayRate message = SIXPHASE__V1__PLAY_RATE__INIT;
    message.character = character;
    message.rate = rate->rate;
    message.crouch_rate = rate->crouch_rate;
    message.stride_blend = rate->stride_blend;
    message.als_rate = rate->als_rate;
    message.source = (Sixphase__V1__RateMode)rate->source;
    message.clamped = rate->clamped != 0;
    message.ground_speed = rate->ground_speed;
    message.confidence = rate->confidence;
    if (rate->has_slide) {
        message.measured_case = SIXPHASE__V1__PLAY_RATE__MEASURED_SLIDE;
        message.slide = rate->slide;
    }
    return message;
}

void spi_reply_begin(spi_reply *reply, uint64_t sequence) {
    spi_buffer_clear(&reply->buffer);
    reply->failure = SPI_REPLY_NO_FAILURE;
    uint8_t *out = reserve(reply, FIRST_ROOM);
    if (out) {
        commit(reply, spi_wire_put_varint(out, SPI_REPLY_SEQUENCE, sequence));
    }
}

void spi_reply_add_draining(spi_reply *reply) {
    Sixphase__V1__TickReply part = SIXPHASE__V1__TICK_REPLY__INIT;
    part.draining = true;
    append(reply, &part);
}

void spi_reply_add_event(spi_reply *reply, const sp_event *event) {
    uint8_t *out = reserve(reply, SPI_MAX_ENCODED_EVENT);
    if (out) {
        commit(reply, spi_write_event(out, event));
    }
}

SPI_RARE void spi_reply_add_refusal(spi_reply *reply, uint32_t index, uint64_t character,
                                    sp_status status, const spi_error *error) {
    assert(status != SP_OK && status != SP_NO_MEMORY);
    Sixphase__V1__Refusal message = SIXPHASE__V1__REFUSAL__INIT;
    message.index = index;
    message.character = character;
    message.code = (Sixphase__V1__RefusalCode)status;
    message.message = borrow(error->message);
    APPEND_ITEM(reply, refusals, &message);
}
