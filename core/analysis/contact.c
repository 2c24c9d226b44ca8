#include "core/analysis/contact.h"

#include "base/hints.h"
#include "core/model/number.h"

/* No foot lands this far above another, whatever its floor. */
#define HIGHEST_STANCE 0.08f

/* In a gait, a foot lands when it has this share of the ground's speed, and lifts when it goes
 * against it. Or it lands once it has been at rest for REST_TIME. */
#define LANDING_SHARE 0.25f
#define LIFTING_SPEED 0.15f
#define REST_TIME 0.07f
/* A speed that counts as much in a margin as the landing height does. */
#define SPEED_MARGIN 0.5f

/* A foot that rests over its floor has a new one: at once if it is just over, and has not merely
 * floated there at the top of a jump; and soon if it is low and as low as any other, as in an idle
 * keyed above its walk. */
#define RESTING_CLIMB 0.1f
#define RIDING_SHARE 0.07f
#define AT_FLOOR 0.045f
#define NEAR_FLOOR 0.06f
#define NEAR_FLOOR_MEMORY 0.3f
#define FLOOR_MEMORY 2.5f

/* A landing is as hard as its fastest descent, less so much for each second since. */
#define DESCENT_FADING 2.5f

/* What it takes for a point to be on the ground. */
typedef struct bounds {
    float highest;
    float slowest;
} bounds;

static float margin_of(float raised, float along, bounds within) {
    return spi_minf((within.highest - raised) / SPI_LANDING_HEIGHT,
                    (along - within.slowest) / SPEED_MARGIN);
}

SPI_RARE static void place_change(spi_touch *touch, spi_sole sole, const spi_soles *soles,
                                  bounds within) {
    float before = -INFINITY;
    float now = -INFINITY;
    touch->changed = true;
    touch->point = sole.first;
    for (uint32_t i = sole.first; i < sole.end; i++) {
        float raised = soles->raised.points[i];
        float margin = margin_of(raised, soles->along.points[i], within);
        touch->point = margin > now ? i : touch->point;
        now = spi_maxf(now, margin);
        before = spi_maxf(
            before, margin_of(raised - soles->rose.points[i], soles->was_along.points[i], within));
    }
    touch->steps_ago = before * now < 0 ? now / (now - before) : 1;
}

/* For a foot whose lowest point neither rises nor sinks. It may rest in component space, or on the
 * ground that passes. */
SPI_RARE static void rest(spi_contact *contact, spi_sole sole, spi_soles *soles, uint32_t lowest) {
    spi_flat velocity = {SPI_SOLE(soles->banks, lowest, x_speed),
                         SPI_SOLE(soles->banks, lowest, y_speed)};
    bool rests =
        spi_flat_dot(velocity, velocity) < SPI_REST_SPEED * SPI_REST_SPEED ||
        (soles->in_gait && soles->along.points[lowest] > RIDING_SHARE * soles->ground_speed);
    contact->still = rests && !soles->airborne ? contact->still + soles->seconds : 0;
    float clearance = soles->raised.points[lowest];
    contact->settling = contact->still > 0 && soles->in_gait && clearance < AT_FLOOR;
    if (contact->still < REST_TIME) {
        return;
    }
    bool near = clearance < NEAR_FLOOR && spi_soles_above(soles, sole, false) < SPI_LANDING_HEIGHT;
    if (clearance < AT_FLOOR && (soles->in_gait || contact->descent > SPI_REST_SPEED * 2)) {
        spi_soles_forget_floor(soles, (spi_sole){lowest, lowest + 1});
    } else if (contact->still > (near ? NEAR_FLOOR_MEMORY : FLOOR_MEMORY)) {
        spi_soles_forget_floor(soles, sole);
    }
}

/* Until a foot has been down, its floor is only as low as it has come so far. So it lands where it
 * stops sinking, which in a run may have been a step ago. */
