/* One run of a workload against a server, in an open loop: frames are due by the clock, whatever
 * has been answered, and one that is late is sent late and never skipped. */
#ifndef SPI_CLI_TRIAL_H
#define SPI_CLI_TRIAL_H

#include "client/cli/load/clip_loop.h"
#include "client/cli/load/outcome.h"
#include "client/cli/tools/remote.h"

typedef struct spi_trial {
    spi_remote remote;
    const spi_clip_setup *setup;
    spi_workload workload; /* of more connections than characters, the spare ones are not made */
    double patience;       /* seconds after its end at which what is unanswered is lost */
    void (*watch)(void *user, const spi_outcome *so_far); /* optional; called once a second */
    void *user;
} spi_trial;

/* Fails only if the characters cannot be opened: what goes wrong later is in `outcome`. An
 * interrupt makes the current frame the last. */
bool spi_trial_run(const spi_trial *trial, spi_outcome *outcome, spi_error *error);

#endif
