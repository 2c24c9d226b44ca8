/* One character that plays a performance through the SDK, as a game's character would. */
#ifndef SPI_CLI_CHARACTER_H
#define SPI_CLI_CHARACTER_H

#include "client/cli/play/schedule.h"

/* Set the first four fields and zero the rest. A status is explained by sp_last_error. */
typedef struct spi_character {
    const spi_clip_setup *setup;  /* borrowed */
    const spi_schedule *schedule; /* borrowed */
    uint64_t id;
    double scale; /* of the component, and so of its travel */

    spi_moment now;
    size_t next_action;
    bool acting;
} spi_character;

/* The setup's profile must be defined. The session is named after the clip. */
sp_status spi_character_open(const spi_character *character, sp_client *client);

/* Queues one frame: the boundaries that are due, a snapshot, and a request for a play rate. */
sp_status spi_character_step(spi_character *character, sp_client *client, spi_moment moment);

/* Over the ground, in units a second, with its scale applied. */
float spi_character_speed(const spi_character *character, double clip_time);

#endif
