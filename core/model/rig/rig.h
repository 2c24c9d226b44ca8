/* Finds the parts of a humanoid from its bone names alone. */
#ifndef SPI_RIG_RIG_H
#define SPI_RIG_RIG_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

enum {
    SPI_RIG_ABSENT = -1
};

/* Each part is an index into the names. Only those that say so may be SPI_RIG_ABSENT. */
typedef struct spi_rig_leg {
    int hip;  /* the thigh's bone; may be absent, and then so is the knee */
    int knee; /* the shin's */
} spi_rig_leg;

typedef struct spi_rig_side {
    int hand; /* the palm or the forearm, where no hand is named */
    int foot; /* at the ankle */
    int toe;  /* the ball of the foot; may be absent */
    spi_rig_leg leg;
} spi_rig_side;

typedef struct spi_rig {
    int hips;  /* may be absent, if there is a chest */
    int torso; /* the chest or the top of the spine, else the hips */
    int head;
    spi_rig_side left;
    spi_rig_side right;
} spi_rig;

/* Of two bones with one name, the first counts. Returns false when a part cannot be told, and
 * `error` then names every part that is lacking. Allocates nothing. */
bool spi_rig_find(const char *const *names, size_t count, spi_rig *rig, spi_error *error);

#endif
