/* One character's feet: footfalls, slide, and the ground speed of its animation. */
#ifndef SPI_ANALYSIS_FEET_H
#define SPI_ANALYSIS_FEET_H

#include "core/analysis/contact.h"
#include "core/analysis/pose.h"
#include "core/analysis/stride.h"
#include "core/model/event.h"

/* The stance that a foot is in. The first four are sums, weighted by how surely a point rode the
 * ground. Lengths are body heights in component space. */
typedef struct spi_stance_sums {
    spi_flat moved;
    spi_flat travelled; /* by the component */
    float played;       /* seconds of the clip */
    float seconds;      /* of the game */
    float duration;     /* seconds of the clip, unweighted */
    uint16_t steps;
    bool spoilt; /* it says nothing of the animation's speed */
} spi_stance_sums;

typedef struct spi_feet {
    spi_sole_bank *banks; /* the points of all feet, in their order */
    spi_contact *contacts;
    spi_stance_sums *stances;
    spi_foot_pace *paces;
    double time; /* of the last pose that was followed */
    spi_flat ground;
    float seen; /* seconds of the clip since the floors were unknown */
    spi_stride stride;
    float slide; /* units a second */
    bool has_slide;
    bool measurable; /* the last pose was */
    bool standing;   /* the game's last request was for no speed */
} spi_feet;

/* From one pose whose bones were refreshed to the next. */
typedef struct spi_feet_step {
    const spi_profile *profile;
    const spi_pose *from;
    const spi_pose *to;
    spi_vec travel;       /* of the component, as in a passage */
    float seconds;        /* which may span poses that were not refreshed */
    const spi_sink *sink; /* NULL reports no footfall */
    uint64_t character;
} spi_feet_step;

/* Takes the arrays from `block`, whose memory is zeroed. */
spi_feet spi_feet_lay_out(const spi_profile *profile, spi_block *block);

void spi_feet_follow(spi_feet *feet, const spi_feet_step *step);

/* Takes a pose as the baseline after a jump. Contacts and the measurement stay. */
void spi_feet_rebase(spi_feet *feet, const spi_profile *profile, const spi_pose *pose);

/* Forgets everything. The next call must rebase. */
void spi_feet_forget(spi_feet *feet, const spi_profile *profile);

/* How a foot stood in the last pose. */
typedef struct spi_foot_state {
    bool down;       /* the animation has it on the ground */
    bool planted;    /* it is held there */
    float offset[3]; /* in component space; 0 unless the profile plants feet */
} spi_foot_state;

spi_foot_state spi_feet_state(const spi_feet *feet, uint32_t foot);

spi_measurement spi_feet_measurement(const spi_feet *feet, const spi_profile *profile);

#endif
