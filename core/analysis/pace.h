/* How fast a character's animation covers the ground, and how its feet slide: from each foot's
 * stances, and from what the game says that the character is doing. */
#ifndef SPI_ANALYSIS_PACE_H
#define SPI_ANALYSIS_PACE_H

#include "core/analysis/gaits.h"
#include "core/analysis/terrain.h"
#include "core/model/profile.h"

/* The stance that a foot is in. Lengths are body heights in component space. */
typedef struct spi_stance_sums {
    /* Weighted by how surely a point rode the ground: its motion along x and y, the seconds of the
     * clip and of the game, and the component's travel. */
    spi_lanes moved;
    spi_flat travelled;
    float duration; /* seconds of the clip, unweighted */
    uint8_t gait;   /* those of its manner when it began, in hundredths */
    uint8_t crouch;
    uint8_t steps;
    bool spoilt; /* it says nothing of the animation's speed */
} spi_stance_sums;

/* The component's. */
typedef struct spi_body_size {
    float scale;      /* along the up axis */
    spi_flat stretch; /* its scale along the ground, over that */
} spi_body_size;

/* Zeroed, it knows nothing. */
typedef struct spi_pace {
    spi_manner manner;        /* of the last request */
    spi_gaits *shared;        /* with the other characters of its profile; borrowed */
    spi_flat way;             /* in which it last travelled, at any length */
    spi_measurement measured; /* for that manner, while it is current */
    spi_gaits gaits;
    spi_gait_fit fit;
    float starting; /* seconds until the feet can be trusted again after it has stood */
    bool shifted;   /* the gait or the crouch has changed, and stances may need splitting */
    bool asked;     /* there has been a request */
    bool current;   /* the gaits have not changed since */
    bool seeded;    /* `measured` came with its opening, and waits for a manner */
    bool standing;  /* the last request was for no speed */
} spi_pace;

/* By the game's word. */
static inline bool spi_pace_is_moving(const spi_pace *pace) {
    return pace->asked && !pace->standing;
}

/* Starts from what others have measured; or, before those, from `seed` if that has a speed. */
void spi_pace_open(spi_pace *pace, spi_gaits *shared, spi_measurement seed);

void spi_pace_begin_stance(const spi_pace *pace, spi_stance_sums *stance);

/* For each step in which the foot is on the ground. */
void spi_pace_add_to_stance(spi_stance_sums *stance, spi_sole sole, const spi_soles *soles,
                            const spi_travel *travel);

void spi_pace_end_stance(spi_pace *pace, const spi_stance_sums *sums, const spi_profile *profile,
                         spi_body_size size);

/* Ends it and begins another, if the manner has shifted. */
void spi_pace_split_stance(spi_pace *pace, spi_stance_sums *stance, const spi_profile *profile,
                           spi_body_size size);

/* Takes note of a request at this scale, and gives the measurement that fits it. */
const spi_measurement *spi_pace_ask(spi_pace *pace, const spi_profile *profile,
                                    const spi_locomotion *locomotion, float scale);

#endif
