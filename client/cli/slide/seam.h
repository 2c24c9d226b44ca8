/* Finds the stretch of a clip that loops best while its feet are busy. */
#ifndef SPI_CLI_SEAM_H
#define SPI_CLI_SEAM_H

#include "client/cli/play/clip_setup.h"

/* In the clip's time. At its end, the feet are where they began and move as they did. */
typedef struct spi_seam {
    double start;
    double seconds; /* 0 if nothing loops */
} spi_seam;

/* Looks at the first two minutes. Fails only when memory runs out. */
bool spi_seam_find(const spi_clip_setup *setup, spi_seam *seam, spi_error *error);

#endif
