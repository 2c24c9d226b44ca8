#include "client/sdk/fast_events.h"

#include "client/sdk/decode_fields.h"
#include "proto/wire/read.h"

/* The numbers in this file are those of the fields in proto/sixphase/v1. */

/* A count, an enum or a flag. What a larger one means is left to nanopb. */
static inline bool small_field(spi_wire_reader *in, int field, uint32_t most, uint32_t *value) {
    uint64_t wide = 0;
    bool read = spi_wire_varint_field(in, field, &wide);
    *value = (uint32_t)wide;
    return read && wide <= most;
}

static inline bool spi_wire_delimited_field(spi_wire_reader *in, int field, spi_wire_reader *text) {
    return !spi_wire_take_tag(in, SPI_WIRE_TAG(field, SPI_WIRE_DELIMITED)) ||
           spi_wire_read_delimited(in, text);
}

static inline bool text_field(spi_wire_reader *in, int field, spi_wire_reader *text) {
    *text = (spi_wire_reader){0};
    return spi_wire_delimited_field(in, field, text) &&
           (text->next == text->end || !memchr(text->next, '\0', spi_wire_left(*text)));
}

static inline bool vector_field(spi_wire_reader *in, int field, void *xyz, size_t number_size) {
    spi_wire_array array = {0};
    if (!spi_wire_array_field(in, field, number_size, &array) || array.count > 3) {
        return false;
    }
    if (array.count > 0) {
        memcpy(xyz, array.numbers, array.count * number_size);
    }
    return true;
}

/* This changes the reply's bytes, so it waits until the whole message is known to be plain. */
static inline const char *terminate(spi_wire_reader text) {
    return text.next == text.end ? "" : spi_terminate_text((char *)text.next, spi_wire_left(text));
}

/* In two parts, which compilers clear with a few stores and not with a slow string instruction. */
static inline void clear(sp_event *event) {
    memset(event, 0, offsetof(sp_event, response));
    memset(&event->response, 0, sizeof *event - offsetof(sp_event, response));
}

static bool read_response(spi_wire_reader in, sp_event *event) {
    clear(event);
    sp_response *response = &event->response;
    spi_wire_reader region;
    spi_wire_reader context;
    uint32_t stage = 0;
    bool plain = spi_wire_varint_field(&in, 1, &event->character) && text_field(&in, 2, &region) &&
                 small_field(&in, 3, INT8_MAX, &stage) &&
                 spi_wire_double_field(&in, 4, &response->time) &&
                 spi_wire_double_field(&in, 5, &response->detected_at) &&
                 small_field(&in, 6, UINT32_MAX, &response->cycle) &&
                 small_field(&in, 7, UINT32_MAX, &response->stroke) &&
                 spi_wire_float_field(&in, 8, &response->speed) &&
                 spi_wire_float_field(&in, 9, &response->strength) &&
                 vector_field(&in, 10, response->direction, sizeof(float)) &&
                 text_field(&in, 11, &context) &&
                 spi_wire_varint_field(&in, 12, &response->montage) && in.next == in.end;
    if (plain) {
        event->kind = SP_EVENT_RESPONSE;
        response->stage = (sp_stage)stage;
        response->region = terminate(region);
        response->context = terminate(context);
    }
    return plain;
}

static bool read_cycle_end(spi_wire_reader in, sp_event *event) {
    clear(event);
    sp_cycle_end *end = &event->cycle_end;
    spi_wire_reader region;
    spi_wire_reader context;
    uint32_t reason = 0;
    bool plain =
        spi_wire_varint_field(&in, 1, &event->character) && text_field(&in, 2, &region) &&
        small_field(&in, 3, UINT32_MAX, &end->cycle) && small_field(&in, 4, INT8_MAX, &reason) &&
        spi_wire_double_field(&in, 5, &end->time) &&
        small_field(&in, 6, UINT32_MAX, &end->main_stroke) &&
        spi_wire_double_field(&in, 7, &end->main_peak_time) &&
        spi_wire_float_field(&in, 8, &end->main_strength) && text_field(&in, 9, &context) &&
        spi_wire_varint_field(&in, 10, &end->montage) && in.next == in.end;
    if (plain) {
        event->kind = SP_EVENT_CYCLE_END;
        end->reason = (sp_end_reason)reason;
        end->region = terminate(region);
        end->context = terminate(context);
    }
    return plain;
}

static bool read_play_rate(spi_wire_reader in, sp_event *event) {
    clear(event);
    sp_play_rate *rate = &event->play_rate;
    uint32_t source = 0;
    uint32_t clamped = 0;
    bool plain = spi_wire_varint_field(&in, 1, &event->character) &&
                 spi_wire_float_field(&in, 2, &rate->rate) &&
                 spi_wire_float_field(&in, 3, &rate->crouch_rate) &&
                 spi_wire_float_field(&in, 4, &rate->stride_blend) &&
                 spi_wire_float_field(&in, 5, &rate->als_rate) &&
                 small_field(&in, 6, INT8_MAX, &source) && small_field(&in, 7, 1, &clamped) &&
                 spi_wire_float_field(&in, 8, &rate->ground_speed) &&
                 spi_wire_float_field(&in, 9, &rate->confidence);
    event->kind = SP_EVENT_PLAY_RATE;
    rate->source = (sp_rate_mode)source;
    rate->clamped = clamped != 0;
    rate->has_slide = in.next != in.end; /* nothing else may be left */
    return plain && spi_wire_float_field(&in, 10, &rate->slide) && in.next == in.end;
}

static bool read_footfall(spi_wire_reader in, sp_event *event) {
    clear(event);
    sp_footfall *footfall = &event->footfall;
    spi_wire_reader foot;
    uint32_t down = 0;
    bool plain = spi_wire_varint_field(&in, 1, &event->character) && text_field(&in, 2, &foot) &&
                 small_field(&in, 3, 1, &down) && spi_wire_double_field(&in, 4, &footfall->time) &&
                 spi_wire_double_field(&in, 5, &footfall->detected_at) &&
                 vector_field(&in, 6, footfall->position, sizeof(double)) && in.next == in.end;
    if (plain) {
        event->kind = SP_EVENT_FOOTFALL;
        footfall->down = down != 0;
        footfall->foot = terminate(foot);
    }
    return plain;
}

static bool read_event(uint8_t tag, spi_wire_reader message, sp_event *event) {
    switch (tag) {
    case SPI_WIRE_TAG(4, SPI_WIRE_DELIMITED):
        return read_response(message, event);
    case SPI_WIRE_TAG(5, SPI_WIRE_DELIMITED):
        return read_cycle_end(message, event);
    case SPI_WIRE_TAG(6, SPI_WIRE_DELIMITED):
        return read_play_rate(message, event);
    case SPI_WIRE_TAG(7, SPI_WIRE_DELIMITED):
        return read_footfall(message, event);
    default:
        return false;
    }
}

/* Flattened, since a reader that is passed to no call can stay in registers. */
__attribute__((flatten)) bool spi_read_fast_event(spi_reply *reply, sp_event *event) {
    assert(reply->size > 0);
    spi_wire_reader rest = {reply->bytes + 1, reply->bytes + reply->size};
    spi_wire_reader message;
    if (!spi_wire_read_delimited(&rest, &message) || !read_event(*reply->bytes, message, event)) {
        return false;
    }
    reply->bytes += reply->size - spi_wire_left(rest);
    reply->size = spi_wire_left(rest);
    return true;
}
