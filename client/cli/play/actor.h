/* One character that acts out a performance through the SDK, as a game's character would. */
#ifndef SPI_CLI_ACTOR_H
#define SPI_CLI_ACTOR_H

#include "client/cli/run/run.h"
#include "client/clips/performance.h"
#include "sixphase.h"

/* Set the first five fields and zero the rest. All is borrowed. The SDK reads poses through a
 * pointer to an open actor, so it must not move. A status is explained by sp_last_error. */
typedef struct spi_actor {
    const spi_performance *performance;
    uint64_t character;
    double scale;                  /* of the component, and so of its travel */
    const spi_run_action *actions; /* in order of time, and not overlapping */
    size_t action_count;

    double time;
    size_t next_action;
    bool acting;
} spi_actor;

/* Defines a profile from the performance's skeleton, with ALS's speeds and curves. */
sp_status spi_define_performance_profile(sp_client *client, const char *name,
                                         const spi_performance *performance);

sp_status spi_actor_open(spi_actor *actor, sp_client *client, const char *profile);

/* Queues one frame: the boundaries that are due, a snapshot, and a request for a play rate. */
sp_status spi_actor_step(spi_actor *actor, sp_client *client, double time);

/* Over the ground, in units a second, with its scale applied. */
float spi_actor_speed(const spi_actor *actor, double time);

#endif
