#include "core/analysis/pace.h"

#include <stdlib.h>

#include "base/hints.h"

/* A stance that carries the body fewer heights than this is a shuffle, or the landing of a jump.
 * While the component travels, half of it counts, or a clip's slower feet would be left out. */
#define SHORTEST_STANCE 0.07f
/* Heights a second below which a character is not going anywhere. */
#define STANDING_SPEED 0.02f
/* A stance is measured in parts, between which the gait and the crouch change by so many
 * hundredths. */
#define SAME_STANCE 3
/* Seconds after a start in which the idle may still be fading out. */
#define STARTING_TIME 0.3f
/* A manner that has changed by less than this keeps its measurement. */
#define SAME_REQUEST 0.005f

enum {
    LEAST_PART = 4 /* steps */
};

void spi_pace_open(spi_pace *pace, spi_gaits *shared, spi_measurement seed) {
    pace->shared = shared;
    pace->measured = seed;
    pace->seeded = seed.ground_speed > 0;
    for (uint32_t i = 0; !pace->seeded && i < shared->count; i++) {
        const spi_gait *gait = &shared->known[i];
        spi_gaits_borrow(&pace->gaits, spi_gait_manner(gait), gait->speed);
    }
}

void spi_pace_begin_stance(const spi_pace *pace, spi_stance_sums *stance) {
    *stance = (spi_stance_sums){.gait = (uint8_t)(100 * SPI_LANE(pace->manner, 0) + 0.5f),
                                .crouch = (uint8_t)(100 * SPI_LANE(pace->manner, 1) + 0.5f)};
}

void spi_pace_add_to_stance(spi_stance_sums *stance, spi_sole sole, const spi_soles *soles,
                            const spi_travel *travel) {
    spi_lanes sum = soles->weighted[sole.first];
    for (size_t i = (size_t)sole.first + 1; i < sole.end; i++) {
        sum = spi_add(sum, soles->weighted[i]);
    }
    float weight = SPI_LANE(sum, 2);
    if (weight > 0) {
        spi_lanes seconds =
            spi_lanes_of(soles->seconds, soles->seconds, soles->seconds, travel->seconds);
        stance->moved = spi_mul_add(stance->moved, sum, seconds);
        stance->travelled.x += travel->flat.x * weight;
        stance->travelled.y += travel->flat.y * weight;
        stance->duration += soles->seconds;
        stance->steps = stance->steps < UINT8_MAX ? stance->steps + 1 : UINT8_MAX;
    }
}

static void learn(spi_pace *pace, const spi_stance_sums *sums, const spi_profile *profile,
                  float speed) {
    spi_stance stance = {
        spi_manner_of(1 + (float)sums->gait / 100, (float)sums->crouch / 100, pace->way),
        spi_narrow((double)speed * profile->height), sums->duration, sums->steps};
    if (!isnormal(stance.speed)) {
        return;
    }
    const spi_gait *gait =
        spi_gaits_add(&pace->gaits, &pace->fit, &profile->locomotion, stance, profile->foot_count);
    pace->current = false;
    pace->seeded = false;
    /* Only a whole stride is worth passing on, in a manner that the game has named. */
    if (pace->asked && gait->stances >= profile->foot_count) {
        spi_gaits_borrow(pace->shared, spi_gait_manner(gait), gait->speed);
    }
}

SPI_RARE void spi_pace_end_stance(spi_pace *pace, const spi_stance_sums *sums,
                                  const spi_profile *profile, spi_body_size size) {
    spi_flat moved = {SPI_LANE(sums->moved, 0) * size.stretch.x,
                      SPI_LANE(sums->moved, 1) * size.stretch.y};
    float played = SPI_LANE(sums->moved, 2);
    float seconds = SPI_LANE(sums->moved, 3);
    if (!isnormal(played) || !isnormal(seconds)) {
        return;
    }
    float speed = spi_flat_length(spi_flat_over(moved, played));
    spi_flat travel = spi_flat_over(
        (spi_flat){sums->travelled.x * size.stretch.x, sums->travelled.y * size.stretch.y},
        seconds);
    float travel_speed = spi_flat_length(travel);
    float shortest = travel_speed > SPI_SLOWEST_GAIT ? SHORTEST_STANCE / 2 : SHORTEST_STANCE;
    if (!(speed >= SPI_SLOWEST_GAIT && speed * sums->duration >= shortest && isfinite(speed))) {
        return;
    }
    if (!sums->spoilt) {
        learn(pace, sums, profile, speed);
    }
    float along = spi_flat_dot(spi_flat_over(moved, seconds), travel) / travel_speed;
    spi_measurement *measured = &pace->measured;
    measured->has_slide = travel_speed > 0 && isfinite(along);
    measured->slide =
        measured->has_slide
            ? spi_narrow(((double)travel_speed + along) * profile->height * size.scale)
            : 0;
}

SPI_RARE void spi_pace_split_stance(spi_pace *pace, spi_stance_sums *stance,
                                    const spi_profile *profile, spi_body_size size) {
    spi_stance_sums next;
    spi_pace_begin_stance(pace, &next);
    if (abs(next.gait - stance->gait) + abs(next.crouch - stance->crouch) > SAME_STANCE) {
        if (stance->steps >= LEAST_PART) {
            spi_pace_end_stance(pace, stance, profile, size);
        }
        *stance = next;
    }
}

SPI_RARE static void measure(spi_pace *pace, const spi_profile *profile, spi_manner manner) {
    if (!pace->asked) {
        spi_gaits_label(&pace->gaits, manner);
    }
    if (pace->seeded && !pace->asked) {
        spi_gaits_borrow(&pace->gaits, manner, pace->measured.ground_speed);
    }
    spi_measurement found = spi_gaits_measure(&pace->gaits, &pace->fit, &profile->locomotion,
                                              manner, profile->foot_count);
    pace->measured.ground_speed = found.ground_speed;
    pace->measured.confidence = pace->seeded ? pace->measured.confidence : found.confidence;
    pace->shifted |= SPI_LANE(manner, 0) != SPI_LANE(pace->manner, 0) ||
                     SPI_LANE(manner, 1) != SPI_LANE(pace->manner, 1);
    pace->manner = manner;
    pace->asked = true;
    pace->current = true;
}

const spi_measurement *spi_pace_ask(spi_pace *pace, const spi_profile *profile,
                                    const spi_locomotion *locomotion, float scale) {
    pace->standing = locomotion->speed <= STANDING_SPEED * scale * profile->height;
    if (pace->standing) {
        pace->starting = STARTING_TIME;
    }
    spi_manner manner = spi_manner_of(locomotion->gait, locomotion->crouch, pace->way);
    if (spi_mask_any(spi_above(spi_lanes_abs(spi_sub(manner, pace->manner)), SAME_REQUEST)) ||
        !pace->current) {
        measure(pace, profile, manner);
    }
    return &pace->measured;
}
