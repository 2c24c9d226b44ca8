/* The session that each character had where the replies have got to, which numbers its cycles and
 * tells the server's copies of pinned forecasts from learned ones. The game is a round trip ahead,
 * and may by now have closed the character, or opened it on a profile that pins other actions. */
#ifndef SPI_SDK_ACKED_SESSIONS_H
#define SPI_SDK_ACKED_SESSIONS_H

#include "client/sdk/client.h"

typedef struct spi_command_place {
    uint64_t sequence; /* of its tick */
    uint64_t index;    /* among that tick's commands */
} spi_command_place;

typedef struct spi_acked_sessions {
    spi_table characters;  /* held, by character */
    spi_buffer changes;    /* the opens and closes that the replies have not reached, in order */
    spi_buffer admissions; /* that have been told, and not yet taken; it has room for all to come */
} spi_acked_sessions;

/* A server would not open a character; or it has, when it was asked again. */
typedef struct spi_admission {
    spi_character *character; /* held */
    uint64_t sequence;
    bool admitted;
} spi_admission;

/* `allocator` must outlive it. */
spi_acked_sessions spi_acked_sessions_make(const spi_allocator *allocator);

/* It is then empty, and can be used again. */
void spi_acked_sessions_free(spi_acked_sessions *sessions);

/* Makes room to expect one change, or returns false. */
bool spi_acked_sessions_prepare(spi_acked_sessions *sessions);

/* Notes that this command opens a character as `opened`, or with NULL closes it. */
void spi_acked_sessions_expect(spi_acked_sessions *sessions, spi_command_place place, uint64_t id,
                               spi_character *opened);

/* The reply to this tick begins. */
void spi_acked_sessions_begin_reply(spi_acked_sessions *sessions, uint64_t sequence);

/* That reply says that the character was opened. Returns false when memory runs out. */
bool spi_acked_sessions_opened(spi_acked_sessions *sessions, uint64_t sequence, uint64_t id);

/* That reply refuses this command. If it is an opening, this makes an admission of that and returns
 * the character; else NULL. */
const spi_character *spi_acked_sessions_refused(spi_acked_sessions *sessions,
                                                spi_command_place refused);

/* Whether every opening has had its answer, and every admission has been taken. */
bool spi_acked_sessions_are_settled(const spi_acked_sessions *sessions);

/* Gives the oldest, whose character the caller then holds; or returns false. */
bool spi_acked_sessions_take_admission(spi_acked_sessions *sessions, spi_admission *admission);

#endif
