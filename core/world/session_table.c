#include "core/world/lineup.h"

/* A processor drops prefetches once a few dozen are under way. So a session is fetched in two
 * parts, each a command before it is needed: the head, which takes a snapshot, and the rest. */
enum {
    CACHE_LINE = 64,
    LINES_AT_ONCE = 8,
    STRETCH = LINES_AT_ONCE * CACHE_LINE,
    HEAD_SIZE = 3 * STRETCH,
    MOST_FETCHED = 8 * STRETCH,
};

void spi_lineup_init(spi_lineup *lineup, spi_table empty) {
    *lineup = (spi_lineup){.by_character = empty};
    TAILQ_INIT(&lineup->turns);
}

void spi_lineup_free(spi_lineup *lineup) {
    spi_session *session = NULL;
    for (size_t cursor = 0; (session = spi_table_next(&lineup->by_character, &cursor));) {
        spi_session_destroy(session);
    }
    spi_table_free(&lineup->by_character);
}

spi_session *spi_lineup_find(const spi_lineup *lineup, uint64_t character) {
    return spi_table_find(&lineup->by_character, spi_id_key(character));
}

static spi_session *expected(const spi_lineup *lineup) {
    spi_session *next = lineup->current ? TAILQ_NEXT(lineup->current, in_turn) : NULL;
    return next ? next : TAILQ_FIRST(&lineup->turns);
}

/* It is inlined because GCC takes a function that only prefetches to do nothing, and drops it. */
SPI_SPECIALIZED void fetch(const spi_session *session, size_t from, size_t to) {
#pragma GCC unroll 8
    for (size_t at = from; at < MOST_FETCHED; at += STRETCH) {
        if (at >= to) {
            return;
        }
#pragma GCC unroll 8
        for (size_t line = 0; line < LINES_AT_ONCE; line++) {
            /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the session's end */
            __builtin_prefetch((const void *)((uintptr_t)session + at + line * CACHE_LINE), 1);
        }
    }
}

/* Whatever came out of turn is expected at that place from now on. */
static void take_turn(spi_lineup *lineup, spi_session *session) {
    if (lineup->current) {
        TAILQ_INSERT_AFTER(&lineup->turns, lineup->current, session, in_turn);
    } else {
        TAILQ_INSERT_HEAD(&lineup->turns, session, in_turn);
    }
    lineup->current = session;
}

static void give_up_turn(spi_lineup *lineup, spi_session *session) {
    if (lineup->current == session) {
        lineup->current = NULL;
    }
    TAILQ_REMOVE(&lineup->turns, session, in_turn);
}

spi_session *spi_lineup_turn_to(spi_lineup *lineup, uint64_t character) {
    spi_session *session = expected(lineup);
    bool alone = session == lineup->current; /* then each of its commands is a new turn */
    if (!alone && lineup->current && lineup->current->analyzer.character == character) {
        fetch(session, 0, HEAD_SIZE);
        return lineup->current;
    }
    if (session && session->analyzer.character == character) {
        lineup->current = session;
    } else if ((session = spi_lineup_find(lineup, character))) {
        give_up_turn(lineup, session);
        take_turn(lineup, session);
    } else {
        return NULL;
    }
    fetch(session, HEAD_SIZE, session->size);
    return session;
}

bool spi_lineup_add(spi_lineup *lineup, spi_session *session) {
    spi_session *earlier = spi_lineup_find(lineup, session->analyzer.character);
    if (!spi_table_put(&lineup->by_character, spi_id_key(session->analyzer.character), session)) {
        return false;
    }
    if (earlier) {
        give_up_turn(lineup, earlier);
    }
    take_turn(lineup, session);
    return true;
}

void spi_lineup_remove(spi_lineup *lineup, spi_session *session) {
    spi_table_remove(&lineup->by_character, spi_id_key(session->analyzer.character));
    give_up_turn(lineup, session);
}
