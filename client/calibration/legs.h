/* The hip and knee of a foot, from the skeleton's hierarchy and from how its bones move. */
#ifndef SPI_CALIBRATION_LEGS_H
#define SPI_CALIBRATION_LEGS_H

#include "client/clips/motion/clip.h"
#include "sixphase.h"

/* Whether the hip, knee and ankle that a foot names are a chain in the set, whose thigh and shin
 * keep their lengths through every clip. */
bool spi_foot_has_rigid_leg(const spi_clip_set *set, const sp_foot *foot);

/* Leaves each foot with the hip and knee of a rigid leg of two bones, or with neither. Those that
 * it names already stand if they are such. The names are borrowed from the set. */
void spi_find_legs(const spi_clip_set *set, sp_foot *feet, size_t count);

#endif
