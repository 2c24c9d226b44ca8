/* The first difference between a recorded reply and today's. */
#ifndef SPI_CLI_REPLAY_DIFFERENCE_H
#define SPI_CLI_REPLAY_DIFFERENCE_H

#include "base/error.h"
#include "proto/recording/recording.h"

/* One side of it, as lines of ASCII JSON. Each is NULL where that side has none. */
typedef struct spi_difference_side {
    char *value;
    char *event; /* the whole response, play rate or the like that holds the value */
} spi_difference_side;

/* A zeroed one is no difference. */
typedef struct spi_difference {
    char field[128]; /* "responses[2].stage"; "reply" if only one side answered */
    bool has_character;
    uint64_t character;
    bool has_time;
    double time; /* of that character's last snapshot in the tick, or else of anybody's */
    spi_difference_side recorded;
    spi_difference_side now;
} spi_difference;

/* Fills a zeroed `difference`, which the caller frees whatever happens. Left out are `draining`,
 * the wording of refusals, and fields that either release lacks. `now` is absent if the server
 * refused the tick. Fails if a reply cannot be decoded, or memory runs out. */
bool spi_find_difference(const spi_recording_header *header, const spi_recorded_tick *recorded,
                         spi_recorded_bytes now, spi_difference *difference, spi_error *error);

void spi_difference_free(spi_difference *difference);

#endif
