/* The session that each character had where the replies have got to, which numbers its cycles and
 * tells the server's copies of pinned forecasts from learned ones. The game is a round trip ahead,
 * and may by now have closed the character, or opened it on a profile that pins other actions. */
#ifndef SPI_SDK_ROSTER_H
#define SPI_SDK_ROSTER_H

#include "base/buffer.h"
#include "base/table.h"
#include "client/sdk/tally.h"
#include "sixphase.h"

typedef struct spi_roster {
    spi_table tallies;  /* held, by character */
    spi_buffer changes; /* the opens and closes that the replies have not reached, in order */
} spi_roster;

/* `allocator` must outlive the roster. */
spi_roster spi_roster_make(const spi_allocator *allocator);

/* It is then empty, and can be used again. */
void spi_roster_free(spi_roster *roster);

/* Makes room to expect one change, or returns false. */
bool spi_roster_prepare(spi_roster *roster);

/* Notes that tick `sequence` opens a character with `tally`, or with NULL closes it. */
void spi_roster_expect(spi_roster *roster, uint64_t sequence, uint64_t character, spi_tally *tally);

/* The reply to this tick begins. */
void spi_roster_begin_reply(spi_roster *roster, uint64_t sequence);

/* That reply says that the character was opened. Returns false when memory runs out. */
bool spi_roster_opened(spi_roster *roster, uint64_t sequence, uint64_t character);

/* NULL if the character is not open. */
spi_tally *spi_roster_find(const spi_roster *roster, uint64_t character);

/* Whether an event of a reply is the forecast of a pinned strike. */
bool spi_roster_is_copy(const spi_roster *roster, const sp_event *event);

#endif
