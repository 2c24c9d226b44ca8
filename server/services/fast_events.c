#include "server/services/fast_events.h"

#include "proto/wire/write.h"

/* The numbers in this file are those of the fields in proto/sixphase/v1. */

uint8_t *spi_write_response(uint8_t *out, uint64_t character, const spi_response *response) {
    uint8_t *start = spi_wire_begin_message(out, 4);
    out = spi_wire_put_varint(start, 1, character);
    out = spi_wire_put_string(out, 2, response->region);
    out = spi_wire_put_varint(out, 3, response->stage);
    out = spi_wire_put_double(out, 4, response->time);
    out = spi_wire_put_double(out, 5, response->detected_at);
    out = spi_wire_put_varint(out, 6, response->cycle);
    out = spi_wire_put_varint(out, 7, response->stroke);
    out = spi_wire_put_float(out, 8, response->speed);
    out = spi_wire_put_float(out, 9, response->strength);
    out = spi_wire_put_bytes(out, 10, response->direction, sizeof response->direction);
    out = spi_wire_put_string(out, 11, response->context);
    out = spi_wire_put_varint(out, 12, response->montage);
    return spi_wire_end_message(start, out);
}

uint8_t *spi_write_cycle_end(uint8_t *out, uint64_t character, const spi_cycle_end *end) {
    uint8_t *start = spi_wire_begin_message(out, 5);
    out = spi_wire_put_varint(start, 1, character);
    out = spi_wire_put_string(out, 2, end->region);
    out = spi_wire_put_varint(out, 3, end->cycle);
    out = spi_wire_put_varint(out, 4, end->reason);
    out = spi_wire_put_double(out, 5, end->time);
    out = spi_wire_put_varint(out, 6, end->main_stroke);
    out = spi_wire_put_double(out, 7, end->main_peak_time);
    out = spi_wire_put_float(out, 8, end->main_strength);
    out = spi_wire_put_string(out, 9, end->context);
    out = spi_wire_put_varint(out, 10, end->montage);
    return spi_wire_end_message(start, out);
}

uint8_t *spi_write_play_rate(uint8_t *out, uint64_t character, const spi_play_rate *rate) {
    uint8_t *start = spi_wire_begin_message(out, 6);
    out = spi_wire_put_varint(start, 1, character);
    out = spi_wire_put_float(out, 2, rate->rate);
    out = spi_wire_put_float(out, 3, rate->crouch_rate);
    out = spi_wire_put_float(out, 4, rate->stride_blend);
    out = spi_wire_put_float(out, 5, rate->als_rate);
    out = spi_wire_put_varint(out, 6, rate->source);
    out = spi_wire_put_varint(out, 7, rate->clamped);
    out = spi_wire_put_float(out, 8, rate->measured.ground_speed);
    out = spi_wire_put_float(out, 9, rate->measured.confidence);
    if (rate->measured.has_slide) {
        out = spi_wire_put_present_float(out, 10, rate->measured.slide);
    }
    return spi_wire_end_message(start, out);
}

uint8_t *spi_write_footfall(uint8_t *out, uint64_t character, const spi_footfall *footfall) {
    uint8_t *start = spi_wire_begin_message(out, 7);
    out = spi_wire_put_varint(start, 1, character);
    out = spi_wire_put_string(out, 2, footfall->foot);
    out = spi_wire_put_varint(out, 3, footfall->down);
    out = spi_wire_put_double(out, 4, footfall->time);
    out = spi_wire_put_double(out, 5, footfall->detected_at);
    out = spi_wire_put_bytes(out, 6, footfall->position, sizeof footfall->position);
    return spi_wire_end_message(start, out);
}

uint8_t *spi_write_forecast(uint8_t *out, uint64_t character, const spi_forecast *forecast) {
    uint8_t *start = spi_wire_begin_message(out, 8);
    out = spi_wire_put_varint(start, 1, character);
    out = spi_wire_put_string(out, 2, forecast->region);
    out = spi_wire_put_string(out, 3, forecast->context);
    out = spi_wire_put_double(out, 4, forecast->peak_time);
    out = spi_wire_put_float(out, 5, forecast->strength);
    out = spi_wire_put_float(out, 6, forecast->spread);
    out = spi_wire_put_double(out, 7, forecast->stroke_start);
    out = spi_wire_put_double(out, 8, forecast->stroke_end);
    out = spi_wire_put_varint(out, 9, forecast->strike);
    out = spi_wire_put_varint(out, 10, forecast->montage);
    out = spi_wire_put_varint(out, 11, forecast->withdrawn);
    return spi_wire_end_message(start, out);
}
