/* Which way a character faces, from its poses. */
#ifndef SPI_CLI_FACING_H
#define SPI_CLI_FACING_H

#include "client/clips/clip_file.h"
#include "core/model/profile.h"

/* For a profile whose bones the clips have. `forward` is left as it is if the character faces no
 * one way, as in captures that roam about a stage. */
void spi_find_facing(const spi_clip_file *file, const spi_profile *profile, float forward[3]);

#endif
