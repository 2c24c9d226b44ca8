/* One play of the steered game, with the SDK in this process, and how much its feet slid.
 *
 * The slide is read from the bones as they would be shown, where the clips have them on the ground.
 * The analyzer's own contacts have no part in it. */
#ifndef SPI_CLI_TAKE_H
#define SPI_CLI_TAKE_H

#include "base/buffer.h"
#include "client/cli/steer/walker.h"

typedef enum spi_take_method {
    SPI_TAKE_FORMULA,
    SPI_TAKE_TUNED,
    SPI_TAKE_MEASURED,
    SPI_TAKE_PLANTED,
    SPI_TAKE_METHOD_COUNT,
} spi_take_method;

/* One frame, from above. */
typedef struct spi_take_frame {
    spi_ground body;
    spi_ground soles[SPI_MAX_SOLE_POINTS];
    bool down[SPI_MAX_SOLE_POINTS];
} spi_take_frame;

/* Set the first five, and zero the rest. */
typedef struct spi_steered_take {
    const spi_moves *moves;
    spi_take_method method;
    double scale;
    double hertz;
    uint64_t seed;

    /* After the warm-up, and summed over the feet while each is down. */
    double slid;      /* by its stillest point */
    double travelled; /* by the body */
    spi_buffer tour;  /* of frames */
} spi_steered_take;

const char *spi_take_method_name(spi_take_method method);

/* Free the take also after a failure. */
bool spi_take_play(spi_steered_take *take, spi_error *error);
void spi_take_free(spi_steered_take *take);

/* As a share of the body's speed. */
static inline double spi_take_slide(const spi_steered_take *take) {
    return take->slid / take->travelled;
}

#endif
