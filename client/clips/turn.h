/* A rotation in double precision, in which both readers build up their nodes' placements. */
#ifndef SPI_CLIPS_TURN_H
#define SPI_CLIPS_TURN_H

/* A quaternion of unit length. */
typedef struct spi_turn {
    double v[3];
    double w;
} spi_turn;

static inline spi_turn spi_turn_load(const double *xyzw) {
    return (spi_turn){{xyzw[0], xyzw[1], xyzw[2]}, xyzw[3]};
}

static inline void spi_turn_store(spi_turn turn, double *xyzw) {
    for (int i = 0; i < 3; i++) {
        xyzw[i] = turn.v[i];
    }
    xyzw[3] = turn.w;
}

/* `inner` and then `outer`. */
static inline spi_turn spi_turn_compose(spi_turn outer, spi_turn inner) {
    spi_turn both = {.w = outer.w * inner.w};
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        both.v[i] = outer.w * inner.v[i] + inner.w * outer.v[i] + outer.v[j] * inner.v[k] -
                    outer.v[k] * inner.v[j];
        both.w -= outer.v[i] * inner.v[i];
    }
    return both;
}

/* Where x, y and z go. */
static inline void spi_turn_axes(spi_turn turn, double axes[3][3]) {
    const double *v = turn.v;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        axes[i][i] = 1 - 2 * (v[j] * v[j] + v[k] * v[k]);
        axes[i][j] = 2 * (v[i] * v[j] + turn.w * v[k]);
        axes[i][k] = 2 * (v[i] * v[k] - turn.w * v[j]);
    }
}

#endif
