#include "client/clips/fbx/curve.h"

#include <math.h>
#include <stdbool.h>

size_t spi_fbx_key_at(const spi_fbx_curve *curve, double time) {
    size_t low = 0;
    size_t high = curve->key_count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(curve->keys[middle].time <= time ? &low : &high) = middle;
    }
    return low;
}

static double bezier(double a, double b, double c, double d, double t) {
    double s = 1 - t;
    return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

/* Weights bend time itself. With none above 1 it never runs back, so halving finds the place. */
static double parameter_at(double share, float out_weight, float in_weight) {
    if (out_weight == 1.0f / 3 && in_weight == 1.0f / 3) {
        return share;
    }
    double low = 0;
    double high = 1;
    for (int i = 0; i < 32; i++) {
        double middle = (low + high) / 2;
        *(bezier(0, out_weight, 1.0 - in_weight, 1, middle) < share ? &low : &high) = middle;
    }
    return (low + high) / 2;
}

static double within(const spi_fbx_curve *curve, double time) {
    const spi_fbx_key *key = &curve->keys[spi_fbx_key_at(curve, time)];
    const spi_fbx_key *next = key + 1;
    if (next == curve->keys + curve->key_count || time <= key->time) {
        return key->value;
    }
    double span = next->time - key->time;
    double share = (time - key->time) / span;
    switch (key->interpolation) {
    case SPI_FBX_HOLD:
        return key->value;
    case SPI_FBX_HOLD_NEXT:
        return next->value;
    case SPI_FBX_CUBIC:
        return bezier(key->value, key->value + span * key->out.weight * key->out.slope,
                      next->value - span * next->in.weight * next->in.slope, next->value,
                      parameter_at(share, key->out.weight, next->in.weight));
    default:
        return key->value + share * ((double)next->value - key->value);
    }
}

/* `near` is the end that `time` lies past, and `far` the other. Where two rounds meet, the one that
 * is farther out counts. */
static double repeated(const spi_fbx_curve *curve, spi_fbx_extension how, const spi_fbx_key *near,
                       const spi_fbx_key *far, double time) {
    double period = near->time - far->time;
    double periods = fmin((time - near->time) / period, how.repetitions);
    double round = fmin(floor(periods) + 1, how.repetitions);
    double share = periods - round + 1; /* of this round */
    bool backwards = how.kind == SPI_FBX_MIRROR && fmod(round, 2) == 1;
    double gain = how.kind == SPI_FBX_ACCUMULATE ? round * ((double)near->value - far->value) : 0;
    return gain + within(curve, far->time + period * (backwards ? 1 - share : share));
}

double spi_fbx_curve_at(const spi_fbx_curve *curve, double time) {
    const spi_fbx_key *first = curve->keys;
    const spi_fbx_key *last = first + curve->key_count - 1;
    bool is_before = time < first->time;
    if (first->time == last->time || !(is_before || time > last->time)) {
        return within(curve, time);
    }
    const spi_fbx_key *near = is_before ? first : last;
    spi_fbx_extension how = is_before ? curve->before : curve->after;
    switch (how.kind) {
    case SPI_FBX_KEEP_SLOPE:
        return near->value + (time - near->time) * (is_before ? near->out : near->in).slope;
    case SPI_FBX_REPEAT:
    case SPI_FBX_MIRROR:
    case SPI_FBX_ACCUMULATE:
        return repeated(curve, how, near, is_before ? last : first, time);
    default:
        return near->value;
    }
}
