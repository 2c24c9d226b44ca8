/* The frame rate that an animator worked at, from the times of the keys. */
#ifndef SPI_CLIPS_KEY_RATE_H
#define SPI_CLIPS_KEY_RATE_H

#include <stddef.h>

/* The commonest rate on whose frames nearly all of the keys lie, in frames a second; or 0. */
double spi_key_rate(const double *times, size_t count);

#endif
