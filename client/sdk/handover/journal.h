/* The commands that a server has yet to answer, so that a world in this process can if it never
 * does. Requests for play rates are not among them: remote/pending_rates.h sees to those. */
#ifndef SPI_SDK_JOURNAL_H
#define SPI_SDK_JOURNAL_H

#include "client/sdk/client.h"

typedef struct spi_journal {
    spi_buffer entries; /* oldest first */
    spi_contexts *contexts;
    bool overflowed; /* it has had to leave some out, so none is of use until it is emptied */
} spi_journal;

/* One command. It borrows from the journal. */
typedef struct spi_journal_entry {
    uint64_t sequence; /* of the tick that carries it */
    spi_character *character;
    spi_command command;
    /* For a snapshot: the character's, just before it. Only their clocks and regions are of use. */
    const spi_window *windows;
    size_t window_count;
    bool replayed; /* a world in this process has had it */
} spi_journal_entry;

spi_journal spi_journal_make(sp_client *client);

/* It is then empty, and can be used again. */
void spi_journal_free(spi_journal *journal);

/* Makes room for a checked command, or returns false. */
bool spi_journal_prepare(spi_journal *journal, const spi_character *character,
                         const spi_command *command);

/* Copies the command that there is room for, unless it is of a kind that needs no answer. */
void spi_journal_add(spi_journal *journal, uint64_t sequence, spi_character *character,
                     const spi_command *command);

/* Drops the commands of the ticks up to this one. */
void spi_journal_forget_through(spi_journal *journal, uint64_t sequence);

/* Gives the next, or returns false after the last. Start with `*cursor` at 0, and add or drop
 * nothing on the way. */
bool spi_journal_next(const spi_journal *journal, size_t *cursor, spi_journal_entry *entry);

/* Notes that of the entry that spi_journal_next gave from this cursor. */
void spi_journal_mark_replayed(spi_journal *journal, size_t cursor);

#endif
