/* Runs every operation that core/model/lanes/ has, on whichever lanes its includer chose. */
#ifndef TESTS_PORTABLE_LANES_OPERATIONS_H
#define TESTS_PORTABLE_LANES_OPERATIONS_H

#include "core/model/lanes.h"
#include "tests/portable/lanes/answers.h"

static inline uint64_t *begin(answers *out, const char *operation) {
    answer *next = &out->items[out->count++];
    *next = (answer){operation};
    return next->lanes;
}

static inline void put_lanes(uint64_t *bits, spi_lanes v) {
    for (int i = 0; i < SPI_LANES; i++) {
        float lane = SPI_LANE(v, i);
        memcpy(&bits[i], &lane, sizeof lane);
    }
}

static inline void put_wide(uint64_t *bits, spi_wide_lanes v) {
    memcpy(bits, &v, sizeof v);
}

/* Which NaN comes out of arithmetic differs between processors, and nothing may depend on it. */
static inline void put_computed(uint64_t *bits, spi_lanes v) {
    put_lanes(bits, v);
    for (int i = 0; i < SPI_LANES; i++) {
        bits[i] = isnan(SPI_LANE(v, i)) ? UINT64_MAX : bits[i];
    }
}

static inline void put_computed_wide(uint64_t *bits, spi_wide_lanes v) {
    double lanes[SPI_LANES];
    memcpy(lanes, &v, sizeof lanes);
    put_wide(bits, v);
    for (int i = 0; i < SPI_LANES; i++) {
        bits[i] = isnan(lanes[i]) ? UINT64_MAX : bits[i];
    }
}

/* Both as bits, and by all that it lets through. */
static inline void put_mask(uint64_t *bits, spi_mask mask) {
    const int32_t ones[] = {-1, -1, -1, -1};
    put_lanes(bits, spi_only(mask, spi_lanes_load(ones)));
    bits[0] |= (uint64_t)spi_mask_bits(mask) << 32;
}

#define ASK(put, call) put(begin(out, #call), call)

static inline void ask_arithmetic(spi_lanes a, spi_lanes b, answers *out) {
    ASK(put_computed, spi_add(a, b));
    ASK(put_computed, spi_sub(a, b));
    ASK(put_computed, spi_mul(a, b));
    ASK(put_computed, spi_div(a, b));
    ASK(put_computed, spi_lanes_sqrt(a));
    ASK(put_lanes, spi_neg(a));
    ASK(put_lanes, spi_lanes_abs(a));
    ASK(put_lanes, spi_lanes_min(a, b));
    ASK(put_lanes, spi_lanes_max(a, b));
}

static inline void ask_masks(spi_lanes a, spi_lanes b, spi_mask m, spi_mask n, answers *out) {
    ASK(put_mask, m);
    ASK(put_mask, spi_less(a, b));
    ASK(put_mask, spi_less_or_equal(a, b));
    ASK(put_mask, spi_equal(a, b));
    ASK(put_mask, spi_same_bits(a, b));
    ASK(put_mask, spi_and(m, n));
    ASK(put_mask, spi_or(m, n));
    ASK(put_mask, spi_xor(m, n));
    ASK(put_lanes, spi_select(m, a, b));
    ASK(put_lanes, spi_only(m, a));
}

static inline void ask_orders(const float f[4][4], answers *out) {
    spi_lanes a = spi_lanes_load(f[0]);
    ASK(put_lanes, spi_lanes_of(f[0][0], f[0][1], f[0][2], f[0][3]));
    ASK(put_lanes, spi_splat(f[0][0]));
    ASK(put_lanes, spi_yzxw(a));
    ASK(put_lanes, spi_zwxy(a));
    ASK(put_lanes, spi_yxwz(a));
    spi_lanes transposed[SPI_LANES];
    spi_lanes_transpose(a, spi_lanes_load(f[1]), spi_lanes_load(f[2]), spi_lanes_load(f[3]),
                        transposed);
    for (int i = 0; i < SPI_LANES; i++) {
        ASK(put_lanes, transposed[i]);
    }
}

static inline void ask_wide(const double d[2][4], spi_lanes a, spi_mask m, answers *out) {
    spi_wide_lanes p = spi_wide_of(d[0][0], d[0][1], d[0][2], d[0][3]);
    spi_wide_lanes q = spi_wide_of(d[1][0], d[1][1], d[1][2], d[1][3]);
    ASK(put_computed_wide, spi_widen(a));
    ASK(put_computed, spi_wide_round(p));
    ASK(put_computed_wide, spi_wide_add(p, q));
    ASK(put_computed_wide, spi_wide_sub(p, q));
    ASK(put_computed_wide, spi_wide_mul(p, q));
    ASK(put_computed_wide, spi_wide_div(p, q));
    ASK(put_wide, spi_wide_select(m, p, q));
}

static inline void ask(const question *asked, answers *out) {
    spi_lanes a = spi_lanes_load(asked->floats[0]);
    spi_lanes b = spi_lanes_load(asked->floats[1]);
    spi_mask m = spi_mask_of(asked->bits[0]);
    out->by = SPI_LANES_NAME;
    out->count = 0;
    ask_arithmetic(a, b, out);
    ask_masks(a, b, m, spi_mask_of(asked->bits[1]), out);
    ask_orders(asked->floats, out);
    ask_wide(asked->doubles, a, m, out);
}

#endif
