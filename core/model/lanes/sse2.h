/* Lanes on x86-64, all of which has SSE2. scalar.h says what each operation means. */
#ifndef SPI_MODEL_LANES_SSE2_H
#define SPI_MODEL_LANES_SSE2_H

#include <emmintrin.h>
#include <stdint.h>

#define SPI_LANES_NAME "SSE2"

#ifdef __GNUC__
typedef __v4sf spi_lanes; /* __m128 may alias anything, so each store of one would cost loads */
#define SPI_LANE(lanes, index) ((lanes)[index])
#else
typedef __m128 spi_lanes;
#define SPI_LANE(lanes, index) (((float *)&(lanes))[index])
#endif

typedef __m128i spi_mask;

typedef struct spi_wide_lanes {
    __m128d low;
    __m128d high;
} spi_wide_lanes;

static inline spi_lanes spi_lanes_of(float x, float y, float z, float w) {
    return _mm_setr_ps(x, y, z, w);
}

static inline spi_lanes spi_splat(float x) {
    return _mm_set1_ps(x);
}

static inline spi_lanes spi_add(spi_lanes a, spi_lanes b) {
    return _mm_add_ps(a, b);
}

static inline spi_lanes spi_sub(spi_lanes a, spi_lanes b) {
    return _mm_sub_ps(a, b);
}

static inline spi_lanes spi_mul(spi_lanes a, spi_lanes b) {
    return _mm_mul_ps(a, b);
}

static inline spi_lanes spi_div(spi_lanes a, spi_lanes b) {
    return _mm_div_ps(a, b);
}

static inline spi_lanes spi_neg(spi_lanes v) {
    return _mm_castsi128_ps(_mm_xor_si128(_mm_castps_si128(v), _mm_set1_epi32(INT32_MIN)));
}

static inline spi_lanes spi_lanes_abs(spi_lanes v) {
    return _mm_castsi128_ps(_mm_and_si128(_mm_castps_si128(v), _mm_set1_epi32(INT32_MAX)));
}

static inline spi_lanes spi_lanes_sqrt(spi_lanes v) {
    return _mm_sqrt_ps(v);
}

static inline spi_lanes spi_lanes_min(spi_lanes a, spi_lanes b) {
    return _mm_min_ps(a, b);
}

static inline spi_lanes spi_lanes_max(spi_lanes a, spi_lanes b) {
    return _mm_max_ps(a, b);
}

static inline spi_mask spi_mask_of(uint32_t bits) {
    __m128i each = _mm_setr_epi32(1, 2, 4, 8);
    return _mm_cmpeq_epi32(_mm_and_si128(each, _mm_set1_epi32((int)bits)), each);
}

static inline uint32_t spi_mask_bits(spi_mask mask) {
    return (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(mask));
}

static inline spi_mask spi_less(spi_lanes a, spi_lanes b) {
    return _mm_castps_si128(_mm_cmplt_ps(a, b));
}

static inline spi_mask spi_less_or_equal(spi_lanes a, spi_lanes b) {
    return _mm_castps_si128(_mm_cmple_ps(a, b));
}

static inline spi_mask spi_equal(spi_lanes a, spi_lanes b) {
    return _mm_castps_si128(_mm_cmpeq_ps(a, b));
}

static inline spi_mask spi_same_bits(spi_lanes a, spi_lanes b) {
    return _mm_cmpeq_epi32(_mm_castps_si128(a), _mm_castps_si128(b));
}

static inline spi_mask spi_and(spi_mask a, spi_mask b) {
    return _mm_and_si128(a, b);
}

static inline spi_mask spi_or(spi_mask a, spi_mask b) {
    return _mm_or_si128(a, b);
}

static inline spi_mask spi_xor(spi_mask a, spi_mask b) {
    return _mm_xor_si128(a, b);
}

