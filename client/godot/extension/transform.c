#include "client/godot/extension/transform.h"

#define EVEN 1e-4f

static spi_gd_transform transposed(const spi_gd_vector rows[3]) {
    return (spi_gd_transform){{{rows[0].x, rows[1].x, rows[2].x},
                               {rows[0].y, rows[1].y, rows[2].y},
                               {rows[0].z, rows[1].z, rows[2].z}}};
}

static float determinant(const spi_gd_vector *rows) {
    return spi_gd_dot(rows[0], spi_gd_cross(rows[1], rows[2]));
}

spi_gd_transform spi_gd_compose(const spi_gd_transform *a, const spi_gd_transform *b) {
    spi_gd_transform columns = transposed(b->rows);
    return (spi_gd_transform){{spi_gd_direct(&columns, a->rows[0]),
                               spi_gd_direct(&columns, a->rows[1]),
                               spi_gd_direct(&columns, a->rows[2])},
                              spi_gd_place(a, b->origin)};
}

spi_gd_transform spi_gd_invert(const spi_gd_transform *transform) {
    const spi_gd_vector *rows = transform->rows;
    float share = 1 / determinant(rows);
    spi_gd_vector columns[] = {spi_gd_times(spi_gd_cross(rows[1], rows[2]), share),
                               spi_gd_times(spi_gd_cross(rows[2], rows[0]), share),
                               spi_gd_times(spi_gd_cross(rows[0], rows[1]), share)};
    spi_gd_transform inverse = transposed(columns);
    inverse.origin = spi_gd_times(spi_gd_direct(&inverse, transform->origin), -1);
    return inverse;
}

spi_gd_transform spi_gd_transform_of(spi_gd_turn turn, spi_gd_vector origin) {
    spi_gd_vector columns[] = {spi_gd_rotate(turn, (spi_gd_vector){1, 0, 0}),
                               spi_gd_rotate(turn, (spi_gd_vector){0, 1, 0}),
                               spi_gd_rotate(turn, (spi_gd_vector){0, 0, 1})};
    spi_gd_transform transform = transposed(columns);
    transform.origin = origin;
    return transform;
}

spi_gd_vector spi_gd_scale_of(const spi_gd_transform *transform) {
    spi_gd_transform columns = transposed(transform->rows);
    spi_gd_vector lengths = {spi_gd_length(columns.rows[0]), spi_gd_length(columns.rows[1]),
                             spi_gd_length(columns.rows[2])};
    return spi_gd_times(lengths, determinant(transform->rows) < 0 ? -1 : 1);
}

/* From axes of length `one`. Any row of the matrix q·qᵀ is a multiple of q, and that with the
 * largest diagonal is the surest. */
static spi_gd_turn along_turn(spi_gd_vector x, spi_gd_vector y, spi_gd_vector z, float one) {
    if (z.z < 0) {
        return x.x > y.y ? (spi_gd_turn){one + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y}
                         : (spi_gd_turn){x.y + y.x, one - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
    }
    return x.x < -y.y ? (spi_gd_turn){z.x + x.z, y.z + z.y, one - x.x - y.y + z.z, x.y - y.x}
                      : (spi_gd_turn){y.z - z.y, z.x - x.z, x.y - y.x, one + x.x + y.y + z.z};
}

/* Nearly every bone is scaled alike along its axes, which saves two roots and three divisions. */
static bool is_even(const spi_gd_vector axes[3]) {
    float square = spi_gd_dot(axes[0], axes[0]);
    return fabsf(spi_gd_dot(axes[1], axes[1]) - square) < EVEN * square &&
           fabsf(spi_gd_dot(axes[2], axes[2]) - square) < EVEN * square;
}

spi_gd_turn spi_gd_rotation_of(const spi_gd_transform *transform) {
    spi_gd_transform columns = transposed(transform->rows);
    const spi_gd_vector *axes = columns.rows;
    spi_gd_turn q = {.w = 1};
    float volume = determinant(axes);
    if (volume > 0 && is_even(axes)) {
        q = along_turn(axes[0], axes[1], axes[2], spi_gd_length(axes[0]));
    } else if (volume != 0) {
        spi_gd_vector scale = spi_gd_scale_of(transform);
        q = along_turn(spi_gd_times(axes[0], 1 / scale.x), spi_gd_times(axes[1], 1 / scale.y),
                       spi_gd_times(axes[2], 1 / scale.z), 1);
    }
    float share = 1 / sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (spi_gd_turn){q.x * share, q.y * share, q.z * share, q.w * share};
}
