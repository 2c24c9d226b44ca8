/* One character's feet: footfalls, slide, the ground speed of its animation, and planting. */
#ifndef SPI_ANALYSIS_FEET_H
#define SPI_ANALYSIS_FEET_H

#include "core/analysis/planting.h"
#include "core/analysis/terrain.h"

typedef struct spi_feet {
    spi_sole_bank *banks; /* the points of all feet, in their order */
    spi_leg *legs;
    spi_plant *plants; /* NULL unless the profile plants feet */
    double time;       /* of the last pose that was followed */
    spi_ground ground;
    spi_support support;
    spi_terrain terrain;
    float seen;      /* seconds of the clip since the floors were unknown */
    bool measurable; /* the last pose was */
    bool unseeded;   /* the next pose is only a baseline */
    spi_pace pace;
} spi_feet;

/* From one pose to the next. */
typedef struct spi_feet_step {
    const spi_profile *profile;
    const spi_pose *from;
    const spi_pose *to;
    spi_vec travel; /* of the component, as in a passage */
    float seconds;  /* that the bones' motion took, which may span poses that were not refreshed */
    float tick;     /* seconds between the two */
    const spi_sink *sink;
    uint64_t character;
} spi_feet_step;

/* Takes the arrays from `block`, whose memory is zeroed. */
spi_feet spi_feet_lay_out(const spi_profile *profile, spi_block *block);

/* For a step in which the bones were refreshed. */
void spi_feet_follow(spi_feet *feet, const spi_feet_step *step);

/* Takes a pose as the baseline after a jump. Contacts and the measurement stay. */
void spi_feet_rebase(spi_feet *feet, const spi_profile *profile, const spi_pose *pose);

/* Last in every step, if the profile plants feet: reports each foot's offset. */
void spi_feet_plant(spi_feet *feet, const spi_feet_step *step, spi_plant_break broken);

/* Forgets everything. The next call must rebase. */
void spi_feet_forget(spi_feet *feet, const spi_profile *profile);

/* How a foot stood in the last pose. */
typedef struct spi_foot_state {
    bool down;       /* the animation has it on the ground */
    bool planted;    /* it is held there */
    float offset[3]; /* in component space; 0 unless the profile plants feet */
} spi_foot_state;

spi_foot_state spi_feet_state(const spi_feet *feet, uint32_t foot);

#endif
