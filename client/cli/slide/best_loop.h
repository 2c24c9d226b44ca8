/* Finds the stretch of a clip that loops best while its feet are busy. */
#ifndef SPI_CLI_BEST_LOOP_H
#define SPI_CLI_BEST_LOOP_H

#include "client/cli/slide/legs.h"

/* In the clip's time. At its end, the feet are where they began and move as they did. */
typedef struct spi_best_loop {
    double start;
    double seconds; /* 0 if nothing loops */
} spi_best_loop;

/* Looks at the first two minutes. Fails only when memory runs out. */
bool spi_best_loop_find(const spi_legs *legs, const spi_performance *performance,
                        spi_best_loop *best, spi_error *error);

#endif
