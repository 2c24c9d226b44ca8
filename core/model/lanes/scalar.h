/* Lanes in plain C. This is the reference: it says what each operation means, and the others must
 * give the same bits. Only which NaN comes out of arithmetic is left open. */
#ifndef SPI_MODEL_LANES_SCALAR_H
#define SPI_MODEL_LANES_SCALAR_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#define SPI_LANES_NAME "scalar"

typedef struct spi_lanes {
    float at[4];
} spi_lanes;

/* One lane of a variable or a field, to read or to write. */
#define SPI_LANE(lanes, index) ((lanes).at[index])

/* What a comparison gives: the lanes in which it holds. */
typedef struct spi_mask {
    uint32_t bits;
} spi_mask;

/* Four doubles. */
typedef struct spi_wide_lanes {
    double at[4];
} spi_wide_lanes;

static inline spi_lanes spi_lanes_of(float x, float y, float z, float w) {
    return (spi_lanes){{x, y, z, w}};
}

static inline spi_lanes spi_splat(float x) {
    return (spi_lanes){{x, x, x, x}};
}

static inline spi_lanes spi_add(spi_lanes a, spi_lanes b) {
    for (int i = 0; i < 4; i++) {
        a.at[i] += b.at[i];
    }
    return a;
}

static inline spi_lanes spi_sub(spi_lanes a, spi_lanes b) {
    for (int i = 0; i < 4; i++) {
        a.at[i] -= b.at[i];
    }
    return a;
}

static inline spi_lanes spi_mul(spi_lanes a, spi_lanes b) {
    for (int i = 0; i < 4; i++) {
        a.at[i] *= b.at[i];
    }
    return a;
}

static inline spi_lanes spi_div(spi_lanes a, spi_lanes b) {
    for (int i = 0; i < 4; i++) {
        a.at[i] /= b.at[i];
    }
    return a;
}

static inline spi_lanes spi_neg(spi_lanes v) {
    for (int i = 0; i < 4; i++) {
        v.at[i] = -v.at[i];
    }
    return v;
}

static inline spi_lanes spi_lanes_abs(spi_lanes v) {
    for (int i = 0; i < 4; i++) {
        v.at[i] = fabsf(v.at[i]);
    }
    return v;
}

static inline spi_lanes spi_lanes_sqrt(spi_lanes v) {
    for (int i = 0; i < 4; i++) {
        v.at[i] = sqrtf(v.at[i]);
    }
    return v;
}

/* These two give `b` if either is NaN, and of two zeros. */
static inline spi_lanes spi_lanes_min(spi_lanes a, spi_lanes b) {
    for (int i = 0; i < 4; i++) {
        a.at[i] = a.at[i] < b.at[i] ? a.at[i] : b.at[i];
    }
    return a;
}

static inline spi_lanes spi_lanes_max(spi_lanes a, spi_lanes b) {
    for (int i = 0; i < 4; i++) {
        a.at[i] = a.at[i] > b.at[i] ? a.at[i] : b.at[i];
    }
    return a;
}

/* From the lowest four bits. */
static inline spi_mask spi_mask_of(uint32_t bits) {
    return (spi_mask){bits & 15};
}

/* The other way: bit i is set if the mask holds in lane i. */
static inline uint32_t spi_mask_bits(spi_mask mask) {
    return mask.bits;
}

/* No comparison holds for NaN. */
static inline spi_mask spi_less(spi_lanes a, spi_lanes b) {
    spi_mask mask = {0};
    for (int i = 0; i < 4; i++) {
        mask.bits |= (uint32_t)(a.at[i] < b.at[i]) << i;
    }
    return mask;
}

static inline spi_mask spi_less_or_equal(spi_lanes a, spi_lanes b) {
    spi_mask mask = {0};
    for (int i = 0; i < 4; i++) {
        mask.bits |= (uint32_t)(a.at[i] <= b.at[i]) << i;
    }
    return mask;
}

