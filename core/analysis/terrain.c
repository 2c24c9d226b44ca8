#include "core/analysis/terrain.h"

#include "base/hints.h"
#include "core/model/number.h"

/* In metres and seconds: half of the Earth's gravity, the speed that it must have taken before we
 * believe in it, and a fall so fast that it need not get faster. */
#define LEAST_GRAVITY 5.0f
#define LEAST_LOST 0.7f
#define PLUMMET 6.0f

#define GRADE_MEMORY 0.15f
#define LEAST_GRADE 0.06f
#define STEEPEST_GRADE 2.0f
#define AGREEMENT_MEMORY 0.1f

enum {
    LEAST_FALLING = 3 /* steps; a capsule that drops down a kerb takes fewer */
};

static void follow_fall(spi_terrain *terrain, const spi_travel *travel, float height) {
    float climb = travel->rise / travel->seconds;
    float lost = (terrain->climb - climb) * height;
    bool falls = lost > LEAST_GRAVITY * travel->seconds;
    terrain->climb = climb;
    terrain->lost = falls ? terrain->lost + lost : 0;
    terrain->falling = falls ? (uint8_t)(terrain->falling + (terrain->falling < LEAST_FALLING)) : 0;
    terrain->airborne = (terrain->falling == LEAST_FALLING && terrain->lost > LEAST_LOST) ||
                        (terrain->airborne && climb * height < -PLUMMET);
}

SPI_APART void spi_terrain_follow(spi_terrain *terrain, const spi_travel *travel, float height) {
    follow_fall(terrain, travel, height);
    float run = spi_flat_length(travel->flat);
    if (run > SPI_SLOWEST_GAIT * travel->seconds && !terrain->airborne) {
        float steepness = spi_clampf(travel->rise / run, -STEEPEST_GRADE, STEEPEST_GRADE) / run;
        terrain->grade = spi_flat_approach(
            terrain->grade, (spi_flat){travel->flat.x * steepness, travel->flat.y * steepness},
            travel->seconds / (travel->seconds + GRADE_MEMORY));
    }
    if (spi_flat_length(terrain->grade) < LEAST_GRADE) {
        terrain->agreement = 0;
    }
    terrain->uneven = terrain->climb != 0 || terrain->falling > 0 || terrain->agreement > 0;
}

/* A point that goes back about as fast as the body goes on is taken to be on the ground. It votes
 * for the grade if it keeps to that, and against it if it keeps level. */
SPI_APART void spi_terrain_compare(spi_terrain *terrain, const spi_travel *travel,
                                   spi_lanes3 moved) {
    float run2 = spi_flat_dot(travel->flat, travel->flat);
    spi_lanes x_slip = spi_plus(moved.x, travel->flat.x);
    spi_lanes y_slip = spi_plus(moved.y, travel->flat.y);
    spi_mask pushes = spi_below(spi_sum_of_squares(x_slip, y_slip), 0.25f * run2);
    spi_lanes graded = spi_weighted_sum(moved.x, terrain->grade.x, moved.y, terrain->grade.y);
    spi_lanes tolerance = spi_scale(spi_lanes_abs(graded), 0.3f);
    spi_mask on_grade = spi_less(spi_lanes_abs(spi_sub(moved.z, graded)), tolerance);
    spi_mask on_level = spi_less(spi_lanes_abs(moved.z), tolerance);
    int vote = spi_mask_any(spi_and(pushes, on_grade)) - spi_mask_any(spi_and(pushes, on_level));
    if (vote != 0) {
        float share = travel->seconds / (travel->seconds + AGREEMENT_MEMORY);
        terrain->agreement += ((float)vote - terrain->agreement) * share;
    }
}
