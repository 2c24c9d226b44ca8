/* What a game needs of a file to move its character about: an idle, a walk and perhaps a run. */
#ifndef SPI_CLI_MOVES_H
#define SPI_CLI_MOVES_H

#include "client/cli/steer/move.h"
#include "client/clips/clip_file.h"

/* Of clips. For NULL, the plainest name that fits is taken; a file's only clip is both its idle and
 * its walk. */
typedef struct spi_move_names {
    const char *idle;
    const char *walk;
    const char *run;
} spi_move_names;

/* It points into itself and into the file, so it is never copied and the file outlives it. */
typedef struct spi_moves {
    spi_profile *profile;
    spi_legs legs;
    const spi_clip *idle;
    vec3s standing[SPI_MAX_LEG_POINTS]; /* the idle's first pose */
    spi_move walk;
    spi_move run;
} spi_moves;

/* `profile` is a file or a preset that gives the feet; with NULL they are found as `calibrate`
 * finds them. Free the moves also after a failure. */
bool spi_moves_find(spi_moves *moves, const spi_clip_set *file, const char *profile,
                    spi_move_names names, spi_error *error);
void spi_moves_free(spi_moves *moves);

#endif
