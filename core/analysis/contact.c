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

/* A landing is as hard as the fastest descent in about the last so many seconds. */
#define DESCENT_MEMORY 0.2f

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

/* In component space, or on the ground that passes. */
static bool is_at_rest(const spi_soles *soles, uint32_t point) {
    float climb = SPI_SOLE(soles->banks, point, climb);
    if (fabsf(climb) > RESTING_CLIMB) {
        return false;
    }
    spi_flat velocity = {SPI_SOLE(soles->banks, point, x_speed),
                         SPI_SOLE(soles->banks, point, y_speed)};
    return spi_flat_dot(velocity, velocity) < SPI_REST_SPEED * SPI_REST_SPEED ||
           (soles->in_gait && soles->along.points[point] > RIDING_SHARE * soles->ground_speed);
}

SPI_RARE static void doubt_floor(const spi_contact *contact, spi_sole sole, spi_soles *soles,
                                 uint32_t lowest) {
    float clearance = soles->raised.points[lowest];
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
        bool stopped = SPI_SOLE(soles->banks, i, climb) > -SPI_REST_SPEED;
        lands |= stopped && soles->raised.points[i] - rose < within.highest &&
                 soles->along.points[i] > within.slowest;
        sinks &= !stopped;
    }
    contact->has_sunk |= sinks;
    return lands && (!soles->young || spi_soles_above(soles, sole, true) < HIGHEST_STANCE / 2);
}

static bounds bounds_for(const spi_contact *contact, const spi_soles *soles) {
    if (contact->grounded) {
        return (bounds){SPI_LIFTING_HEIGHT, soles->in_gait ? -LIFTING_SPEED : -FLT_MAX};
    }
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
        sinks &= SPI_SOLE(soles->banks, i, climb) < -2 * SPI_REST_SPEED;
    }
    contact->still += soles->seconds;
    contact->knows_floor = contact->still > NEAR_FLOOR_MEMORY;
    return !sinks;
}

spi_touch spi_contact_step(spi_contact *contact, spi_sole sole, spi_soles *soles) {
    bounds within = bounds_for(contact, soles);
    spi_touch touch = {INFINITY};
    uint32_t lowest = sole.first;
    bool touches = false;
    for (uint32_t i = sole.first; i < sole.end; i++) {
        float raised = soles->raised.points[i];
        touches = touches || (raised < within.highest && soles->along.points[i] > within.slowest);
        lowest = raised < touch.clearance ? i : lowest;
        touch.clearance = spi_minf(touch.clearance, raised);
    }
    if (!contact->knows_floor && !contact->grounded) {
        touches = finds_floor(contact, sole, soles, within);
    }
    touches &= !soles->airborne;
    if (touches && contact->grounded &&
        (contact->knows_floor || stays_down(contact, sole, soles))) {
        return touch;
    }
    float kept = contact->grounded ? 0 : DESCENT_MEMORY / (DESCENT_MEMORY + soles->seconds);
    contact->descent =
        spi_maxf(SPI_FLUSH(contact->descent * kept), -SPI_SOLE(soles->banks, lowest, climb));
    if (contact->grounded || (touches && spi_soles_above(soles, sole, false) < HIGHEST_STANCE)) {
        place_change(&touch, sole, soles, within);
        contact->grounded = !contact->grounded;
        contact->knows_floor |= contact->grounded && contact->has_sunk;
        contact->still = 0;
        return touch;
    }
    bool rests = !soles->airborne && is_at_rest(soles, lowest);
    contact->still = rests ? contact->still + soles->seconds : 0;
    if (contact->still >= REST_TIME) {
        doubt_floor(contact, sole, soles, lowest);
    }
    return touch;
}
