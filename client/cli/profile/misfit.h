/* Where a profile's up axis, height or units are not those that a clip seems to have. */
#ifndef SPI_CLI_MISFIT_H
#define SPI_CLI_MISFIT_H

#include "client/clips/motion/performance.h"
#include "core/model/profile.h"

typedef struct spi_misfits {
    spi_error sentences[3];
    size_t count;
} spi_misfits;

/* `performance` is as the clip suggests it, with no hint from the profile. */
spi_misfits spi_find_misfits(const spi_profile *profile, const spi_performance *performance);

/* The same, on standard error. */
void spi_warn_of_misfits(const spi_profile *profile, const spi_performance *performance);

#endif
