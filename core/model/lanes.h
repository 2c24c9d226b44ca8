/* Four floats side by side, which the processor works on with one instruction. Each lane rounds
 * just as a lone float does, and nothing is fused, so results are the same on every processor. A
 * lane that is not in use may hold anything, NaN too: a mask says which ones count.
 *
 * lanes/ has the types and the basic operations for each processor, and this file what is made of
 * those. The types are opaque: use no operator, subscript or literal on them. They may need an
 * address that is a multiple of 16. Zeroed, lanes hold 0, and a mask holds nowhere. */
#ifndef SPI_MODEL_LANES_H
#define SPI_MODEL_LANES_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/hints.h"
#include "core/model/number.h"

#if !defined(SPI_SCALAR_LANES) && (defined(__x86_64__) || defined(_M_X64))
#include "core/model/lanes/sse2.h"
#elif !defined(SPI_SCALAR_LANES) && (defined(__aarch64__) || defined(_M_ARM64))
#include "core/model/lanes/neon.h"
#else
#include "core/model/lanes/scalar.h"
#endif

enum {
    SPI_LANES = 4,
    SPI_ALL_LANES = (1 << SPI_LANES) - 1, /* as bits */
};

/* Four vectors in space. */
typedef struct spi_lanes3 {
    spi_lanes x;
    spi_lanes y;
    spi_lanes z;
} spi_lanes3;

/* How many banks of four hold this many things. */
static inline uint32_t spi_banks_for(uint32_t count) {
    return (count + SPI_LANES - 1) / SPI_LANES;
}

static inline spi_lanes spi_zero(void) {
    return spi_splat(0);
}

/* From any address. */
static inline spi_lanes spi_lanes_load(const void *floats) {
    spi_lanes lanes;
    memcpy(&lanes, floats, sizeof lanes);
    return lanes;
}

static inline spi_wide_lanes spi_wide_splat(double x) {
    return spi_wide_of(x, x, x, x);
}

/* Arithmetic with one number for all lanes. */

static inline spi_lanes spi_plus(spi_lanes v, float term) {
    return spi_add(v, spi_splat(term));
}

static inline spi_lanes spi_minus(spi_lanes v, float term) {
    return spi_sub(v, spi_splat(term));
}

static inline spi_lanes spi_scale(spi_lanes v, float factor) {
    return spi_mul(v, spi_splat(factor));
}

static inline spi_lanes spi_over(spi_lanes v, float divisor) {
    return spi_div(v, spi_splat(divisor));
}

static inline spi_lanes spi_add_scaled(spi_lanes a, spi_lanes b, float factor) {
    return spi_add(a, spi_scale(b, factor));
}

static inline spi_lanes spi_sub_scaled(spi_lanes a, spi_lanes b, float factor) {
    return spi_sub(a, spi_scale(b, factor));
}

static inline spi_lanes spi_mix(spi_lanes from, spi_lanes to, float share) {
    return spi_add_scaled(from, spi_sub(to, from), share);
}

/* Arithmetic by the lane. */

/* a + b * c, rounded twice. */
static inline spi_lanes spi_mul_add(spi_lanes a, spi_lanes b, spi_lanes c) {
    return spi_add(a, spi_mul(b, c));
}

static inline spi_lanes spi_square(spi_lanes v) {
    return spi_mul(v, v);
}

static inline spi_lanes spi_sum_of_squares(spi_lanes a, spi_lanes b) {
    return spi_add(spi_square(a), spi_square(b));
}

static inline spi_lanes spi_weighted_sum(spi_lanes a, float of_a, spi_lanes b, float of_b) {
    return spi_add(spi_scale(a, of_a), spi_scale(b, of_b));
}

static inline spi_lanes spi_reciprocal(spi_lanes v) {
    return spi_div(spi_splat(1), v);
}

static inline spi_lanes spi_complement(spi_lanes v) {
    return spi_sub(spi_splat(1), v);
}

/* NaN becomes `low`. */
static inline spi_lanes spi_lanes_clamp(spi_lanes v, spi_lanes low, spi_lanes high) {
    return spi_lanes_min(spi_lanes_max(v, low), high);
}

/* An average that fades toward 0 gets stuck among the subnormal numbers, on which some processors
 * take a hundred times as long. This rounds it to 0 well before. */
static inline spi_lanes spi_flush(spi_lanes v) {
    return spi_minus(spi_plus(v, 1e-12f), 1e-12f);
}

