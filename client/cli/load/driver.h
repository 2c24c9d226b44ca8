/* One connection of a trial: it sends its characters' frames, and checks what comes back.
 *
 * Characters are numbered from 0 across the trial and dealt to the connections in turn. 2n and
 * 2n + 1 are twins, so they live in different worlds whenever there are two. */
#ifndef SPI_CLI_DRIVER_H
#define SPI_CLI_DRIVER_H

#include "client/cli/load/clip_loop.h"
#include "client/cli/load/determinism_check.h"
#include "client/cli/load/frame_tracker.h"
#include "client/cli/load/outcome.h"

/* What a trial's drivers share. */
typedef struct spi_driver_shared {
    spi_clip_loop loop;
    spi_determinism_check *pairs; /* half as many as there are characters, rounded down */
    spi_outcome *outcome;
} spi_driver_shared;

/* Set the first two fields and zero the rest. Whatever goes wrong once it is open is a fault in the
 * shared outcome. */
typedef struct spi_driver {
    spi_driver_shared *shared;
    size_t index; /* also its first character */

    sp_client *client; /* NULL once it has ended */
    bool owed;         /* a reply may still come */
    double next_send;  /* the tracker's, or INFINITY once it has ended; kept, as all are scanned */
    uint64_t opening_ticks;
    uint64_t play_rates;
    uint64_t reconnects; /* moves from a server that drains; to be cut off ends it */
    spi_frame_tracker tracker;
} spi_driver;

/* Connects, and sends the ticks that open its characters. Close it even after a failure. */
bool spi_driver_open(spi_driver *driver, const sp_options *options, const spi_clip_setup *setup,
                     spi_error *error);
void spi_driver_close(spi_driver *driver);

/* Sets when its frames are due: the trial's `start`, and its own share of a frame later. */
void spi_driver_schedule(spi_driver *driver, double start);

/* Sends its next frame, whose time must have come. */
void spi_driver_send(spi_driver *driver);

/* Takes the replies that have come. */
void spi_driver_receive(spi_driver *driver);

/* Counts what is missing after `frames` frames, and stops comparing twins that lack answers. */
void spi_driver_settle(spi_driver *driver, uint64_t frames);

/* Compares all that the twins have received, once every driver has settled. */
void spi_drivers_finish(spi_driver_shared *shared);

#endif
