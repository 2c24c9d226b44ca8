/* A world's sessions, by character.
 *
 * A game goes through its characters in much the same order in every frame, and by then a busy
 * server has lost them from its cache. So the table learns that order, and fetches the next
 * session while this one is worked on. The order changes no answer. */
#ifndef SPI_WORLD_SESSION_TABLE_H
#define SPI_WORLD_SESSION_TABLE_H

#include "base/table.h"
#include "core/world/session.h"

typedef struct spi_session_table {
    spi_table by_character;
    spi_list turns;
    spi_session *current; /* whose turn it last was, or NULL */
} spi_session_table;

void spi_session_table_init(spi_session_table *sessions, spi_table empty);

/* Its sessions must have been removed. */
void spi_session_table_free(spi_session_table *sessions);

/* The character's session, or NULL. */
spi_session *spi_session_table_find(const spi_session_table *sessions, uint64_t character);

/* The same, for a command that is about to run. */
spi_session *spi_session_table_turn_to(spi_session_table *sessions, uint64_t character);

/* Takes the place of the character's earlier session, if it has one, which is then the caller's.
 * Returns false, with nothing changed, when memory runs out. */
bool spi_session_table_add(spi_session_table *sessions, spi_session *session);

/* The session is then the caller's. */
void spi_session_table_remove(spi_session_table *sessions, spi_session *session);

#endif
