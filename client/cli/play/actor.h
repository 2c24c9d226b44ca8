/* One character that acts out a performance through the SDK, as a game's character would. */
#ifndef SPI_CLI_ACTOR_H
#define SPI_CLI_ACTOR_H

#include "client/cli/play/schedule.h"

/* Set the first four fields and zero the rest. A status is explained by sp_last_error. */
typedef struct spi_actor {
    const spi_clip_setup *setup;  /* borrowed */
    const spi_schedule *schedule; /* borrowed */
    uint64_t character;
    double scale; /* of the component, and so of its travel */

    spi_moment now;
    size_t next_action;
    bool acting;
} spi_actor;

/* The setup's profile must be defined. The session is named after the clip. */
sp_status spi_actor_open(const spi_actor *actor, sp_client *client);

/* Queues one frame: the boundaries that are due, a snapshot, and a request for a play rate. */
sp_status spi_actor_step(spi_actor *actor, sp_client *client, spi_moment moment);

/* Over the ground, in units a second, with its scale applied. */
float spi_actor_speed(const spi_actor *actor, double clip_time);

#endif
