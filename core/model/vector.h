/* One vector or rotation in space, in the lanes of one register. cglm has the like, but its SIMD
 * code rounds differently on x86-64 and on Arm. */
#ifndef SPI_MODEL_VECTOR_H
#define SPI_MODEL_VECTOR_H

#include <float.h>

#include "core/model/lanes.h"
#include "core/model/number.h"

/* x, y and z. The last lane is spare. */
typedef spi_lanes spi_vec;

/* A quaternion of unit length: x, y, z and w. */
typedef spi_lanes spi_quat;

/* A vector along the ground. */
typedef struct spi_flat {
    float x;
    float y;
} spi_flat;

static inline spi_flat spi_flat_over(spi_flat v, float divisor) {
    return (spi_flat){v.x / divisor, v.y / divisor};
}

static inline spi_vec spi_xyz(float x, float y, float z) {
    return spi_lanes_of(x, y, z, 0);
}

/* 0, 1 or 2 for x, y or z. */
static inline spi_vec spi_unit_vec(int axis) {
    static const float axes[][SPI_LANES] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    return spi_lanes_load(axes[axis]);
}

/* The last lane. */
static inline float spi_w(spi_lanes v) {
    return SPI_LANE(v, 3);
}

static inline spi_lanes spi_with_w(spi_lanes v, float w) {
    SPI_LANE(v, 3) = w;
    return v;
}

/* A step of a running mean. */
static inline spi_flat spi_flat_approach(spi_flat from, spi_flat to, float share) {
    spi_lanes mean = spi_flush(spi_mix(spi_xyz(from.x, from.y, 0), spi_xyz(to.x, to.y, 0), share));
    return (spi_flat){SPI_LANE(mean, 0), SPI_LANE(mean, 1)};
}

static inline float spi_flat_dot(spi_flat a, spi_flat b) {
    return a.x * b.x + a.y * b.y;
}

static inline float spi_flat_length(spi_flat v) {
    return sqrtf(spi_flat_dot(v, v));
}

static inline spi_vec spi_vec_of(const spi_loose_float *xyz) {
    return spi_xyz(xyz[0], xyz[1], xyz[2]);
}

/* The nearest finite floats to x, y and z over `divisor`. */
static inline spi_vec spi_vec_narrow(double x, double y, double z, double divisor) {
    spi_vec v = spi_wide_round(spi_wide_div(spi_wide_of(x, y, z, 0), spi_wide_splat(divisor)));
    return spi_lanes_clamp(v, spi_splat(-FLT_MAX), spi_splat(FLT_MAX));
}

static inline spi_vec spi_vec_in(const spi_lanes3 *vectors, uint32_t lane) {
    return spi_xyz(SPI_LANE(vectors->x, lane), SPI_LANE(vectors->y, lane),
                   SPI_LANE(vectors->z, lane));
}

static inline void spi_vec_put(spi_lanes3 *vectors, uint32_t lane, spi_vec v) {
    SPI_LANE(vectors->x, lane) = SPI_LANE(v, 0);
    SPI_LANE(vectors->y, lane) = SPI_LANE(v, 1);
    SPI_LANE(vectors->z, lane) = SPI_LANE(v, 2);
}

static inline spi_lanes3 spi_vec_in_all_lanes(spi_vec v) {
    return (spi_lanes3){spi_splat(SPI_LANE(v, 0)), spi_splat(SPI_LANE(v, 1)),
                        spi_splat(SPI_LANE(v, 2))};
}

static inline float spi_dot(spi_vec a, spi_vec b) {
    spi_vec products = spi_mul(a, b);
    return SPI_LANE(products, 0) + SPI_LANE(products, 1) + SPI_LANE(products, 2);
}

static inline float spi_length(spi_vec v) {
    return sqrtf(spi_dot(v, v));
}

static inline float spi_distance(spi_vec a, spi_vec b) {
    return spi_length(spi_sub(a, b));
}

/* One that has no length stays so. */
static inline spi_vec spi_normalize(spi_vec v) {
    float length = spi_length(v);
    return length > 0 ? spi_scale(v, 1 / length) : spi_zero();
}

static inline spi_vec spi_no_longer_than(spi_vec v, float most) {
    float length2 = spi_dot(v, v);
    return length2 > most * most ? spi_scale(v, most / sqrtf(length2)) : v;
}

static inline spi_vec spi_cross(spi_vec a, spi_vec b) {
    return spi_yzxw(spi_sub(spi_mul(a, spi_yzxw(b)), spi_mul(spi_yzxw(a), b)));
}

/* Normalizes a quaternion. One that has no usable length stands for no rotation. */
static inline spi_quat spi_quat_of(double x, double y, double z, double w) {
    double length = sqrt(x * x + y * y + z * z + w * w);
    if (!isnormal(length)) {
        return spi_lanes_of(0, 0, 0, 1);
    }
    return spi_wide_round(spi_wide_mul(spi_wide_of(x, y, z, w), spi_wide_splat(1 / length)));
}

static inline spi_quat spi_quat_inverse(spi_quat q) {
    return spi_mul(q, spi_lanes_of(1, 1, 1, -1));
}

/* `b`, and then `a`. */
static inline spi_quat spi_quat_multiply(spi_quat a, spi_quat b) {
    spi_quat product = spi_add_scaled(spi_add_scaled(spi_cross(a, b), a, spi_w(b)), b, spi_w(a));
    return spi_with_w(product, spi_w(a) * spi_w(b) - spi_dot(a, b));
}

static inline spi_vec spi_rotate(spi_quat q, spi_vec v) {
    spi_vec twice = spi_scale(spi_cross(q, v), 2);
    return spi_add(v, spi_add_scaled(spi_cross(q, twice), twice, spi_w(q)));
}

#endif
