#include "core/analysis/soles.h"

#include "core/model/number.h"

/* Shorter steps are smoothed, so that a high tick rate does not magnify noise. */
#define SHORTEST_STEP 0.014f

/* A floor rises by itself while the feet are in use, so that one dip does not stick; and quickly
 * under a point that rides the ground, as in a gait that was keyed higher than the last. */
#define FLOOR_DRIFT 0.003f
#define FLOOR_CATCH_UP 0.08f
/* A point rides the ground if it slips and climbs at less than these shares of its speed. */
#define RIDING_SLIP 0.55f
#define RIDING_SLOPE 0.063f

/* The ground's velocity is a mean over these seconds, of points up to about this high. Once no foot
 * has been down for longer than any stride's flight, their floors are in doubt, and all count. */
#define GROUND_MEMORY 0.12f
#define GROUND_HEIGHT 0.02f
#define LONGEST_FLIGHT 0.45f

/* The pace is a mean over these seconds. In a gait it is at least this fast, and has this share of
 * the velocity. */
#define PACE_MEMORY 0.4f
#define SLOWEST_PACE 0.1f
#define STEADY_SHARE 0.5f
/* For so long after a flight, feet that go no faster than a walk are ending a jump. */
#define LANDING_TIME 0.1f

/* At both ends of a stance a foot is low, but still slips or rolls, and so is slower than the
 * ground. A point's weight falls to a quarter this far above its floor, when its velocity changes
 * by this many times itself a second, or when it rises or sinks at this share of its speed. */
#define WEIGHT_HEIGHT 0.01f
#define WEIGHT_CHANGE 5.0f
#define WEIGHT_SLOPE 0.2f
/* Stances that scatter by more than this were keyed by hand, and have no steady part to look for.
 */
#define UNEVEN_SCATTER 0.2f

void spi_soles_move(spi_soles *soles, uint32_t index, spi_lanes3 moved, spi_lanes height) {
    spi_sole_bank *bank = &soles->banks[index];
    float per_second = 1 / soles->seconds;
    float smoothing = spi_minf(soles->seconds / SHORTEST_STEP, 1);
    spi_lanes x_change =
        spi_scale(spi_sub(spi_scale(moved.x, per_second), bank->x_speed), smoothing);
    spi_lanes y_change =
        spi_scale(spi_sub(spi_scale(moved.y, per_second), bank->y_speed), smoothing);
    bank->x_speed = spi_flush(spi_add(bank->x_speed, x_change));
    bank->y_speed = spi_flush(spi_add(bank->y_speed, y_change));
    bank->climb = spi_flush(spi_mix(bank->climb, spi_scale(moved.z, per_second), smoothing));
    bank->height = height;
    bank->floor = soles->airborne ? bank->floor : spi_lanes_min(bank->floor, height);
    soles->climb.banks[index] = bank->climb;
    soles->rose.banks[index] = moved.z;
    soles->raised.banks[index] = spi_sub(height, bank->floor);

    spi_lanes raised = spi_over(spi_sub(height, bank->floor), WEIGHT_HEIGHT);
    spi_lanes speed2 = spi_sum_of_squares(bank->x_speed, bank->y_speed);
    float uneven = soles->scatter / UNEVEN_SCATTER;
    float per_change = per_second / (WEIGHT_CHANGE * (1 + uneven * uneven));
    spi_lanes unsteady2 =
        spi_scale(spi_sum_of_squares(x_change, y_change), per_change * per_change);
    spi_lanes rolling = spi_over(bank->climb, WEIGHT_SLOPE);
    spi_lanes per_speed2 = spi_reciprocal(spi_plus(speed2, 0.01f));
    spi_lanes doubt = spi_plus(spi_square(raised), 1);
    doubt = spi_mul(doubt, spi_plus(spi_mul(unsteady2, per_speed2), 1));
    doubt = spi_mul(doubt, spi_plus(spi_mul(spi_square(rolling), per_speed2), 1));
    spi_mask moves = spi_at_least(speed2, SPI_SLOWEST_GAIT * SPI_SLOWEST_GAIT);
    spi_lanes weight = spi_only(moves, spi_reciprocal(spi_square(doubt)));
    spi_lanes_transpose(spi_mul(bank->x_speed, weight), spi_mul(bank->y_speed, weight), weight,
                        weight, &soles->weighted[(size_t)SPI_LANES * index]);
}

