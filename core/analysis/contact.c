#include "core/analysis/contact.h"

#include "core/model/number.h"

/* Shorter steps are smoothed, so that a high tick rate does not magnify noise. */
#define SHORTEST_STEP 0.014f

/* A foot lands and lifts this far above its floor. Rigs put their points at any height, so each
 * point is compared with its own lowest. */
#define LANDING_HEIGHT 0.011f
#define LIFTING_HEIGHT 0.016f
/* No foot is planted this far above another, whatever its floor. */
#define HIGHEST_STANCE 0.08f

/* A floor rises by itself, so that one dip does not stick; and quickly under a point that rides
 * the ground, as on a slope. It is forgotten once its foot has not come near for long. */
#define FLOOR_DRIFT 0.003f
#define FLOOR_CATCH_UP 0.08f
#define FLOOR_MEMORY 2.5f

/* A foot lands when it has this share of the ground's speed, and lifts when it goes against it. */
#define LANDING_SHARE 0.25f
#define LIFTING_SPEED 0.15f
/* A foot slower than this is at rest, and lands once it has been so for REST_TIME. */
#define REST_SPEED 0.15f
#define REST_TIME 0.07f
/* A speed that counts as much in a margin as the landing height does. */
#define SPEED_MARGIN 0.5f

/* The ground's velocity is a mean over these seconds, of points up to about this high. */
#define GROUND_MEMORY 0.12f
#define GROUND_HEIGHT 0.02f

/* At both ends of a stance a foot is low, but still slips or rolls, and so is slower than the
 * ground. A point's weight falls to a quarter this far above its floor, when its velocity changes
 * by this many times itself a second, or when it rises or sinks at this share of its speed. */
#define WEIGHT_HEIGHT 0.007f
#define WEIGHT_CHANGE 5.0f
#define WEIGHT_SLOPE 0.2f

void spi_sole_bank_step(spi_sole_bank *bank, spi_lanes x, spi_lanes y, spi_lanes height,
                        float seconds) {
    float per_second = 1 / seconds;
    float smoothing = spi_minf(seconds / SHORTEST_STEP, 1);
    spi_lanes x_change = (x * per_second - bank->x_speed) * smoothing;
    spi_lanes y_change = (y * per_second - bank->y_speed) * smoothing;
    spi_lanes climb_change = ((height - bank->height) * per_second - bank->climb) * smoothing;
    bank->x_speed = SPI_FLUSH(bank->x_speed + x_change);
    bank->y_speed = SPI_FLUSH(bank->y_speed + y_change);
    bank->climb = SPI_FLUSH(bank->climb + climb_change);
    bank->height = height;
    bank->floor = spi_lanes_min(bank->floor + FLOOR_DRIFT * seconds, height);

    spi_lanes raised = (height - bank->floor) / WEIGHT_HEIGHT;
    spi_lanes speed2 = bank->x_speed * bank->x_speed + bank->y_speed * bank->y_speed;
    float per_change = per_second / WEIGHT_CHANGE;
    spi_lanes unsteady2 = (x_change * x_change + y_change * y_change) * (per_change * per_change);
    spi_lanes rolling = bank->climb / WEIGHT_SLOPE;
    spi_lanes per_speed2 = 1 / (speed2 + 0.01f);
    spi_lanes doubt =
        (1 + raised * raised) * (1 + unsteady2 * per_speed2) * (1 + rolling * rolling * per_speed2);
    bank->weight = spi_only(speed2 >= SPI_SLOWEST_GAIT * SPI_SLOWEST_GAIT, 1 / (doubt * doubt));
}

void spi_ground_step(spi_ground *ground, spi_flat *velocity, spi_sole_bank *banks,
                     uint32_t bank_count, float seconds) {
    const spi_sole_bank *best = banks;
    uint32_t lane = 0;
    float best_score = INFINITY;
    spi_lanes lowest = banks->height;
    for (const spi_sole_bank *bank = banks; bank < banks + bank_count; bank++) {
        /* Floors are not known at first, so plain height has a small say too. */
        spi_lanes scores = 1.25f * bank->height - bank->floor;
        spi_lanes score = spi_lanes_least(scores);
        if (score[0] < best_score) {
            best_score = score[0];
            best = bank;
            lane = (uint32_t)__builtin_ctz(spi_mask_bits(scores == score));
        }
        lowest = spi_lanes_min(lowest, bank->height);
    }
    float raised = (best->height[lane] - best->floor[lane]) / GROUND_HEIGHT;
    float doubt = 1 + raised * raised;
    float share = seconds / ((seconds + GROUND_MEMORY) * doubt * doubt);
    velocity->x = SPI_FLUSH(velocity->x + (best->x_speed[lane] - velocity->x) * share);
    velocity->y = SPI_FLUSH(velocity->y + (best->y_speed[lane] - velocity->y) * share);

    ground->banks = banks;
    ground->speed = spi_flat_length(*velocity);
    /* It is shorter than 1 while the ground hardly moves. */
    float per_speed = 1 / spi_maxf(ground->speed, REST_SPEED);
    spi_flat direction = {velocity->x * per_speed, velocity->y * per_speed};
    lowest = spi_lanes_least(lowest);
    for (uint32_t i = 0; i < bank_count; i++) {
        ground->above.banks[i] = banks[i].height - lowest;
        ground->raised.banks[i] = banks[i].height - banks[i].floor;
        ground->along.banks[i] = banks[i].x_speed * direction.x + banks[i].y_speed * direction.y;
    }
}

