#include "client/clips/fbx/rotation.h"

#include <math.h>

static const double radians_per_degree = M_PI / 180;

static const int axes_in[SPI_FBX_ORDER_COUNT][3] = {
    {0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0},
};

spi_turn spi_fbx_turn_of(const double degrees[3], spi_fbx_order order) {
    spi_turn turn = SPI_FBX_NO_TURN;
    for (int i = 0; i < 3; i++) {
        int axis = axes_in[order][i];
        double half = degrees[axis] * radians_per_degree / 2;
        if (half != 0) {
            spi_turn about_axis = {.w = cos(half)};
            about_axis.v[axis] = sin(half);
            turn = spi_turn_compose(about_axis, turn);
        }
    }
    return turn;
}

void spi_fbx_angles_of(spi_turn turn, spi_fbx_order order, double degrees[3]) {
    int i = axes_in[order][0];
    int j = axes_in[order][1];
    int k = axes_in[order][2];
    double sign = j == (i + 1) % 3 ? 1 : -1;
    double axes[3][3];
    spi_turn_axes(turn, axes);
    double cosine = hypot(axes[i][i], axes[i][j]);
    degrees[j] = atan2(-sign * axes[i][k], cosine) / radians_per_degree;
    if (cosine > 1e-8) {
        degrees[i] = atan2(sign * axes[j][k], axes[k][k]) / radians_per_degree;
        degrees[k] = atan2(sign * axes[i][j], axes[i][i]) / radians_per_degree;
    } else { /* the first and the last axis coincide, so the first does all */
        degrees[i] = atan2(-sign * axes[k][j], axes[j][j]) / radians_per_degree;
        degrees[k] = 0;
    }
}

spi_turn spi_fbx_inverse(spi_turn turn) {
    return (spi_turn){{-turn.v[0], -turn.v[1], -turn.v[2]}, turn.w};
}

spi_turn spi_fbx_slerp(spi_turn from, spi_turn to, double share) {
    spi_turn way = spi_turn_compose(spi_fbx_inverse(from), to);
    double sine = hypot(hypot(way.v[0], way.v[1]), way.v[2]);
    if (sine == 0) {
        return from;
    }
    double half = share * copysign(atan2(sine, fabs(way.w)), way.w);
    double scale = sin(half) / sine;
    spi_turn part = {{way.v[0] * scale, way.v[1] * scale, way.v[2] * scale}, cos(half)};
    return spi_turn_compose(from, part);
}