static uint32_t likeliest_point(const spi_soles *soles) {
    uint32_t point = 0;
    float best_score = INFINITY;
    for (uint32_t i = 0; i < soles->bank_count; i++) {
        /* Floors are not known at first, so plain height has a small say too. */
        spi_lanes scores = spi_add_scaled(soles->raised.banks[i], soles->banks[i].height, 0.25f);
        spi_lanes score = spi_lanes_least(scores);
        if (SPI_LANE(score, 0) < best_score) {
            best_score = SPI_LANE(score, 0);
            point = i * SPI_LANES + spi_lowest_bit(spi_mask_bits(spi_equal(scores, score)));
        }
    }
    return point;
}

static void ride(spi_sole_bank *bank, spi_flat ground, float speed2, float seconds) {
    spi_lanes slip2 =
        spi_sum_of_squares(spi_minus(bank->x_speed, ground.x), spi_minus(bank->y_speed, ground.y));
    spi_mask rides =
        spi_and(spi_below(slip2, RIDING_SLIP * RIDING_SLIP * speed2),
                spi_below(spi_square(bank->climb), RIDING_SLOPE * RIDING_SLOPE * speed2));
    spi_lanes rise =
        spi_scale(spi_sub(bank->height, bank->floor), seconds / (seconds + FLOOR_CATCH_UP));
    bank->floor = spi_add(bank->floor, spi_only(rides, rise));
}

void spi_soles_find_ground(spi_soles *soles, spi_ground *ground, const spi_support *support) {
    float seconds = soles->seconds;
    uint32_t point = likeliest_point(soles);
    bool floors_hold = support->aloft < LONGEST_FLIGHT;
    float raised = floors_hold ? soles->raised.points[point] / GROUND_HEIGHT : 0;
    float doubt = 1 + raised * raised;
    const spi_sole_bank *best = &soles->banks[soles->bank_count > 1 ? point / SPI_LANES : 0];
    spi_flat shown = {SPI_LANE(best->x_speed, point % SPI_LANES),
                      SPI_LANE(best->y_speed, point % SPI_LANES)};
    spi_flat velocity = spi_flat_approach(ground->velocity, shown,
                                          seconds / ((seconds + GROUND_MEMORY) * doubt * doubt));
    spi_flat pace = spi_flat_approach(ground->pace, velocity, seconds / (seconds + PACE_MEMORY));
    ground->velocity = velocity;
    ground->pace = pace;

    float speed2 = spi_flat_dot(velocity, velocity);
    soles->ground_speed = sqrtf(speed2);
    /* It is shorter than 1 while the ground hardly moves. */
    spi_flat way = spi_flat_over(velocity, spi_maxf(soles->ground_speed, SPI_REST_SPEED));
    float kept = spi_flat_dot(pace, way);
    soles->in_gait = !soles->standing &&
                     kept > (support->carried < LANDING_TIME ? SPI_SLOWEST_RUN : SLOWEST_PACE);
    bool steady = soles->in_gait && soles->ground_speed > SPI_REST_SPEED &&
                  kept > STEADY_SHARE * soles->ground_speed;
    for (uint32_t i = 0; i < soles->bank_count; i++) {
        spi_sole_bank *bank = &soles->banks[i];
        soles->was_along.banks[i] = bank->along;
        soles->along.banks[i] = bank->along =
            spi_weighted_sum(bank->x_speed, way.x, bank->y_speed, way.y);
        bank->floor = spi_plus(bank->floor, floors_hold ? FLOOR_DRIFT * seconds : 0);
        if (steady && !soles->airborne) {
            ride(bank, velocity, speed2, seconds);
        }
    }
}

float spi_soles_above(const spi_soles *soles, spi_sole sole, bool of_floors) {
    float own = INFINITY;
    for (uint32_t i = sole.first; i < sole.end; i++) {
        own = spi_minf(own, SPI_SOLE(soles->banks, i, height));
    }
    spi_lanes lowest = soles->banks->height;
    for (uint32_t i = 0; i < soles->bank_count; i++) {
        lowest = spi_lanes_min(lowest, of_floors ? soles->banks[i].floor : soles->banks[i].height);
    }
    lowest = spi_lanes_least(lowest);
    return own - SPI_LANE(lowest, 0);
}

void spi_soles_forget_floor(spi_soles *soles, spi_sole sole) {
    for (uint32_t i = sole.first; i < sole.end; i++) {
        SPI_SOLE(soles->banks, i, floor) = SPI_SOLE(soles->banks, i, height);
    }
}