void spi_sole_bank_ride(spi_sole_bank *bank, spi_flat ground, float seconds) {
    float speed2 = spi_flat_dot(ground, ground);
    if (speed2 > REST_SPEED * REST_SPEED) {
        spi_lanes x_slip = bank->x_speed - ground.x;
        spi_lanes y_slip = bank->y_speed - ground.y;
        spi_mask rides = (x_slip * x_slip + y_slip * y_slip < 0.06f * speed2) &
                         (bank->climb * bank->climb < 0.004f * speed2);
        bank->floor +=
            spi_only(rides, (bank->height - bank->floor) * (seconds / (seconds + FLOOR_CATCH_UP)));
    }
}

static void forget_floor(spi_sole sole, spi_sole_bank *banks) {
    for (uint32_t i = sole.first; i < sole.end; i++) {
        SPI_SOLE(banks, i, floor) = SPI_SOLE(banks, i, height);
    }
}

static bool is_still(spi_sole sole, const spi_ground *ground) {
    for (uint32_t i = sole.first; i < sole.end; i++) {
        spi_flat velocity = {SPI_SOLE(ground->banks, i, x_speed),
                             SPI_SOLE(ground->banks, i, y_speed)};
        if (ground->raised.points[i] < LANDING_HEIGHT &&
            spi_flat_dot(velocity, velocity) < REST_SPEED * REST_SPEED) {
            return true;
        }
    }
    return false;
}

/* What it takes for a point to be on the ground. */
typedef struct bounds {
    float highest;
    float slowest;
} bounds;

static float margin_of(const spi_ground *ground, size_t point, bounds within) {
    return spi_minf((within.highest - ground->raised.points[point]) / LANDING_HEIGHT,
                    (ground->along.points[point] - within.slowest) / SPEED_MARGIN);
}

static uint32_t firmest_point(spi_sole sole, const spi_ground *ground, bounds within) {
    uint32_t firmest = sole.first;
    for (uint32_t i = sole.first + 1; i < sole.end; i++) {
        firmest = margin_of(ground, i, within) > margin_of(ground, firmest, within) ? i : firmest;
    }
    return firmest;
}

bool spi_contact_step(spi_contact *contact, spi_sole sole, const spi_ground *ground, float seconds,
                      spi_contact_change *change) {
    bool lenient = contact->planted || contact->still >= REST_TIME;
    bounds within = {contact->planted ? LIFTING_HEIGHT : LANDING_HEIGHT,
                     lenient ? -LIFTING_SPEED : LANDING_SHARE * ground->speed};
    float margin = margin_of(ground, sole.first, within);
    float clearance = ground->raised.points[sole.first];
    float above = ground->above.points[sole.first];
    for (size_t i = (size_t)sole.first + 1; i < sole.end; i++) {
        margin = spi_maxf(margin, margin_of(ground, i, within));
        clearance = spi_minf(clearance, ground->raised.points[i]);
        above = spi_minf(above, ground->above.points[i]);
    }
    margin = spi_minf(margin, (HIGHEST_STANCE - above) / LANDING_HEIGHT);
    bool still = !contact->planted && clearance < LANDING_HEIGHT && is_still(sole, ground);
    contact->still = still ? contact->still + seconds : 0;
    contact->aloft = clearance < LIFTING_HEIGHT ? 0 : contact->aloft + seconds;
    if (contact->aloft > FLOOR_MEMORY) {
        forget_floor(sole, ground->banks);
    }

    float before = contact->margin;
    contact->margin = margin;
    if ((margin > 0) == contact->planted) {
        return false;
    }
    contact->planted = !contact->planted;
    change->share = before * margin < 0 ? before / (before - margin) : 0;
    change->point = firmest_point(sole, ground, within);
    return true;
}
