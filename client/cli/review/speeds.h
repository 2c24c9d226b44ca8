/* How fast the fastest region goes through a clip, about the body's center. It owes nothing to the
 * search for hits, so a hit that was missed shows in it. */
#ifndef SPI_CLI_SPEEDS_H
#define SPI_CLI_SPEEDS_H

#include "client/cli/review/actor.h"

enum {
    SPI_MAX_SPEEDS = 160
};

typedef struct spi_speeds {
    float values[SPI_MAX_SPEEDS]; /* in heights a second: the top speed in each equal share of it */
    size_t count;
    float top;
    double top_time;
    int top_region; /* -1 if nothing moves */
} spi_speeds;

spi_speeds spi_speeds_measure(const spi_actor *actor);

#endif
