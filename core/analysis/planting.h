/* Where to show each foot so that it does not slide.
 *
 * A foot on the ground is held: its offset takes up whatever the animation and the component would
 * move it by. One that lifts is let go, and a spring takes the offset away. One that is left too
 * far from its pose takes a step home. Each of these begins and ends gently. */
#ifndef SPI_ANALYSIS_PLANTING_H
#define SPI_ANALYSIS_PLANTING_H

#include "core/analysis/leg.h"
#include "core/model/event.h"
#include "core/model/pose.h"

typedef enum spi_plant_state {
    SPI_PLANT_FREE,
    SPI_PLANT_HELD,
    SPI_PLANT_STEPPING, /* home, while its animation keeps it on the ground */
} spi_plant_state;

/* One foot. Zeroed, it is free, and where its animation has it. Vectors are in component space. */
typedef struct spi_plant {
    spi_vec offset;  /* as reported; its last lane is the sine of half the turn */
    spi_vec drift;   /* how fast that changes, leaving out what the component's turning does */
    spi_vec glide;   /* how fast it still moves over the ground, while it is held */
    spi_vec slipped; /* what its offset has had to take up in this stance */
    spi_vec lead;    /* the offset with which to land, so that there is room for that */
    float progress;  /* of a step home, from 0 to 1 */
    spi_plant_state state;
    bool on_toe; /* its last point is the one that is held, and not its first */
} spi_plant;

/* What has become of the motion from one pose to the next. */
typedef enum spi_plant_break {
    SPI_PLANT_UNBROKEN,
    SPI_PLANT_POPPED, /* the pose has changed at a stroke, so the offsets stay as they are */
    SPI_PLANT_LET_GO, /* the character is somewhere else */
} spi_plant_break;

/* What all feet share in one step. */
typedef struct spi_planting {
    const spi_profile *profile;
    const spi_pose *from;
    const spi_pose *to;
    spi_vec travel; /* of the component, as in a passage */
    const spi_sole_bank *banks;
    const spi_ground *ground;
    const spi_leg *legs;
    spi_plant_break broken;
    bool airborne;
    bool climbs;   /* the animation's feet rise and fall with the component's grade */
    bool standing; /* by the game's word, as is the next; with neither, it has said nothing */
    bool moving;
} spi_planting;

/* Brings each foot's plant up to date, and reports it. */
void spi_plant_feet(spi_plant *plants, const spi_planting *planting, const spi_sink *sink,
                    uint64_t character);

#endif
