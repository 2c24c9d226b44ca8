/* What the clips that move the legs add up to, and the rate at which to play them.
 *
 * The world measures one ground speed for each gait. So a blend, or another clip of that gait, is
 * shown to it as the profile's own clip played faster or slower, by their calibrated speeds. */
#ifndef SPI_GODOT_GAIT_H
#define SPI_GODOT_GAIT_H

#include "client/godot/extension/mixer.h"

/* The profile's, in its units a second. */
typedef struct spi_gd_speeds {
    float walk, run, sprint, crouch;
} spi_gd_speeds;

/* Gives the profile each speed that it lacks, in proportion to one that it has. */
spi_gd_speeds spi_gd_speeds_complete(sp_profile *profile);

typedef struct spi_gd_gait {
    float share; /* of the legs' pose, that gaits have */
    float gait;  /* as in sp_locomotion */
    float crouch;
    float applied_rate; /* as in sp_snapshot */
    float worth;        /* the world's rate that ours of 1 amounts to; 0 if none plays */
    float speed;        /* at which our rate of 1 carries the body, by the calibration */
    float fade;         /* the seconds in which one is known to be fading in, or 0 */
} spi_gd_gait;

spi_gd_gait spi_gd_gait_of(const spi_gd_mixer *mixer, const spi_gd_speeds *speeds, double seconds);

#endif
