/* Four floats side by side, which the compiler works on with one instruction. Each lane rounds just
 * as a lone float does, so results are the same on every processor. A lane that is not in use may
 * hold anything, NaN too: a mask says which ones count. */
#ifndef SPI_MODEL_LANES_H
#define SPI_MODEL_LANES_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "base/hints.h"
#include "core/model/number.h"

enum {
    SPI_LANES = 4,
    SPI_ALL_LANES = (1 << SPI_LANES) - 1, /* as bits */
};

typedef float spi_lanes __attribute__((vector_size(SPI_LANES * sizeof(float))));

/* What a comparison gives: all bits set in each lane for which it holds. */
typedef int32_t spi_mask __attribute__((vector_size(SPI_LANES * sizeof(int32_t))));

/* Only for use within a function: how it is passed depends on the processor. */
typedef double spi_wide_lanes __attribute__((vector_size(SPI_LANES * sizeof(double))));

/* Picks four lanes by number: 0 to 3 from `a`, and 4 to 7 from `b`. GCC has Clang's word for it
 * only from version 12, and games are built with older ones. */
#ifdef __clang__
#define SPI_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SPI_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (spi_mask){__VA_ARGS__})
#endif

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

static inline spi_lanes spi_lanes_of(float x) {
    return (spi_lanes){x, x, x, x};
}

static inline spi_lanes spi_lanes_load(const void *floats) {
    spi_lanes lanes;
    memcpy(&lanes, floats, sizeof lanes);
    return lanes;
}

/* From the lowest four bits. */
static inline spi_mask spi_mask_of(uint32_t bits) {
    const spi_mask each = {1, 2, 4, 8};
    return (each & (int32_t)bits) == each;
}

/* The other way: bit i is set if the mask holds in lane i. */
static inline uint32_t spi_mask_bits(spi_mask mask) {
#ifdef __SSE__
    return (uint32_t)_mm_movemask_ps((spi_lanes)mask);
#else
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

static inline bool spi_mask_any(spi_mask mask) {
    return spi_mask_bits(mask) != 0;
}

static inline bool spi_mask_all(spi_mask mask) {
    return spi_mask_bits(mask) == SPI_ALL_LANES;
}

static inline bool spi_lanes_are_finite(spi_lanes x) {
    return spi_mask_all(x * 0 == 0);
}

/* `x` where the mask holds, and 0 elsewhere. */
static inline spi_lanes spi_only(spi_mask mask, spi_lanes x) {
    return (spi_lanes)(mask & (spi_mask)x);
}

static inline spi_lanes spi_select(spi_mask mask, spi_lanes chosen, spi_lanes other) {
    mask = mask < 0; /* which changes nothing, but lets GCC blend in one instruction */
    return (spi_lanes)((mask & (spi_mask)chosen) | (~mask & (spi_mask)other));
}

static inline void spi_lanes_swap(spi_mask mask, spi_lanes *a, spi_lanes *b) {
    spi_lanes was = *a;
    *a = spi_select(mask, *b, was);
    *b = spi_select(mask, was, *b);
}

static inline spi_lanes spi_lanes_abs(spi_lanes x) {
    return (spi_lanes)((spi_mask)x & INT32_MAX);
}

/* x86 has these three as single instructions, which GCC does not find by itself. */
#ifdef __SSE__
static inline spi_lanes spi_lanes_min(spi_lanes a, spi_lanes b) {
    return _mm_min_ps(a, b);
}

static inline spi_lanes spi_lanes_max(spi_lanes a, spi_lanes b) {
    return _mm_max_ps(a, b);
}

static inline spi_lanes spi_lanes_sqrt(spi_lanes x) {
    return _mm_sqrt_ps(x);
}
#else
static inline spi_lanes spi_lanes_min(spi_lanes a, spi_lanes b) {
    return spi_select(a < b, a, b);
}

static inline spi_lanes spi_lanes_max(spi_lanes a, spi_lanes b) {
    return spi_select(a > b, a, b);
}

static inline spi_lanes spi_lanes_sqrt(spi_lanes x) {
    return (spi_lanes){sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3])};
}
#endif

/* The least of the four, in every lane. */
static inline spi_lanes spi_lanes_least(spi_lanes x) {
    x = spi_lanes_min(x, SPI_SHUFFLE(x, x, 2, 3, 0, 1));
    return spi_lanes_min(x, SPI_SHUFFLE(x, x, 1, 0, 3, 2));
}

/* Four of the vectors in an array of xyz, which has a float to spare at its end. */
static inline spi_lanes3 spi_lanes3_gather(const float *xyz, const uint16_t index[SPI_LANES]) {
    spi_lanes a = spi_lanes_load(xyz + (size_t)3 * index[0]);
    spi_lanes b = spi_lanes_load(xyz + (size_t)3 * index[1]);
    spi_lanes c = spi_lanes_load(xyz + (size_t)3 * index[2]);
    spi_lanes d = spi_lanes_load(xyz + (size_t)3 * index[3]);
    spi_lanes early_xy = SPI_SHUFFLE(a, b, 0, 4, 1, 5);
    spi_lanes late_xy = SPI_SHUFFLE(c, d, 0, 4, 1, 5);
    spi_lanes early_z = SPI_SHUFFLE(a, b, 2, 6, 3, 7);
    spi_lanes late_z = SPI_SHUFFLE(c, d, 2, 6, 3, 7);
    return (spi_lanes3){SPI_SHUFFLE(early_xy, late_xy, 0, 1, 4, 5),
                        SPI_SHUFFLE(early_xy, late_xy, 2, 3, 6, 7),
                        SPI_SHUFFLE(early_z, late_z, 0, 1, 4, 5)};
}

/* 0, 1 or 2 for x, y or z. */
/* Lane i of each of the four becomes `out[i]`. */
static inline void spi_lanes_transpose(spi_lanes a, spi_lanes b, spi_lanes c, spi_lanes d,
                                       spi_lanes out[SPI_LANES]) {
    spi_lanes ab_low = SPI_SHUFFLE(a, b, 0, 4, 1, 5);
    spi_lanes ab_high = SPI_SHUFFLE(a, b, 2, 6, 3, 7);
    spi_lanes cd_low = SPI_SHUFFLE(c, d, 0, 4, 1, 5);
    spi_lanes cd_high = SPI_SHUFFLE(c, d, 2, 6, 3, 7);
    out[0] = SPI_SHUFFLE(ab_low, cd_low, 0, 1, 4, 5);
    out[1] = SPI_SHUFFLE(ab_low, cd_low, 2, 3, 6, 7);
    out[2] = SPI_SHUFFLE(ab_high, cd_high, 0, 1, 4, 5);
    out[3] = SPI_SHUFFLE(ab_high, cd_high, 2, 3, 6, 7);
}

static inline spi_lanes spi_lanes3_axis(const spi_lanes3 *v, int axis) {
    return *(const spi_lanes *)((const char *)v + (size_t)axis * sizeof(spi_lanes));
}

static inline spi_lanes3 spi_lanes3_add(spi_lanes3 a, spi_lanes3 b) {
    return (spi_lanes3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline spi_lanes3 spi_lanes3_sub(spi_lanes3 a, spi_lanes3 b) {
    return (spi_lanes3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline spi_lanes3 spi_lanes3_scale(spi_lanes3 v, spi_lanes factor) {
    return (spi_lanes3){v.x * factor, v.y * factor, v.z * factor};
}

static inline spi_lanes spi_lanes3_dot(spi_lanes3 a, spi_lanes3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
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
