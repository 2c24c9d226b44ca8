/* Closes the loop as a game would, once for each way to get a play rate.
 *
 * The game sets the speed and moves the component. The gait plays in place, at the rate and the
 * stride blend that the world answered a few ticks ago, and its poses go back to the world. */
#ifndef SPI_CLI_RATE_COMPARISON_H
#define SPI_CLI_RATE_COMPARISON_H

#include "client/cli/slide/gait.h"
#include "client/cli/tools/remote.h"

enum {
    SPI_COMPARISON_LATENCY = 3 /* ticks from a request until its answer is played */
};

/* The first three have the profile's authored speeds; the last two have the gait's own instead. */
typedef enum spi_rate_method {
    SPI_METHOD_ALS,
    SPI_METHOD_CORRECTED,
    SPI_METHOD_MEASURED,
    SPI_METHOD_TUNED_ALS,
    SPI_METHOD_TUNED_CORRECTED,
    SPI_METHOD_COUNT,
} spi_rate_method;

typedef struct spi_comparison {
    const spi_gait *gait; /* which has a speed */
    const spi_remote *remote;
    double scale;
    double speed; /* units a second, above 0 */
    double hertz;
} spi_comparison;

/* Means over whole loops, once the rate has settled. Slides are in units a second along the travel,
 * and positive when the planted feet are dragged forward. */
typedef struct spi_comparison_result {
    bool finished; /* else its loops took too many ticks, and nothing more is known */
    bool clamped;
    bool measured; /* the rate came from a measurement */
    double rate;
    double stride_blend;
    double steps_per_second;
    double slide;          /* from the poses that were sent; NaN if no tick met a planted foot */
    double reported_slide; /* by the world; NaN if it saw no stance */
} spi_comparison_result;

/* ALS's gait, from 1 to 3, whose authored speed fits best: the one that the clip would play as. */
int spi_comparison_gait(const spi_gait *gait, float *authored_speed);

/* Goes as fast as the world answers, with the same result at any pace. An interrupt ends it
 * early, which is no failure. */
bool spi_comparison_run(const spi_comparison *comparison,
                        spi_comparison_result results[SPI_METHOD_COUNT], spi_error *error);

#endif
