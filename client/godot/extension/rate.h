/* The rate at which a character's gaits should play: the world's answer, allowing for blends and
 * cross-fades. */
#ifndef SPI_GODOT_RATE_H
#define SPI_GODOT_RATE_H

#include "client/godot/extension/gait.h"

/* Set `value` to 1, and zero the rest. */
typedef struct spi_gd_rate {
    float value;
    spi_gd_gait gait; /* of this frame */

    float answer;
    bool answered; /* a server may take seconds to */

    /* The last switch to another gait. */
    float fade_age;
    float fade_length; /* 0 if there was no fade, or none is known */
    float faded_speed; /* 0 if it was from no gait */
} spi_gd_rate;

/* Before the snapshot, whose applied_rate is then in `gait`. */
void spi_gd_rate_follow(spi_gd_rate *rate, spi_gd_gait gait, double seconds);

void spi_gd_rate_take(spi_gd_rate *rate, const sp_play_rate *answer);

/* Sets `value`. Returns false, and sets it to 1, if there is nothing to drive or `moves` is not. */
bool spi_gd_rate_settle(spi_gd_rate *rate, bool moves, float least, float most);

#endif
