/* Godot's Vector3, Quaternion and Transform3D, laid out as in its single-precision builds. */
#ifndef SPI_GODOT_TRANSFORM_H
#define SPI_GODOT_TRANSFORM_H

#include <math.h>
#include <stdbool.h>

typedef struct spi_gd_vector {
    float x, y, z;
} spi_gd_vector;

typedef struct spi_gd_turn {
    float x, y, z, w;
} spi_gd_turn;

typedef struct spi_gd_transform {
    spi_gd_vector rows[3];
    spi_gd_vector origin;
} spi_gd_transform;

static inline spi_gd_vector spi_gd_vector_of(const float xyz[3]) {
    return (spi_gd_vector){xyz[0], xyz[1], xyz[2]};
}

static inline spi_gd_vector spi_gd_add(spi_gd_vector a, spi_gd_vector b) {
    return (spi_gd_vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline spi_gd_vector spi_gd_subtract(spi_gd_vector a, spi_gd_vector b) {
    return (spi_gd_vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline spi_gd_vector spi_gd_times(spi_gd_vector a, float factor) {
    return (spi_gd_vector){a.x * factor, a.y * factor, a.z * factor};
}

static inline float spi_gd_dot(spi_gd_vector a, spi_gd_vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline spi_gd_vector spi_gd_cross(spi_gd_vector a, spi_gd_vector b) {
    return (spi_gd_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float spi_gd_length(spi_gd_vector a) {
    return sqrtf(spi_gd_dot(a, a));
}

static inline spi_gd_turn spi_gd_turn_of(const float xyzw[4]) {
    return (spi_gd_turn){xyzw[0], xyzw[1], xyzw[2], xyzw[3]};
}

static inline spi_gd_turn spi_gd_undo(spi_gd_turn turn) {
    return (spi_gd_turn){-turn.x, -turn.y, -turn.z, turn.w};
}

/* `b` and then `a`. */
static inline spi_gd_turn spi_gd_chain(spi_gd_turn a, spi_gd_turn b) {
    return (spi_gd_turn){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                         a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                         a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
                         a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline spi_gd_vector spi_gd_rotate(spi_gd_turn turn, spi_gd_vector a) {
    spi_gd_vector axis = {turn.x, turn.y, turn.z};
    spi_gd_vector twice = spi_gd_times(spi_gd_cross(axis, a), 2);
    return spi_gd_add(spi_gd_add(a, spi_gd_times(twice, turn.w)), spi_gd_cross(axis, twice));
}

/* Turns and scales, but does not move. */
static inline spi_gd_vector spi_gd_direct(const spi_gd_transform *by, spi_gd_vector a) {
    return (spi_gd_vector){spi_gd_dot(by->rows[0], a), spi_gd_dot(by->rows[1], a),
                           spi_gd_dot(by->rows[2], a)};
}

static inline spi_gd_vector spi_gd_place(const spi_gd_transform *by, spi_gd_vector a) {
    return spi_gd_add(spi_gd_direct(by, a), by->origin);
}

/* `b` and then `a`. */
spi_gd_transform spi_gd_compose(const spi_gd_transform *a, const spi_gd_transform *b);

/* Not finite if a scale is 0. */
spi_gd_transform spi_gd_invert(const spi_gd_transform *transform);

spi_gd_transform spi_gd_transform_of(spi_gd_turn turn, spi_gd_vector origin);

/* As in Godot, all three are negative for a mirror image. */
spi_gd_vector spi_gd_scale_of(const spi_gd_transform *transform);

/* No turn if a scale is 0, as for a bone that a clip hides. */
spi_gd_turn spi_gd_rotation_of(const spi_gd_transform *transform);

#endif
