/* How fast each region of a performance really moves, from the poses that an actor sends.
 *
 * Nothing is smoothed, so this is what the server had to work with, and not what it made of it. */
#ifndef SPI_CLI_SPEEDOMETER_H
#define SPI_CLI_SPEEDOMETER_H

#include "client/cli/run/run.h"
#include "client/clips/performance.h"

enum {
    SPI_NO_FOLLOWED_BONE = -1
};

typedef struct spi_speedometer {
    const spi_performance *performance; /* borrowed */
    struct {
        const char *name;
        int bone; /* in the skeleton; SPI_NO_FOLLOWED_BONE for the component's travel */
    } regions[SPI_MAX_REGIONS];
    size_t region_count;
} spi_speedometer;

/* Follows the regions that a server gives a profile with only the performance's skeleton. */
bool spi_speedometer_open(spi_speedometer *meter, const spi_performance *performance,
                          spi_error *error);

/* Adds each region's mean speed between two times to the run. Fails when memory runs out. */
bool spi_speedometer_read(const spi_speedometer *meter, double from, double to, spi_run *run);

#endif
