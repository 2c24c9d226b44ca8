/* Lanes on 64-bit Arm, all of which has NEON. scalar.h says what each operation means. */
#ifndef SPI_MODEL_LANES_NEON_H
#define SPI_MODEL_LANES_NEON_H

#include <arm_neon.h>
#include <stdint.h>

#define SPI_LANES_NAME "NEON"

typedef float32x4_t spi_lanes;
typedef uint32x4_t spi_mask;

#ifdef __GNUC__
#define SPI_LANE(lanes, index) ((lanes)[index])
#else
#define SPI_LANE(lanes, index) (((float *)&(lanes))[index])
#endif

typedef struct spi_wide_lanes {
    float64x2_t low;
    float64x2_t high;
} spi_wide_lanes;

static inline spi_lanes spi_lanes_of(float x, float y, float z, float w) {
    const float lanes[] = {x, y, z, w};
    return vld1q_f32(lanes);
}

static inline spi_lanes spi_splat(float x) {
    return vdupq_n_f32(x);
}

static inline spi_lanes spi_add(spi_lanes a, spi_lanes b) {
    return vaddq_f32(a, b);
}

static inline spi_lanes spi_sub(spi_lanes a, spi_lanes b) {
    return vsubq_f32(a, b);
}

static inline spi_lanes spi_mul(spi_lanes a, spi_lanes b) {
    return vmulq_f32(a, b);
}

static inline spi_lanes spi_div(spi_lanes a, spi_lanes b) {
    return vdivq_f32(a, b);
}

static inline spi_lanes spi_neg(spi_lanes v) {
    return vnegq_f32(v);
}

static inline spi_lanes spi_lanes_abs(spi_lanes v) {
    return vabsq_f32(v);
}

static inline spi_lanes spi_lanes_sqrt(spi_lanes v) {
    return vsqrtq_f32(v);
}

/* Arm's own minimum and maximum treat NaN and -0 otherwise. */
static inline spi_lanes spi_lanes_min(spi_lanes a, spi_lanes b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

static inline spi_lanes spi_lanes_max(spi_lanes a, spi_lanes b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

static inline spi_mask spi_neon_lane_bits(void) {
    static const uint32_t each[] = {1, 2, 4, 8};
    return vld1q_u32(each);
}

static inline spi_mask spi_mask_of(uint32_t bits) {
    return vtstq_u32(vdupq_n_u32(bits), spi_neon_lane_bits());
}

static inline uint32_t spi_mask_bits(spi_mask mask) {
    return vaddvq_u32(vandq_u32(mask, spi_neon_lane_bits()));
}

static inline spi_mask spi_less(spi_lanes a, spi_lanes b) {
    return vcltq_f32(a, b);
}

static inline spi_mask spi_less_or_equal(spi_lanes a, spi_lanes b) {
    return vcleq_f32(a, b);
}

static inline spi_mask spi_equal(spi_lanes a, spi_lanes b) {
    return vceqq_f32(a, b);
}

static inline spi_mask spi_same_bits(spi_lanes a, spi_lanes b) {
    return vceqq_u32(vreinterpretq_u32_f32(a), vreinterpretq_u32_f32(b));
}

static inline spi_mask spi_and(spi_mask a, spi_mask b) {
    return vandq_u32(a, b);
}

static inline spi_mask spi_or(spi_mask a, spi_mask b) {
    return vorrq_u32(a, b);
}

static inline spi_mask spi_xor(spi_mask a, spi_mask b) {
    return veorq_u32(a, b);
}

static inline spi_lanes spi_select(spi_mask mask, spi_lanes chosen, spi_lanes other) {
    return vbslq_f32(mask, chosen, other);
}

static inline spi_lanes spi_only(spi_mask mask, spi_lanes v) {
    return vreinterpretq_f32_u32(vandq_u32(mask, vreinterpretq_u32_f32(v)));
}

static inline spi_lanes spi_yzxw(spi_lanes v) {
    spi_lanes yzwx = vextq_f32(v, v, 1);
    return vcombine_f32(vget_low_f32(yzwx), vrev64_f32(vget_high_f32(yzwx)));
}

static inline spi_lanes spi_zwxy(spi_lanes v) {
    return vextq_f32(v, v, 2);
}

static inline spi_lanes spi_yxwz(spi_lanes v) {
    return vrev64q_f32(v);
}

static inline void spi_lanes_transpose(spi_lanes a, spi_lanes b, spi_lanes c, spi_lanes d,
                                       spi_lanes out[4]) {
    spi_lanes ac_low = vzip1q_f32(a, c);
    spi_lanes ac_high = vzip2q_f32(a, c);
    spi_lanes bd_low = vzip1q_f32(b, d);
    spi_lanes bd_high = vzip2q_f32(b, d);
    out[0] = vzip1q_f32(ac_low, bd_low);
    out[1] = vzip2q_f32(ac_low, bd_low);
    out[2] = vzip1q_f32(ac_high, bd_high);
    out[3] = vzip2q_f32(ac_high, bd_high);
}

static inline spi_wide_lanes spi_wide_of(double x, double y, double z, double w) {
    const double lanes[] = {x, y, z, w};
    return (spi_wide_lanes){vld1q_f64(lanes), vld1q_f64(lanes + 2)};
}

static inline spi_wide_lanes spi_widen(spi_lanes v) {
    return (spi_wide_lanes){vcvt_f64_f32(vget_low_f32(v)), vcvt_high_f64_f32(v)};
}

static inline spi_lanes spi_wide_round(spi_wide_lanes v) {
    return vcvt_high_f32_f64(vcvt_f32_f64(v.low), v.high);
}

static inline spi_wide_lanes spi_wide_add(spi_wide_lanes a, spi_wide_lanes b) {
    return (spi_wide_lanes){vaddq_f64(a.low, b.low), vaddq_f64(a.high, b.high)};
}

static inline spi_wide_lanes spi_wide_sub(spi_wide_lanes a, spi_wide_lanes b) {
    return (spi_wide_lanes){vsubq_f64(a.low, b.low), vsubq_f64(a.high, b.high)};
}

static inline spi_wide_lanes spi_wide_mul(spi_wide_lanes a, spi_wide_lanes b) {
    return (spi_wide_lanes){vmulq_f64(a.low, b.low), vmulq_f64(a.high, b.high)};
}

static inline spi_wide_lanes spi_wide_div(spi_wide_lanes a, spi_wide_lanes b) {
    return (spi_wide_lanes){vdivq_f64(a.low, b.low), vdivq_f64(a.high, b.high)};
}

static inline spi_wide_lanes spi_wide_select(spi_mask mask, spi_wide_lanes chosen,
                                             spi_wide_lanes other) {
    uint64x2_t low = vreinterpretq_u64_u32(vzip1q_u32(mask, mask));
    uint64x2_t high = vreinterpretq_u64_u32(vzip2q_u32(mask, mask));
    return (spi_wide_lanes){vbslq_f64(low, chosen.low, other.low),
                            vbslq_f64(high, chosen.high, other.high)};
}

#endif
