/* A clip's skeleton as a stick figure: which bones are drawn, and how they join. */
#ifndef SPI_CLI_STICK_H
#define SPI_CLI_STICK_H

#include "client/clips/clip_file.h"
#include "client/clips/motion/performance.h"
#include "core/model/profile.h"

typedef struct spi_joint {
    bool drawn;
    bool left; /* in a humanoid's left arm or leg */
    bool fork; /* limbs part here */
    int above; /* the nearest drawn bone that it hangs from, or SPI_CLIP_NO_PARENT */
} spi_joint;

/* It serves all the clips of one file. */
typedef struct spi_stick {
    spi_joint joints[SPI_CLIP_MAX_BONES];
} spi_stick;

/* Leaves out IK targets and other controls, fingers, the face, and bones too short to see. The
 * performance is of any of the file's clips. */
void spi_stick_find(spi_stick *stick, const spi_clip_set *file, const spi_performance *performance,
                    const spi_profile *profile);

#endif
