/* A clip's steady strides as a loop in place, which is how a game has its walks and runs.
 *
 * It tells the planted feet by itself, from the whole loop at once, and so can check a server. */
#ifndef SPI_CLI_GAIT_H
#define SPI_CLI_GAIT_H

#include "client/cli/slide/best_loop.h"

enum {
    SPI_GAIT_SAMPLES = 256
};

/* One point of a leg through the loop, in component space. */
typedef struct spi_gait_point {
    vec3s places[SPI_GAIT_SAMPLES];
    bool planted[SPI_GAIT_SAMPLES]; /* from each place to the next */
    vec3s centre;
} spi_gait_point;

typedef struct spi_gait {
    const spi_legs *legs;       /* borrowed */
    const spi_profile *profile; /* theirs */
    spi_best_loop loop;
    float speed;   /* over the ground at rate 1, in units a second; 0 if there is no gait */
    vec3s forward; /* of unit length */
    int steps;     /* of all feet, in one loop */
    spi_gait_point *points; /* of the legs; only the feet's are ever planted */
} spi_gait;

/* Fails only when memory runs out. Free the gait either way. */
bool spi_gait_find(spi_gait *gait, const spi_legs *legs, const spi_performance *performance,
                   spi_error *error);
void spi_gait_free(spi_gait *gait);

/* From one sample to the next, at rate 1. */
vec3s spi_gait_velocity(const spi_gait *gait, size_t point, int sample);

/* `phase` counts loops from 0. */
static inline size_t spi_gait_sample_at(double phase) {
    return (size_t)(phase * SPI_GAIT_SAMPLES) % SPI_GAIT_SAMPLES;
}

/* A `stride` below 1 draws the point toward the middle of its way
 * back and forth, as a blend with a standing pose does. */
vec3s spi_gait_place(const spi_gait *gait, size_t point, double phase, float stride);
bool spi_gait_is_planted(const spi_gait *gait, size_t point, double phase);

#endif
