/* Streams one character's performance to a world, and collects the answers. */
#ifndef SPI_CLI_PLAYBACK_H
#define SPI_CLI_PLAYBACK_H

#include "client/cli/play/character.h"
#include "client/cli/run/run.h"
#include "client/cli/shell/terminal.h"
#include "client/cli/tools/remote.h"

/* Adds each region's mean speed between two moments of one play to the run. It is measured from the
 * poses that are sent, with no smoothing. Fails when memory runs out. */
bool spi_measure_region_speeds(const spi_clip_setup *setup, spi_moment from, spi_moment to,
                               spi_run *run);

typedef struct spi_playback {
    const spi_remote *remote;
    bool fast;          /* do not wait for the clock */
    spi_terminal *json; /* gets each reply as a line, but for a rehearsal's; may be NULL */

    /* May be NULL. Called once the character is open, and then before each tick. Returning false
     * stops the performance there, which is no failure. */
    bool (*watch)(void *user, const spi_run *run);
    void *user;
} spi_playback;

/* Closes the character at the end, so that every cycle ends. Fails if anything is refused,
 * or a server is absent, leaves or stalls. The caller frees `run` either way. */
bool spi_playback_run(const spi_playback *playback, spi_character *character, spi_run *run,
                      spi_error *error);

#endif
