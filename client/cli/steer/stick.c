#include "client/cli/steer/stick.h"

#include <math.h>
#include <stdbool.h>

#include "base/memory.h"

static const double EFFORTS[] = {0, 0.6, 1, 1.5, 2};
static const double SHARPEST_TURN = 1.5;
static const double SHORTEST_WISH = 1; /* seconds */
static const double LONGEST_WISH = 2;

static const spi_wish TOUR[] = {
    {0, 0, SPI_STICK_WARM_UP_END},
    {1, 0.4, SPI_STICK_WARM_UP_END + 1.5},
    {2, -0.8, SPI_STICK_WARM_UP_END + 2.7},
    {1, 0.8, SPI_STICK_WARM_UP_END + 4},
    {0, 0, SPI_STICK_TOUR_END},
};
static const double TOUR_START = SPI_STICK_WARM_UP_END - 1.5;

/* From 0 up to 1, by Knuth's linear congruence. */
static double draw(spi_stick *stick) {
    stick->random = stick->random * 6364136223846793005U + 1442695040888963407U;
    return ldexp((double)(stick->random >> 11), -53);
}

static spi_wish roam(spi_stick *stick) {
    size_t choices = SPI_COUNT(EFFORTS);
    spi_wish wish = {.effort = EFFORTS[(size_t)(draw(stick) * (double)choices)]};
    if (draw(stick) < 0.5) {
        wish.turn = SHARPEST_TURN * (2 * draw(stick) - 1);
    }
    wish.until = stick->wish.until + SHORTEST_WISH + (LONGEST_WISH - SHORTEST_WISH) * draw(stick);
    if (stick->toured == 0) {
        wish.until = fmin(wish.until, TOUR_START);
    }
    return wish;
}

spi_wish spi_stick_read(spi_stick *stick, double time) {
    while (time >= stick->wish.until) {
        bool touring = stick->wish.until >= TOUR_START && stick->toured < SPI_COUNT(TOUR);
        stick->wish = touring ? TOUR[stick->toured++] : roam(stick);
    }
    return stick->wish;
}
