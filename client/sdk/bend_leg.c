/* Two-bone IK. The knee first bends where the leg is, until the leg is as long as the target is
 * far; then the whole leg swings to the target by the shortest arc.
 *
 * It works in doubles, in which no float's square overflows, and only with operations that round
 * alike everywhere. */
#include <math.h>

#include "client/sdk/sized.h"
#include "core/model/number.h"
#include "sixphase.h"

/* Shares of the leg's length. */
static const double SOFT_REACH = 0.01;
static const double NEARLY_STRAIGHT = 0.005; /* the knee's distance from the leg's line */

/* What is smaller than this beside a length is the rounding of doubles, and has no direction. */
static const double NOISE = 1e-9;

typedef struct vector {
    double x, y, z;
} vector;

typedef struct rotation {
    vector v;
    double w;
} rotation;

static const rotation NO_ROTATION = {.w = 1};

static vector vector_of(const float *xyz) {
    return (vector){xyz[0], xyz[1], xyz[2]};
}

static vector plus(vector a, vector b) {
    return (vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static vector minus(vector a, vector b) {
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static vector times(vector v, double factor) {
    return (vector){v.x * factor, v.y * factor, v.z * factor};
}

static double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double length(vector v) {
    return sqrt(dot(v, v));
}

/* The direction of `v`, or `otherwise` if `v` is only noise beside `scale`. */
static vector direction_or(vector v, double scale, vector otherwise) {
    return length(v) > NOISE * scale ? times(v, 1 / length(v)) : otherwise;
}

/* The part of `v` that is square to a unit vector. */
static vector across(vector v, vector axis) {
    return minus(v, times(axis, dot(v, axis)));
}

static vector any_direction_across(vector v) {
    vector square = fabs(v.x) > fabs(v.z) ? (vector){-v.y, v.x, 0} : (vector){0, -v.z, v.y};
    return direction_or(square, 0, (vector){1, 0, 0});
}

static vector rotate(rotation q, vector v) {
    vector twice = times(cross(q.v, v), 2);
    return plus(v, plus(times(twice, q.w), cross(q.v, twice)));
}

static rotation after(rotation second, rotation first) {
    vector mixed = plus(times(first.v, second.w), times(second.v, first.w));
    return (rotation){plus(mixed, cross(second.v, first.v)),
                      second.w * first.w - dot(second.v, first.v)};
}

/* The shortest turn between two vectors of one length. Opposites are turned about `hinge`. */
static rotation arc(vector from, vector to, vector hinge) {
    if (length(from) == 0 || length(to) == 0) {
        return NO_ROTATION;
    }
    vector start = times(from, 1 / length(from));
    vector halfway = direction_or(plus(start, times(to, 1 / length(to))), 1, cross(hinge, start));
    return (rotation){cross(start, halfway), dot(start, halfway)};
}

/* How far from the hip the ankle goes. A knee snaps as it locks, so the last of the reach is only
 * approached; but what the pose has already is always granted. */
static double reach_for(double wanted, double posed, double upper, double lower) {
    double full = upper + lower;
    double firm = spi_max(posed, (1 - SOFT_REACH) * full);
    if (wanted <= firm) {
        return spi_max(wanted, fabs(upper - lower));
    }
    double slack = spi_max(full - firm, 0);
    double excess = wanted - firm;
    return firm + slack * excess / sqrt(slack * slack + excess * excess);
}

/* Where the knee goes as it bends further: the way that it is bent, which gives way to the hint as
 * the pose nears straight. `bend` is from the leg's line to the knee. */
static vector knee_direction(vector bend, vector hint, vector axis, double full) {
    vector hinted = direction_or(across(hint, axis), length(hint), (vector){0});
    double doubt = spi_max(NEARLY_STRAIGHT * full - length(bend), 0);
    return direction_or(plus(bend, times(hinted, doubt)), full, any_direction_across(axis));
}

static void store_position(float *xyz, vector v) {
    xyz[0] = spi_narrow(v.x);
    xyz[1] = spi_narrow(v.y);
    xyz[2] = spi_narrow(v.z);
}

static void store_rotation(float *xyzw, rotation q) {
    store_position(xyzw, q.v);
    xyzw[3] = (float)q.w;
}

static sp_bent_leg result_of(vector knee, vector ankle, rotation thigh, rotation shin) {
    sp_bent_leg bent = {0};
    store_position(bent.knee, knee);
    store_position(bent.ankle, ankle);
    store_rotation(bent.thigh_turn, thigh);
    store_rotation(bent.shin_turn, shin);
    return bent;
}

static sp_bent_leg solve(vector hip, vector knee, vector ankle, vector target, vector hint) {
    vector thigh = minus(knee, hip);
    vector shin = minus(ankle, knee);
    double upper = length(thigh);
    double lower = length(shin);
    double full = upper + lower;
    if (full == 0 || length(minus(target, ankle)) == 0) {
        return result_of(knee, ankle, NO_ROTATION, NO_ROTATION);
    }
    vector posed = minus(ankle, hip);
    vector wanted = minus(target, hip);
    vector axis = direction_or(posed, full, any_direction_across(thigh));
    vector bend = across(thigh, axis);
    vector forward = knee_direction(bend, hint, axis, full);
    vector hinge = cross(axis, forward);

    /* The knee lies on a circle about the axis. It leaves its place there only as that widens. */
    double reach = reach_for(length(wanted), length(posed), upper, lower);
    double along = reach > 0 ? (reach + (upper - lower) * full / reach) / 2 : 0;
    double radius = sqrt(spi_max((upper - along) * (upper + along), 0));
    double widening = spi_max(radius - length(bend), 0);
    vector outward = direction_or(plus(bend, times(forward, widening)), full, forward);
    vector new_thigh = plus(times(axis, along), times(outward, radius));
    vector new_leg = times(axis, reach);

    rotation swing = arc(axis, direction_or(wanted, full, axis), hinge);
    return result_of(plus(hip, rotate(swing, new_thigh)), plus(hip, rotate(swing, new_leg)),
                     after(swing, arc(thigh, new_thigh, hinge)),
                     after(swing, arc(shin, minus(new_leg, new_thigh), hinge)));
}

static bool is_finite(const float *xyz) {
    return isfinite(xyz[0]) && isfinite(xyz[1]) && isfinite(xyz[2]);
}

sp_status sp_bend_leg(const sp_leg *leg, sp_bent_leg *bent) {
    sp_leg own;
    if (!spi_sized_read(SPI_LAYOUT(sp_leg), leg, &own, NULL) || !bent ||
        !spi_sized_check(SPI_LAYOUT(sp_bent_leg), "size", bent->size, NULL)) {
        return SP_BAD_COMMAND;
    }
    if (!is_finite(own.hip) || !is_finite(own.knee) || !is_finite(own.ankle) ||
        !is_finite(own.target) || !is_finite(own.knee_hint)) {
        return SP_NOT_FINITE;
    }
    sp_bent_leg result = solve(vector_of(own.hip), vector_of(own.knee), vector_of(own.ankle),
                               vector_of(own.target), vector_of(own.knee_hint));
    result.size = bent->size;
    spi_sized_copy(bent, result.size, &result, sizeof result);
    return SP_OK;
}
