/* The machine's steady clock, for the server and the clients. The core never reads it. */
#ifndef SPI_BASE_CLOCK_H
#define SPI_BASE_CLOCK_H

#include <time.h>

/* Seconds since some moment in the past. */
static inline double spi_clock_seconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
