/* What a hand holds, from the meshes and bones that hang from it. */
#ifndef SPI_CALIBRATION_WEAPONS_H
#define SPI_CALIBRATION_WEAPONS_H

#include "client/clips/motion/clip.h"
#include "sixphase.h"

/* Finds the tip of the weapon that reaches farthest from the bone `hand`, and returns whether there
 * is one. A shield is none, but an empty socket stands for one. The tip borrows its bone's name
 * from the clip. */
bool spi_find_weapon(const spi_clip *clip, int hand, float height, sp_point *tip);

#endif
