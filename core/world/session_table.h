/* A world's sessions, by character.
 *
 * A game goes through its characters in much the same order in every frame, and by then a busy
 * server has lost them from its cache. So the lineup learns that order, and fetches the next
 * session while this one is worked on. The order changes no answer. */
#ifndef SPI_WORLD_LINEUP_H
#define SPI_WORLD_LINEUP_H

#include "base/table.h"
#include "core/world/session.h"

/* It must not move. */
typedef struct spi_lineup {
    spi_table by_character;
    spi_session_queue turns;
    spi_session *current; /* whose turn it last was, or NULL */
} spi_lineup;

void spi_lineup_init(spi_lineup *lineup, spi_table empty);

/* Destroys its sessions too. */
void spi_lineup_free(spi_lineup *lineup);

/* The character's session, or NULL. */
spi_session *spi_lineup_find(const spi_lineup *lineup, uint64_t character);

/* The same, for a command that is about to run. */
spi_session *spi_lineup_turn_to(spi_lineup *lineup, uint64_t character);

/* Takes the place of the character's earlier session, if it has one, which is then the caller's.
 * Returns false, with nothing changed, when memory runs out. */
bool spi_lineup_add(spi_lineup *lineup, spi_session *session);

/* The session is then the caller's. */
void spi_lineup_remove(spi_lineup *lineup, spi_session *session);

#endif
