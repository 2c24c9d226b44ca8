/* A player's thumb, which changes its mind every second or two. A seed always gives the same play.
 *
 * After a warm-up comes a tour that every seed shares: a start, bends to either side, a run and a
 * stop. Then it roams again. */
#ifndef SPI_CLI_STICK_H
#define SPI_CLI_STICK_H

#include <stddef.h>
#include <stdint.h>

/* When each part of the play ends, in seconds. */
enum {
    SPI_STICK_WARM_UP_END = 12,
    SPI_STICK_TOUR_END = 17,
    SPI_STICK_END = 72,
};

typedef struct spi_wish {
    double effort; /* 0 stands, 1 walks and 2 runs */
    double turn;   /* radians a second */
    double until;
} spi_wish;

/* Set `random` to the seed, and zero the rest. */
typedef struct spi_stick {
    uint64_t random;
    spi_wish wish;
    size_t toured; /* wishes of the tour */
} spi_stick;

/* `time` never goes back. */
spi_wish spi_stick_read(spi_stick *stick, double time);

#endif
