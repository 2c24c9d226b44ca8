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

/* A step of a running mean. */
static inline spi_flat spi_flat_approach(spi_flat from, spi_flat to, float share) {
    spi_lanes start = {from.x, from.y};
    spi_lanes mean = SPI_FLUSH(start + ((spi_lanes){to.x, to.y} - start) * share);
    return (spi_flat){mean[0], mean[1]};
}

static inline float spi_flat_dot(spi_flat a, spi_flat b) {
    return a.x * b.x + a.y * b.y;
}

static inline float spi_flat_length(spi_flat v) {
    return sqrtf(spi_flat_dot(v, v));
}

static inline spi_vec spi_vec_of(const spi_loose_float *xyz) {
    return (spi_vec){xyz[0], xyz[1], xyz[2]};
}

/* The nearest finite floats to x, y and z over `divisor`. */
static inline spi_vec spi_vec_narrow(double x, double y, double z, double divisor) {
    spi_vec v = __builtin_convertvector((spi_wide_lanes){x, y, z} / divisor, spi_lanes);
    return spi_lanes_min(spi_lanes_max(v, spi_lanes_of(-FLT_MAX)), spi_lanes_of(FLT_MAX));
}

static inline spi_vec spi_vec_in(const spi_lanes3 *vectors, uint32_t lane) {
    return (spi_vec){vectors->x[lane], vectors->y[lane], vectors->z[lane]};
}

static inline void spi_vec_put(spi_lanes3 *vectors, uint32_t lane, spi_vec v) {
    vectors->x[lane] = v[0];
    vectors->y[lane] = v[1];
    vectors->z[lane] = v[2];
}

static inline spi_lanes3 spi_vec_in_all_lanes(spi_vec v) {
    return (spi_lanes3){spi_lanes_of(v[0]), spi_lanes_of(v[1]), spi_lanes_of(v[2])};
}

static inline float spi_dot(spi_vec a, spi_vec b) {
    spi_vec products = a * b;
    return products[0] + products[1] + products[2];
}

static inline float spi_length(spi_vec v) {
    return sqrtf(spi_dot(v, v));
}

/* One that has no length stays so. */
static inline spi_vec spi_normalize(spi_vec v) {
    float length = spi_length(v);
    return length > 0 ? v * (1 / length) : (spi_vec){0};
}

static inline spi_vec spi_no_longer_than(spi_vec v, float most) {
    float length2 = spi_dot(v, v);
    return length2 > most * most ? v * (most / sqrtf(length2)) : v;
}

static inline spi_vec spi_yzx(spi_vec v) {
    return (spi_vec)SPI_SHUFFLE((spi_mask)v, (spi_mask)v, 1, 2, 0, 3);
}

static inline spi_vec spi_cross(spi_vec a, spi_vec b) {
    return spi_yzx(a * spi_yzx(b) - spi_yzx(a) * b);
}

/* Normalizes a quaternion. One that has no usable length stands for no rotation. */
static inline spi_quat spi_quat_of(double x, double y, double z, double w) {
    double length = sqrt(x * x + y * y + z * z + w * w);
    if (!isnormal(length)) {
        return (spi_quat){0, 0, 0, 1};
    }
    return __builtin_convertvector((spi_wide_lanes){x, y, z, w} * (1 / length), spi_lanes);
}

static inline spi_quat spi_quat_inverse(spi_quat q) {
    return q * (spi_lanes){1, 1, 1, -1};
}

/* `b`, and then `a`. */
static inline spi_quat spi_quat_multiply(spi_quat a, spi_quat b) {
    spi_quat product = spi_cross(a, b) + a * b[3] + b * a[3];
    product[3] = a[3] * b[3] - spi_dot(a, b);
    return product;
}

static inline spi_vec spi_rotate(spi_quat q, spi_vec v) {
    spi_vec twice = 2 * spi_cross(q, v);
    return v + (twice * q[3] + spi_cross(q, twice));
}

#endif