SPI_RARE static bool finds_floor(spi_contact *contact, spi_sole sole, const spi_soles *soles,
                                 bounds within) {
    bool lands = false;
    bool sinks = true;
    for (uint32_t i = sole.first; i < sole.end; i++) {
        float rose = contact->has_sunk ? spi_maxf(soles->rose.points[i], 0) : 0;
        bool stopped = soles->climb.points[i] > -SPI_REST_SPEED;
        lands |= stopped && soles->raised.points[i] - rose < within.highest &&
                 soles->along.points[i] > within.slowest;
        sinks &= !stopped;
    }
    contact->has_sunk |= sinks;
    return lands && (!soles->young || spi_soles_above(soles, sole, true) < HIGHEST_STANCE / 2);
}

static bounds landing_bounds(const spi_contact *contact, const spi_soles *soles) {
    if (contact->still >= REST_TIME) {
        return (bounds){SPI_LANDING_HEIGHT, -LIFTING_SPEED};
    }
    bool may_skim =
        soles->in_gait || (!contact->knows_floor &&
                           (!contact->has_sunk || soles->ground_speed > 2 * SPI_SLOWEST_RUN));
    return (bounds){SPI_LANDING_HEIGHT, may_skim ? LANDING_SHARE * soles->ground_speed : -FLT_MAX};
}

/* A foot that was low at first may only have been in the flight of a run. It has found its floor
 * once it has stayed there, and is not down if it goes on sinking. */
SPI_RARE static bool stays_down(spi_contact *contact, spi_sole sole, const spi_soles *soles) {
    bool sinks = true;
    for (uint32_t i = sole.first; i < sole.end; i++) {
        sinks &= soles->climb.points[i] < -2 * SPI_REST_SPEED;
    }
    contact->still += soles->seconds;
    contact->knows_floor = contact->still > NEAR_FLOOR_MEMORY;
    return !sinks;
}

static bool touches(spi_sole sole, const spi_soles *soles, bounds within) {
    for (size_t i = sole.first; i < sole.end; i++) {
        if (soles->raised.points[i] < within.highest && soles->along.points[i] > within.slowest) {
            return true;
        }
    }
    return false;
}

static bounds holding_bounds(const spi_soles *soles) {
    return (bounds){SPI_LIFTING_HEIGHT, soles->in_gait ? -LIFTING_SPEED : -FLT_MAX};
}

static bool stays(spi_contact *contact, spi_sole sole, const spi_soles *soles) {
    return !soles->airborne && touches(sole, soles, holding_bounds(soles)) &&
           (contact->knows_floor || stays_down(contact, sole, soles));
}

SPI_RARE static void try_to_land(spi_contact *contact, spi_sole sole, const spi_soles *soles,
                                 spi_touch *touch) {
    bounds within = landing_bounds(contact, soles);
    bool lands = contact->knows_floor ? touches(sole, soles, within)
                                      : finds_floor(contact, sole, soles, within);
    if (lands && !soles->airborne && spi_soles_above(soles, sole, false) < HIGHEST_STANCE) {
        place_change(touch, sole, soles, within);
        contact->grounded = true;
        contact->knows_floor |= contact->has_sunk;
    }
}

spi_touch spi_contact_step(spi_contact *contact, spi_sole sole, spi_soles *soles) {
    spi_touch touch = {0};
    if (contact->grounded && stays(contact, sole, soles)) {
        return touch;
    }
    size_t lowest = sole.first;
    for (size_t i = lowest + 1; i < sole.end; i++) {
        lowest = soles->raised.points[i] < soles->raised.points[lowest] ? i : lowest;
    }
    touch.clearance = soles->raised.points[lowest];
    if (contact->grounded) {
        place_change(&touch, sole, soles, holding_bounds(soles));
        *contact =
            (spi_contact){.has_sunk = contact->has_sunk, .knows_floor = contact->knows_floor};
        return touch;
    }
    float climb = soles->climb.points[lowest];
    contact->descent =
        spi_maxf(contact->descent - DESCENT_FADING * soles->seconds, spi_maxf(-climb, 0));
    if (touch.clearance < SPI_LANDING_HEIGHT || !contact->knows_floor) {
        try_to_land(contact, sole, soles, &touch);
    }
    if (fabsf(climb) < RESTING_CLIMB && !contact->grounded) {
        rest(contact, sole, soles, (uint32_t)lowest);
    } else {
        contact->still = 0;
        contact->settling = false;
    }
    return touch;
}
