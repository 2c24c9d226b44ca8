/* Which footfalls the game hears of. They are those that the world sees in the feet, but:
 *
 * - a clip whose footfalls were corrected tells its own instead;
 * - a gait's calibrated landing is made up for if none was seen, since in a quick run a whole
 *   stance can fall between two frames;
 * - a landing with no descent, as when an idle is keyed a little above its walk, makes no sound. */
#ifndef SPI_GODOT_STEPS_H
#define SPI_GODOT_STEPS_H

#include "client/godot/extension/leg.h"
#include "client/godot/extension/signals.h"

/* It starts zeroed. */
typedef struct spi_gd_foot_steps {
    char *name;
    bool down;
    bool made_up;            /* its last landing was */
    double landed_at;        /* on the character's clock */
    const spi_gd_mark *owed; /* a landing that its gait has passed, and the world has not seen */
} spi_gd_foot_steps;

/* It borrows all but `feet`, which has one for each leg. */
typedef struct spi_gd_steps {
    const spi_gd_signals *signals;
    const spi_gd_pose *pose;
    const spi_gd_transform *component;
    const spi_gd_leg *legs;
    spi_gd_foot_steps *feet;
    size_t count;
    bool corrected; /* the legs play such a clip */
} spi_gd_steps;

/* Set what it borrows first. Returns false when memory runs out; free it then too. */
bool spi_gd_steps_open(spi_gd_steps *steps, const sp_profile *profile);

void spi_gd_steps_see(spi_gd_steps *steps, const sp_footfall *footfall);

/* Call it once a frame, with the play that has the legs, or NULL if none has or they are in the
 * air. */
void spi_gd_steps_follow(spi_gd_steps *steps, const spi_gd_play *play);

void spi_gd_steps_free(spi_gd_steps *steps);

#endif
