#include "core/analysis/gaits.h"

#include "base/hints.h"

/* How far apart the manners of opposite directions are, where a walk and a run are 1. */
#define TURNING_ROUND 0.6f
/* Manners that are nearer than this share a gait. */
#define SAME_MANNER 0.12f
#define MANNER_STEPS 50.0f
#define LENGTH_STEPS 128.0f

/* A stance fits its gait within this share, plus one over its steps. */
#define FITTING_SHARE 0.06f
/* The scatter at which confidence is halved. */
#define DOUBTFUL_SCATTER 0.2f
#define BORROWED_CONFIDENCE 0.25f

enum {
    STRIDES_AVERAGED = 5
};

spi_manner spi_manner_of(float gait, float crouch, spi_flat way) {
    float length = spi_flat_length(way);
    float radius = length > 0 ? TURNING_ROUND / 2 / length : 0;
    spi_manner manner = spi_lanes_of(gait - 1, crouch, way.x * radius, way.y * radius);
    return spi_lanes_clamp(manner, spi_lanes_of(0, 0, -1, -1), spi_lanes_of(2, 1, 1, 1));
}

spi_manner spi_gait_manner(const spi_gait *gait) {
    const int8_t *steps = gait->manner;
    return spi_over(spi_lanes_of(steps[0], steps[1], steps[2], steps[3]), MANNER_STEPS);
}

static void set_manner(spi_gait *gait, spi_manner manner) {
    for (int i = 0; i < SPI_LANES; i++) {
        float part = SPI_LANE(manner, i);
        gait->manner[i] = (int8_t)(part * MANNER_STEPS + (part < 0 ? -0.5f : 0.5f));
    }
}

static float dot(spi_manner a, spi_manner b) {
    return spi_dot(a, b) + spi_w(a) * spi_w(b);
}

static double mix(double from, double to, float share) {
    return from + (to - from) * spi_clampf(share, 0, 1);
}

static double authored_speed(const spi_locomotion_settings *settings, spi_manner manner) {
    double standing = mix(mix(settings->walk_speed, settings->run_speed, SPI_LANE(manner, 0)),
                          settings->sprint_speed, SPI_LANE(manner, 0) - 1);
    return mix(standing, settings->crouch_speed, SPI_LANE(manner, 1));
}

/* The nearest gait that does not lie on the side of `avoid`, unless that is 0; or -1. */
static int nearest(const spi_gaits *gaits, spi_manner manner, spi_manner avoid, float within) {
    int found = -1;
    float least = within * within;
    bool avoids = dot(avoid, avoid) > 0;
    for (uint32_t i = 0; i < gaits->count; i++) {
        spi_manner to = spi_sub(spi_gait_manner(&gaits->known[i]), manner);
        if (dot(to, to) < least && (!avoids || dot(to, avoid) < 0)) {
            least = dot(to, to);
            found = (int)i;
        }
    }
    return found;
}

/* The speed between the nearest gait and the nearest on the other side. There is a gait. */
static float speed_at(const spi_gaits *gaits, const spi_locomotion_settings *settings,
                      spi_manner manner, const spi_gait **near) {
    *near = &gaits->known[nearest(gaits, manner, spi_zero(), INFINITY)];
    spi_manner from = spi_gait_manner(*near);
    int other = nearest(gaits, manner, spi_sub(from, manner), INFINITY);
    const spi_gait *far = other < 0 ? *near : &gaits->known[other];
    spi_manner to = spi_gait_manner(far);
    spi_manner span = spi_sub(to, from);
    float share = far == *near ? 0 : dot(spi_sub(manner, from), span) / dot(span, span);
    double authored = mix(authored_speed(settings, from), authored_speed(settings, to), share);
    return spi_narrow(mix((*near)->speed, far->speed, share) *
                      (authored_speed(settings, manner) / authored));
}