static inline spi_mask spi_equal(spi_lanes a, spi_lanes b) {
    spi_mask mask = {0};
    for (int i = 0; i < 4; i++) {
        mask.bits |= (uint32_t)(a.at[i] == b.at[i]) << i;
    }
    return mask;
}

/* For which 0 and -0 differ, and a NaN is itself. */
static inline spi_mask spi_same_bits(spi_lanes a, spi_lanes b) {
    uint32_t of_a[4];
    uint32_t of_b[4];
    memcpy(of_a, &a, sizeof of_a);
    memcpy(of_b, &b, sizeof of_b);
    spi_mask mask = {0};
    for (int i = 0; i < 4; i++) {
        mask.bits |= (uint32_t)(of_a[i] == of_b[i]) << i;
    }
    return mask;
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
    for (int i = 0; i < 4; i++) {
        other.at[i] = mask.bits >> i & 1 ? chosen.at[i] : other.at[i];
    }
    return other;
}

/* `v` where the mask holds, and 0 elsewhere. */
static inline spi_lanes spi_only(spi_mask mask, spi_lanes v) {
    return spi_select(mask, v, spi_splat(0));
}

/* These are named for the order in which they put the lanes. */
static inline spi_lanes spi_yzxw(spi_lanes v) {
    return (spi_lanes){{v.at[1], v.at[2], v.at[0], v.at[3]}};
}

static inline spi_lanes spi_zwxy(spi_lanes v) {
    return (spi_lanes){{v.at[2], v.at[3], v.at[0], v.at[1]}};
}

static inline spi_lanes spi_yxwz(spi_lanes v) {
    return (spi_lanes){{v.at[1], v.at[0], v.at[3], v.at[2]}};
}

/* Lane i of each of the four becomes `out[i]`. */
static inline void spi_lanes_transpose(spi_lanes a, spi_lanes b, spi_lanes c, spi_lanes d,
                                       spi_lanes out[4]) {
    for (int i = 0; i < 4; i++) {
        out[i] = spi_lanes_of(a.at[i], b.at[i], c.at[i], d.at[i]);
    }
}

static inline spi_wide_lanes spi_wide_of(double x, double y, double z, double w) {
    return (spi_wide_lanes){{x, y, z, w}};
}

static inline spi_wide_lanes spi_widen(spi_lanes v) {
    return (spi_wide_lanes){{v.at[0], v.at[1], v.at[2], v.at[3]}};
}

/* To the nearest floats, which may be infinite. */
static inline spi_lanes spi_wide_round(spi_wide_lanes v) {
    return (spi_lanes){{(float)v.at[0], (float)v.at[1], (float)v.at[2], (float)v.at[3]}};
}

static inline spi_wide_lanes spi_wide_add(spi_wide_lanes a, spi_wide_lanes b) {
    for (int i = 0; i < 4; i++) {
        a.at[i] += b.at[i];
    }
    return a;
}

static inline spi_wide_lanes spi_wide_sub(spi_wide_lanes a, spi_wide_lanes b) {
    for (int i = 0; i < 4; i++) {
        a.at[i] -= b.at[i];
    }
    return a;
}

static inline spi_wide_lanes spi_wide_mul(spi_wide_lanes a, spi_wide_lanes b) {
    for (int i = 0; i < 4; i++) {
        a.at[i] *= b.at[i];
    }
    return a;
}

static inline spi_wide_lanes spi_wide_div(spi_wide_lanes a, spi_wide_lanes b) {
    for (int i = 0; i < 4; i++) {
        a.at[i] /= b.at[i];
    }
    return a;
}

static inline spi_wide_lanes spi_wide_select(spi_mask mask, spi_wide_lanes chosen,
                                             spi_wide_lanes other) {
    for (int i = 0; i < 4; i++) {
        other.at[i] = mask.bits >> i & 1 ? chosen.at[i] : other.at[i];
    }
    return other;
}

#endif