/* The least of the four, in every lane. */
static inline spi_lanes spi_lanes_least(spi_lanes v) {
    v = spi_lanes_min(v, spi_zwxy(v));
    return spi_lanes_min(v, spi_yxwz(v));
}

/* Masks. */

static inline spi_mask spi_greater(spi_lanes a, spi_lanes b) {
    return spi_less(b, a);
}

static inline spi_mask spi_below(spi_lanes v, float limit) {
    return spi_less(v, spi_splat(limit));
}

static inline spi_mask spi_above(spi_lanes v, float limit) {
    return spi_less(spi_splat(limit), v);
}

static inline spi_mask spi_at_most(spi_lanes v, float limit) {
    return spi_less_or_equal(v, spi_splat(limit));
}

static inline spi_mask spi_at_least(spi_lanes v, float limit) {
    return spi_less_or_equal(spi_splat(limit), v);
}

static inline spi_mask spi_exactly(spi_lanes v, float value) {
    return spi_equal(v, spi_splat(value));
}

static inline spi_mask spi_not(spi_mask mask) {
    return spi_xor(mask, spi_mask_of(SPI_ALL_LANES));
}

static inline spi_mask spi_and_not(spi_mask a, spi_mask b) {
    return spi_and(a, spi_not(b));
}

static inline bool spi_mask_has(spi_mask mask, uint32_t lane) {
    return spi_mask_bits(mask) >> lane & 1;
}

static inline bool spi_mask_any(spi_mask mask) {
    return spi_mask_bits(mask) != 0;
}

static inline bool spi_mask_all(spi_mask mask) {
    return spi_mask_bits(mask) == SPI_ALL_LANES;
}

static inline bool spi_lanes_are_finite(spi_lanes v) {
    return spi_mask_all(spi_exactly(spi_scale(v, 0), 0));
}

static inline void spi_lanes_swap(spi_mask mask, spi_lanes *a, spi_lanes *b) {
    spi_lanes was = *a;
    *a = spi_select(mask, *b, was);
    *b = spi_select(mask, was, *b);
}

/* Four vectors at once. */

/* Each has x, y and z in its first lanes. */
static inline spi_lanes3 spi_lanes3_from(spi_lanes a, spi_lanes b, spi_lanes c, spi_lanes d) {
    spi_lanes axes[SPI_LANES];
    spi_lanes_transpose(a, b, c, d, axes);
    return (spi_lanes3){axes[0], axes[1], axes[2]};
}

/* Four of the vectors in an array of xyz, which has a float to spare at its end. */
static inline spi_lanes3 spi_lanes3_gather(const float *xyz, const uint16_t index[SPI_LANES]) {
    return spi_lanes3_from(
        spi_lanes_load(xyz + (size_t)3 * index[0]), spi_lanes_load(xyz + (size_t)3 * index[1]),
        spi_lanes_load(xyz + (size_t)3 * index[2]), spi_lanes_load(xyz + (size_t)3 * index[3]));
}

static inline spi_lanes3 spi_lanes3_add(spi_lanes3 a, spi_lanes3 b) {
    return (spi_lanes3){spi_add(a.x, b.x), spi_add(a.y, b.y), spi_add(a.z, b.z)};
}

static inline spi_lanes3 spi_lanes3_sub(spi_lanes3 a, spi_lanes3 b) {
    return (spi_lanes3){spi_sub(a.x, b.x), spi_sub(a.y, b.y), spi_sub(a.z, b.z)};
}

static inline spi_lanes3 spi_lanes3_scale(spi_lanes3 v, spi_lanes factor) {
    return (spi_lanes3){spi_mul(v.x, factor), spi_mul(v.y, factor), spi_mul(v.z, factor)};
}

static inline spi_lanes spi_lanes3_dot(spi_lanes3 a, spi_lanes3 b) {
    return spi_add(spi_add(spi_mul(a.x, b.x), spi_mul(a.y, b.y)), spi_mul(a.z, b.z));
}

static inline spi_lanes spi_lanes3_norm(spi_lanes3 v) {
    return spi_lanes_sqrt(spi_lanes3_dot(v, v));
}

static inline spi_lanes3 spi_only3(spi_mask mask, spi_lanes3 v) {
    return (spi_lanes3){spi_only(mask, v.x), spi_only(mask, v.y), spi_only(mask, v.z)};
}

static inline spi_lanes3 spi_select3(spi_mask mask, spi_lanes3 chosen, spi_lanes3 other) {
    return (spi_lanes3){spi_select(mask, chosen.x, other.x), spi_select(mask, chosen.y, other.y),
                        spi_select(mask, chosen.z, other.z)};
}

#endif