SPI_RARE spi_measurement spi_gaits_measure(const spi_gaits *gaits, const spi_gait_fit *fit,
                                           const spi_locomotion_settings *settings,
                                           spi_manner manner, uint32_t foot_count) {
    if (gaits->count == 0) {
        return (spi_measurement){0};
    }
    const spi_gait *near = NULL;
    float speed = speed_at(gaits, settings, manner, &near);
    spi_manner off = spi_sub(spi_gait_manner(near), manner);
    float evidence = near->stances ? spi_minf((float)near->stances / (2.0f * (float)foot_count), 1)
                                   : BORROWED_CONFIDENCE;
    float doubt = (1 + fit->scatter / DOUBTFUL_SCATTER) * (1 + 2 * dot(off, off));
    return (spi_measurement){speed, evidence / doubt};
}

/* The gait of this manner. A new one takes the place of the least known if it must, and has no
 * stances. */
static spi_gait *gait_for(spi_gaits *gaits, spi_manner manner) {
    int found = nearest(gaits, manner, spi_zero(), SAME_MANNER);
    if (found >= 0) {
        return &gaits->known[found];
    }
    spi_gait *gait = gaits->known;
    for (uint32_t i = 1; i < gaits->count; i++) {
        gait = gaits->known[i].stances < gait->stances ? &gaits->known[i] : gait;
    }
    gait = gaits->count < SPI_MAX_GAITS ? &gaits->known[gaits->count++] : gait;
    gait->stances = 0;
    return gait;
}

/* One odd stance is a jump or a stumble, and the feet of a hand-keyed clip are odd in turn. A whole
 * stride that is odd in the same way is another animation. */
static bool confirms_change(spi_gait_fit *fit, float ratio, uint32_t foot_count) {
    bool goes_on = fit->surprises > 0 && (fit->surprise > 1) == (ratio > 1);
    fit->surprises = (uint8_t)(goes_on ? fit->surprises + 1 : 1);
    fit->surprise += (ratio - fit->surprise) / (float)fit->surprises;
    return fit->surprises >= (foot_count > 2 ? foot_count : 2);
}

SPI_RARE const spi_gait *spi_gaits_add(spi_gaits *gaits, spi_gait_fit *fit,
                                       const spi_locomotion_settings *settings, spi_stance stance,
                                       uint32_t foot_count) {
    spi_gait *gait = gait_for(gaits, stance.manner);
    float length = spi_clampf(stance.seconds * LENGTH_STEPS, 1, UINT8_MAX);
    if (gait->stances == 0) {
        *gait = (spi_gait){stance.speed, .stances = 1, .length = (uint8_t)length};
        set_manner(gait, stance.manner);
        return gait;
    }
    const spi_gait *near = NULL;
    float ratio =
        spi_clampf(stance.speed / speed_at(gaits, settings, stance.manner, &near), 1e-3f, 1e3f);
    float off = spi_minf(fabsf(ratio - 1), 1);
    float tolerance = FITTING_SHARE + 1 / (float)stance.steps;
    float usual = tolerance + 2 * fit->scatter;
    fit->scatter += (off - fit->scatter) / 4;
    if (off <= tolerance || gait->stances < foot_count) {
        fit->surprises = 0;
    } else if (confirms_change(fit, ratio, foot_count)) {
        gait->speed = spi_narrow((double)gait->speed * fit->surprise);
        gait->stances = fit->surprises;
        gait->length = (uint8_t)length;
        fit->surprises = 0;
        return gait;
    } else {
        ratio = spi_clampf(ratio, 1 - usual, 1 + usual);
    }
    float earlier = (float)gait->stances * (float)gait->length;
    gait->speed = spi_narrow(gait->speed * (1 + (ratio - 1.0) * length / (earlier + length)));
    gait->length = (uint8_t)((earlier + length) / (float)(gait->stances + 1) + 0.5f);
    if (gait->stances < STRIDES_AVERAGED * foot_count) {
        gait->stances++;
    }
    return gait;
}

void spi_gaits_borrow(spi_gaits *gaits, spi_manner manner, float speed) {
    spi_gait *gait = gait_for(gaits, manner);
    if (gait->stances == 0) {
        gait->speed = speed;
        set_manner(gait, manner);
    }
}

void spi_gaits_label(spi_gaits *gaits, spi_manner manner) {
    for (spi_gait *gait = gaits->known; gait < gaits->known + gaits->count; gait++) {
        spi_manner own = spi_gait_manner(gait);
        if (gait->stances > 0) {
            set_manner(gait, spi_select(spi_mask_of(3), manner, own));
        }
    }
}
