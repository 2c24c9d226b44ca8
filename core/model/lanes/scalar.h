/* Lanes in plain C. This is the reference: it says what each operation means, and the others must
 * give the same bits. Only which NaN comes out of arithmetic is left open. */
#ifndef SPI_MODEL_LANES_SCALAR_H
#define SPI_MODEL_LANES_SCALAR_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define SPI_LANES_NAME "scalar"

typedef struct spi_lanes {
    float x;
    float y;
    float z;
    float w;
} spi_lanes;

/* What a comparison gives: the lanes in which it holds. */
typedef struct spi_mask {
    uint32_t bits;
} spi_mask;

/* Four doubles. */
typedef struct spi_wide_lanes {
    double x;
    double y;
    double z;
    double w;
} spi_wide_lanes;

static inline spi_lanes spi_lanes_of(float x, float y, float z, float w) {
    return (spi_lanes){x, y, z, w};
}

static inline spi_lanes spi_splat(float x) {
    return (spi_lanes){x, x, x, x};
}

static inline spi_lanes spi_add(spi_lanes a, spi_lanes b) {
    return (spi_lanes){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

static inline spi_lanes spi_sub(spi_lanes a, spi_lanes b) {
    return (spi_lanes){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}

static inline spi_lanes spi_mul(spi_lanes a, spi_lanes b) {
    return (spi_lanes){a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w};
}

static inline spi_lanes spi_div(spi_lanes a, spi_lanes b) {
    return (spi_lanes){a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w};
}

static inline spi_lanes spi_neg(spi_lanes v) {
    return (spi_lanes){-v.x, -v.y, -v.z, -v.w};
}

static inline spi_lanes spi_lanes_abs(spi_lanes v) {
    return (spi_lanes){fabsf(v.x), fabsf(v.y), fabsf(v.z), fabsf(v.w)};
}

static inline spi_lanes spi_lanes_sqrt(spi_lanes v) {
    return (spi_lanes){sqrtf(v.x), sqrtf(v.y), sqrtf(v.z), sqrtf(v.w)};
}

/* These two give `b` if either is NaN, and of two zeros. */
static inline spi_lanes spi_lanes_min(spi_lanes a, spi_lanes b) {
    return (spi_lanes){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z,
                       a.w < b.w ? a.w : b.w};
}

static inline spi_lanes spi_lanes_max(spi_lanes a, spi_lanes b) {
    return (spi_lanes){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z,
                       a.w > b.w ? a.w : b.w};
}

/* From the lowest four bits. */
static inline spi_mask spi_mask_of(uint32_t bits) {
    return (spi_mask){bits & 15};
}

/* The other way: bit i is set if the mask holds in lane i. */
static inline uint32_t spi_mask_bits(spi_mask mask) {
    return mask.bits;
}

static inline spi_mask spi_scalar_mask(bool x, bool y, bool z, bool w) {
    return (spi_mask){(x ? 1U : 0) | (y ? 2U : 0) | (z ? 4U : 0) | (w ? 8U : 0)};
}

/* No comparison holds for NaN. */
static inline spi_mask spi_less(spi_lanes a, spi_lanes b) {
    return spi_scalar_mask(a.x < b.x, a.y < b.y, a.z < b.z, a.w < b.w);
}

static inline spi_mask spi_less_or_equal(spi_lanes a, spi_lanes b) {
    return spi_scalar_mask(a.x <= b.x, a.y <= b.y, a.z <= b.z, a.w <= b.w);
}

static inline spi_mask spi_equal(spi_lanes a, spi_lanes b) {
    return spi_scalar_mask(a.x == b.x, a.y == b.y, a.z == b.z, a.w == b.w);
}

/* For which 0 and -0 differ, and a NaN is itself. */
static inline spi_mask spi_same_bits(spi_lanes a, spi_lanes b) {
    uint32_t i[4];
    uint32_t j[4];
    memcpy(i, &a, sizeof i);
    memcpy(j, &b, sizeof j);
    return spi_scalar_mask(i[0] == j[0], i[1] == j[1], i[2] == j[2], i[3] == j[3]);
}

static inline spi_mask spi_and(spi_mask a, spi_mask b) {
    return (spi_mask){a.bits & b.bits};
}

static inline spi_mask spi_or(spi_mask a, spi_mask b) {
    return (spi_mask){a.bits | b.bits};
}

static inline spi_mask spi_xor(spi_mask a, spi_mask b) {
    return (spi_mask){a.bits ^ b.bits};
}

static inline spi_lanes spi_select(spi_mask mask, spi_lanes chosen, spi_lanes other) {
    return (spi_lanes){mask.bits & 1 ? chosen.x : other.x, mask.bits & 2 ? chosen.y : other.y,
                       mask.bits & 4 ? chosen.z : other.z, mask.bits & 8 ? chosen.w : other.w};
}

/* `v` where the mask holds, and 0 elsewhere. */
static inline spi_lanes spi_only(spi_mask mask, spi_lanes v) {
    return spi_select(mask, v, spi_splat(0));
}

/* These are named for the order in which they put the lanes. */
static inline spi_lanes spi_yzxw(spi_lanes v) {
    return (spi_lanes){v.y, v.z, v.x, v.w};
}

static inline spi_lanes spi_zwxy(spi_lanes v) {
    return (spi_lanes){v.z, v.w, v.x, v.y};
}

static inline spi_lanes spi_yxwz(spi_lanes v) {
    return (spi_lanes){v.y, v.x, v.w, v.z};
}

/* Lane i of each of the four becomes `out[i]`. */
static inline void spi_lanes_transpose(spi_lanes a, spi_lanes b, spi_lanes c, spi_lanes d,
                                       spi_lanes out[4]) {
    out[0] = (spi_lanes){a.x, b.x, c.x, d.x};
    out[1] = (spi_lanes){a.y, b.y, c.y, d.y};
    out[2] = (spi_lanes){a.z, b.z, c.z, d.z};
    out[3] = (spi_lanes){a.w, b.w, c.w, d.w};
}

static inline spi_wide_lanes spi_wide_of(double x, double y, double z, double w) {
    return (spi_wide_lanes){x, y, z, w};
}

static inline spi_wide_lanes spi_widen(spi_lanes v) {
    return (spi_wide_lanes){v.x, v.y, v.z, v.w};
}

/* To the nearest floats, which may be infinite. */
static inline spi_lanes spi_wide_round(spi_wide_lanes v) {
    return (spi_lanes){(float)v.x, (float)v.y, (float)v.z, (float)v.w};
}

static inline spi_wide_lanes spi_wide_add(spi_wide_lanes a, spi_wide_lanes b) {
    return (spi_wide_lanes){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

static inline spi_wide_lanes spi_wide_sub(spi_wide_lanes a, spi_wide_lanes b) {
    return (spi_wide_lanes){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}

static inline spi_wide_lanes spi_wide_mul(spi_wide_lanes a, spi_wide_lanes b) {
    return (spi_wide_lanes){a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w};
}

static inline spi_wide_lanes spi_wide_div(spi_wide_lanes a, spi_wide_lanes b) {
    return (spi_wide_lanes){a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w};
}

static inline spi_wide_lanes spi_wide_select(spi_mask mask, spi_wide_lanes chosen,
                                             spi_wide_lanes other) {
    return (spi_wide_lanes){mask.bits & 1 ? chosen.x : other.x, mask.bits & 2 ? chosen.y : other.y,
                            mask.bits & 4 ? chosen.z : other.z, mask.bits & 8 ? chosen.w : other.w};
}

#endif
