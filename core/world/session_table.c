#include "core/world/session_table.h"

/* A processor drops prefetches once a few dozen are under way. So a session is fetched in two
 * parts, each a command before it is needed: the head, which takes a snapshot, and the rest. */
enum {
    CACHE_LINE = 64,
    LINES_AT_ONCE = 8,
    STRETCH = LINES_AT_ONCE * CACHE_LINE,
    HEAD_SIZE = 3 * STRETCH,
    MOST_FETCHED = 8 * STRETCH,
};

void spi_session_table_init(spi_session_table *sessions, spi_table empty) {
    *sessions = (spi_session_table){.by_character = empty};
}

void spi_session_table_free(spi_session_table *sessions) {
    spi_table_free(&sessions->by_character);
}

spi_session *spi_session_table_find(const spi_session_table *sessions, uint64_t character) {
    return spi_table_find(&sessions->by_character, spi_id_key(character));
}

static spi_session *expected(const spi_session_table *sessions) {
    spi_link *next = sessions->current ? sessions->current->in_turn.next : NULL;
    return SPI_LIST_ITEM(next ? next : sessions->turns.first, spi_session, in_turn);
}

/* It is inlined because GCC takes a function that only prefetches to do nothing, and drops it. */
SPI_SPECIALIZED void fetch(const spi_session *session, size_t from, size_t to) {
    SPI_UNROLLED
    for (size_t at = from; at < MOST_FETCHED; at += STRETCH) {
        if (at >= to) {
            return;
        }
        SPI_UNROLLED
        for (size_t line = 0; line < LINES_AT_ONCE; line++) {
            /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the session's end */
            SPI_PREFETCH((const void *)((uintptr_t)session + at + line * CACHE_LINE));
        }
    }
}

/* Whatever came out of turn is expected at that place from now on. */
static void take_turn(spi_session_table *sessions, spi_session *session) {
    spi_link *previous = sessions->current ? &sessions->current->in_turn : NULL;
    spi_list_insert(&sessions->turns, previous, &session->in_turn);
    sessions->current = session;
}

static void give_up_turn(spi_session_table *sessions, spi_session *session) {
    if (sessions->current == session) {
        sessions->current = NULL;
    }
    spi_list_remove(&sessions->turns, &session->in_turn);
}

spi_session *spi_session_table_turn_to(spi_session_table *sessions, uint64_t character) {
    spi_session *session = expected(sessions);
    bool alone = session == sessions->current; /* then each of its commands is a new turn */
    if (!alone && sessions->current && sessions->current->analyzer.character == character) {
        fetch(session, 0, HEAD_SIZE);
        return sessions->current;
    }
    if (session && session->analyzer.character == character) {
        sessions->current = session;
    } else if ((session = spi_session_table_find(sessions, character))) {
        give_up_turn(sessions, session);
        take_turn(sessions, session);
    } else {
        return NULL;
    }
    fetch(session, HEAD_SIZE, session->size);
    return session;
}

bool spi_session_table_add(spi_session_table *sessions, spi_session *session) {
    spi_session *earlier = spi_session_table_find(sessions, session->analyzer.character);
    if (!spi_table_put(&sessions->by_character, spi_id_key(session->analyzer.character), session)) {
        return false;
    }
    if (earlier) {
        give_up_turn(sessions, earlier);
    }
    take_turn(sessions, session);
    return true;
}

void spi_session_table_remove(spi_session_table *sessions, spi_session *session) {
    spi_table_remove(&sessions->by_character, spi_id_key(session->analyzer.character));
    give_up_turn(sessions, session);
}
