#include "client/clips/gltf/transform.h"

#include <math.h>

enum {
    X,
    Y,
    Z,
    W
};

/* Some exporters write a rotation of zeros for none. */
static void normalize(double *turn) {
    double length =
        sqrt(turn[X] * turn[X] + turn[Y] * turn[Y] + turn[Z] * turn[Z] + turn[W] * turn[W]);
    for (int i = X; i <= W; i++) {
        turn[i] = length == 0 ? i == W : turn[i] / length;
    }
}

void spi_gltf_transform_settle(spi_gltf_transform *transform) {
    spi_placement *placement = &transform->placement;
    normalize(placement->turn);
    spi_turn_axes(spi_turn_load(placement->turn), placement->axes);
    for (int i = X; i <= Z; i++) {
        for (int j = X; j <= Z; j++) {
            placement->axes[i][j] *= transform->scale[i];
        }
    }
}

/* Row i of `products` is the turn times 4 of its own part i. The longest row is the most exact. */
static void turn_of_axes(double axes[3][3], double *turn) {
    double trace = axes[X][X] + axes[Y][Y] + axes[Z][Z];
    double products[4][4] = {[W][W] = 1 + trace};
    int longest = W;
    for (int i = X; i <= Z; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        products[i][i] = 1 + 2 * axes[i][i] - trace;
        products[i][j] = products[j][i] = axes[i][j] + axes[j][i];
        products[i][W] = products[W][i] = axes[j][k] - axes[k][j];
        longest = products[i][i] > products[longest][longest] ? i : longest;
    }
    for (int i = X; i <= W; i++) {
        turn[i] = products[longest][i];
    }
    normalize(turn);
}

spi_gltf_transform spi_gltf_transform_of_matrix(const double *matrix) {
    const double *columns[] = {matrix, matrix + 4, matrix + 8, matrix + 12};
    double volume = 0;
    for (int i = X; i <= Z; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        volume += columns[X][i] * (columns[Y][j] * columns[Z][k] - columns[Y][k] * columns[Z][j]);
    }
    spi_gltf_transform transform;
    double unit_axes[3][3];
    for (int i = X; i <= Z; i++) {
        double length = hypot(hypot(columns[i][X], columns[i][Y]), columns[i][Z]);
        transform.scale[i] = volume < 0 ? -length : length;
        transform.placement.position[i] = columns[W][i];
        for (int j = X; j <= Z; j++) {
            transform.placement.axes[i][j] = columns[i][j];
            unit_axes[i][j] = length > 0 ? columns[i][j] / transform.scale[i] : i == j;
        }
    }
    turn_of_axes(unit_axes, transform.placement.turn);
    return transform;
}

static void carry(const spi_placement *parent, const double *vector, double *carried) {
    for (int i = X; i <= Z; i++) {
        carried[i] = parent->axes[X][i] * vector[X] + parent->axes[Y][i] * vector[Y] +
                     parent->axes[Z][i] * vector[Z];
    }
}

spi_placement spi_gltf_place(const spi_placement *parent, const spi_placement *child) {
    spi_placement world;
    carry(parent, child->position, world.position);
    for (int i = X; i <= Z; i++) {
        carry(parent, child->axes[i], world.axes[i]);
        world.position[i] += parent->position[i];
    }
    spi_turn_store(spi_turn_compose(spi_turn_load(parent->turn), spi_turn_load(child->turn)),
                   world.turn);
    return world;
}
