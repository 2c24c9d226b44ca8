/* What a character's events follow on from, whichever world gives them. Each world counts cycles
 * from 1 and measures afresh, and may go away with cycles open. The game sees the numbers rise,
 * every cycle end once, and its measured rate go on. */
#ifndef SPI_SDK_SESSION_TOTALS_H
#define SPI_SDK_SESSION_TOTALS_H

#include "base/list.h"
#include "core/model/profile.h"
#include "sixphase.h"

struct spi_character;

typedef struct spi_region_totals {
    uint32_t before;  /* the cycles of earlier worlds */
    sp_cycle_end end; /* of its latest cycle, as it would be now; but for the strings */
    char context[SPI_MAX_NAME_SIZE + 1];
} spi_region_totals;

typedef struct spi_session_totals {
    spi_region_totals *regions; /* NULL in a client with no server, whose world never changes */
    spi_region_set cycling;     /* as far as its events have come */
    spi_link link;
    uint32_t resets;
    sp_end_reason closes_as; /* while a session is closed that the game has not; else 0 */
    spi_measurement measured;
} spi_session_totals;

/* A world has opened the character's session. */
void spi_totals_carry_over(struct spi_character *character);

/* Renumbers and notes an event, and returns whether the game is to have it. It is not if it has had
 * it from the SDK, or if it is of a cycle that nobody would end. `character` is the one that the
 * world knows by that id, or NULL. */
bool spi_totals_follow(sp_client *client, struct spi_character *character, sp_event *event);

/* For a play rate that was asked for since the character was last reset. */
void spi_totals_note_rate(struct spi_character *character, const sp_play_rate *rate);

/* Their world has gone: queues SP_END_DISCONNECTED for each open cycle, and withdraws its
 * forecasts. Returns false if memory ran out before the last, and can then be called again. */
bool spi_totals_end_world(sp_client *client);

/* Drops the cycles with no event, for a client that ends. */
void spi_totals_forget_cycles(sp_client *client);

#endif
