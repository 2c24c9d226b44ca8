/* Finds a foot's hip and knee among a skeleton's names. */
#ifndef SPI_RIG_LEG_NAMES_H
#define SPI_RIG_LEG_NAMES_H

#include "core/model/rig/rig.h"

/* `foot` is the index of the ankle's bone. Where the names leave a doubt, both are absent. */
spi_rig_leg spi_rig_find_leg(const char *const *names, size_t count, int foot);

#endif
