/* Whether two profiles say the same, however they were written. */
#ifndef SPI_MODEL_SAME_PROFILE_H
#define SPI_MODEL_SAME_PROFILE_H

#include "core/model/profile.h"

/* A default equals its value, a skeleton the parts found in it, and actions come in any order. */
bool spi_same_profile(const spi_profile *profile, const spi_profile *other);

#endif