static inline spi_lanes spi_select(spi_mask mask, spi_lanes chosen, spi_lanes other) {
#ifdef __GNUC__
    /* Put so, it becomes one blend in a function's copy for AVX2. */
    __v4si holds = (__v4si)mask < 0;
    return (spi_lanes)((holds & (__v4si)chosen) | (~holds & (__v4si)other));
#else
    __m128 holds = _mm_castsi128_ps(mask);
    return _mm_or_ps(_mm_and_ps(holds, chosen), _mm_andnot_ps(holds, other));
#endif
}

static inline spi_lanes spi_only(spi_mask mask, spi_lanes v) {
    return _mm_castsi128_ps(_mm_and_si128(mask, _mm_castps_si128(v)));
}

static inline spi_lanes spi_yzxw(spi_lanes v) {
    return _mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(v), _MM_SHUFFLE(3, 0, 2, 1)));
}

static inline spi_lanes spi_zwxy(spi_lanes v) {
    return _mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(v), _MM_SHUFFLE(1, 0, 3, 2)));
}

static inline spi_lanes spi_yxwz(spi_lanes v) {
    return _mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(v), _MM_SHUFFLE(2, 3, 0, 1)));
}

static inline void spi_lanes_transpose(spi_lanes a, spi_lanes b, spi_lanes c, spi_lanes d,
                                       spi_lanes out[4]) {
    spi_lanes ab_low = _mm_unpacklo_ps(a, b);
    spi_lanes ab_high = _mm_unpackhi_ps(a, b);
    spi_lanes cd_low = _mm_unpacklo_ps(c, d);
    spi_lanes cd_high = _mm_unpackhi_ps(c, d);
    out[0] = _mm_movelh_ps(ab_low, cd_low);
    out[1] = _mm_movehl_ps(cd_low, ab_low);
    out[2] = _mm_movelh_ps(ab_high, cd_high);
    out[3] = _mm_movehl_ps(cd_high, ab_high);
}

static inline spi_wide_lanes spi_wide_of(double x, double y, double z, double w) {
    return (spi_wide_lanes){_mm_setr_pd(x, y), _mm_setr_pd(z, w)};
}

static inline spi_wide_lanes spi_widen(spi_lanes v) {
    return (spi_wide_lanes){_mm_cvtps_pd(v), _mm_cvtps_pd(_mm_movehl_ps(v, v))};
}

static inline spi_lanes spi_wide_round(spi_wide_lanes v) {
    return _mm_movelh_ps(_mm_cvtpd_ps(v.low), _mm_cvtpd_ps(v.high));
}

static inline spi_wide_lanes spi_wide_add(spi_wide_lanes a, spi_wide_lanes b) {
    return (spi_wide_lanes){_mm_add_pd(a.low, b.low), _mm_add_pd(a.high, b.high)};
}

static inline spi_wide_lanes spi_wide_sub(spi_wide_lanes a, spi_wide_lanes b) {
    return (spi_wide_lanes){_mm_sub_pd(a.low, b.low), _mm_sub_pd(a.high, b.high)};
}

static inline spi_wide_lanes spi_wide_mul(spi_wide_lanes a, spi_wide_lanes b) {
    return (spi_wide_lanes){_mm_mul_pd(a.low, b.low), _mm_mul_pd(a.high, b.high)};
}

static inline spi_wide_lanes spi_wide_div(spi_wide_lanes a, spi_wide_lanes b) {
    return (spi_wide_lanes){_mm_div_pd(a.low, b.low), _mm_div_pd(a.high, b.high)};
}

static inline __m128d spi_sse2_select_pair(spi_mask mask, __m128d chosen, __m128d other) {
    return _mm_castps_pd(spi_select(mask, _mm_castpd_ps(chosen), _mm_castpd_ps(other)));
}

static inline spi_wide_lanes spi_wide_select(spi_mask mask, spi_wide_lanes chosen,
                                             spi_wide_lanes other) {
    return (spi_wide_lanes){
        spi_sse2_select_pair(_mm_unpacklo_epi32(mask, mask), chosen.low, other.low),
        spi_sse2_select_pair(_mm_unpackhi_epi32(mask, mask), chosen.high, other.high)};
}

#endif
