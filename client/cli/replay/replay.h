/* Feeds a recording to a server, one tick at a time, and compares the replies. */
#ifndef SPI_CLI_REPLAY_REPLAY_H
#define SPI_CLI_REPLAY_REPLAY_H

#include <stdio.h>

#include "client/cli/replay/difference.h"
#include "client/cli/tools/remote.h"
#include "proto/recording/reader.h"

/* Start with a zeroed one, and close it whatever happens. */
typedef struct spi_replay {
    FILE *file;
    spi_recording_reader reader; /* has the header, and the end unless it was cut off */
    bool cut_off;
    uint64_t ticks;
    uint64_t different_ticks;
    uint64_t first_different_tick; /* counted from 1 */
    spi_difference difference;     /* the first */
    spi_error refusal;             /* why the server ended the world at a tick, if it did */
} spi_replay;

/* Reads as far as the header. */
bool spi_replay_open(spi_replay *replay, const char *path, spi_error *error);

/* Runs every tick, in a world that the server names, so that it replaces none. A difference is no
 * failure. After a failure, the counts and the difference hold for the ticks before it. */
bool spi_replay_run(spi_replay *replay, const spi_remote *remote, spi_error *error);

void spi_replay_close(spi_replay *replay);

#endif
