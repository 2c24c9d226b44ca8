#include "client/sdk/remote/acked_sessions.h"

typedef struct change {
    spi_command_place place;
    uint64_t id;
    spi_character *opened; /* held; NULL for a close */
} change;

spi_acked_sessions spi_acked_sessions_make(const spi_allocator *allocator) {
    return (spi_acked_sessions){.characters.allocator = allocator,
                                .changes.allocator = allocator,
                                .admissions.allocator = allocator};
}

bool spi_acked_sessions_prepare(spi_acked_sessions *sessions) {
    size_t expected = sessions->changes.size / sizeof(change) + 1;
    return spi_buffer_reserve(&sessions->changes, sizeof(change)) &&
           spi_buffer_reserve(&sessions->admissions, expected * sizeof(spi_admission));
}

void spi_acked_sessions_expect(spi_acked_sessions *sessions, spi_command_place place, uint64_t id,
                               spi_character *opened) {
    change expected = {place, id, opened ? spi_character_hold(opened) : NULL};
    spi_buffer_append(&sessions->changes, &expected, sizeof expected);
}

/* Takes the oldest change, unless it belongs to a tick after `sequence`. */
static bool take(spi_acked_sessions *sessions, uint64_t sequence, change *oldest) {
    if (sessions->changes.size == 0) {
        return false;
    }
    *oldest = *(const change *)sessions->changes.bytes;
    if (oldest->place.sequence > sequence) {
        return false;
    }
    spi_buffer_consume(&sessions->changes, sizeof *oldest);
    return true;
}

static void strike_off(spi_acked_sessions *sessions, uint64_t id) {
    spi_character_release(spi_table_remove(&sessions->characters, spi_id_key(id)));
}

/* A close has no answer. An open that had none was refused, and changed nothing. */
static void pass(spi_acked_sessions *sessions, change unanswered) {
    if (!unanswered.opened) {
        strike_off(sessions, unanswered.id);
    }
    spi_character_release(unanswered.opened);
}

static void pass_through(spi_acked_sessions *sessions, uint64_t sequence) {
    for (change oldest; take(sessions, sequence, &oldest);) {
        pass(sessions, oldest);
    }
}

void spi_acked_sessions_begin_reply(spi_acked_sessions *sessions, uint64_t sequence) {
    pass_through(sessions, sequence - 1);
}

static void tell(spi_acked_sessions *sessions, change open, bool admitted) {
    spi_admission admission = {spi_character_hold(open.opened), open.place.sequence, admitted};
    spi_buffer_append(&sessions->admissions, &admission, sizeof admission);
}

bool spi_acked_sessions_take_admission(spi_acked_sessions *sessions, spi_admission *admission) {
    if (sessions->admissions.size == 0) {
        return false;
    }
    *admission = *(const spi_admission *)sessions->admissions.bytes;
    spi_buffer_consume(&sessions->admissions, sizeof *admission);
    return true;
}

bool spi_acked_sessions_are_settled(const spi_acked_sessions *sessions) {
    const change *changes = (const change *)sessions->changes.bytes;
    for (size_t i = 0; i < sessions->changes.size / sizeof *changes; i++) {
        if (changes[i].opened) {
            return false;
        }
    }
    return sessions->admissions.size == 0;
}

const spi_character *spi_acked_sessions_refused(spi_acked_sessions *sessions,
                                                spi_command_place refused) {
    while (sessions->changes.size > 0) {
        change oldest = *(const change *)sessions->changes.bytes;
        if (oldest.place.sequence > refused.sequence || oldest.place.index > refused.index) {
            break;
        }
        spi_buffer_consume(&sessions->changes, sizeof oldest);
        bool found = oldest.opened && oldest.place.index == refused.index;
        if (found) {
            tell(sessions, oldest, false);
        }
        pass(sessions, oldest);
        if (found) {
            return oldest.opened;
        }
    }
    return NULL;
}

static bool acknowledge(spi_acked_sessions *sessions, change open) {
    if (open.opened->knocks) {
        tell(sessions, open, true);
        spi_character_release(open.opened);
        return true;
    }
    strike_off(sessions, open.id);
    spi_totals_carry_over(open.opened);
    bool kept = spi_table_put(&sessions->characters, spi_id_key(open.id), open.opened);
    if (!kept) {
        spi_character_release(open.opened);
    }
    return kept;
}

bool spi_acked_sessions_opened(spi_acked_sessions *sessions, uint64_t sequence, uint64_t id) {
    for (change oldest; take(sessions, sequence, &oldest);) {
        if (oldest.opened && oldest.id == id) {
            return acknowledge(sessions, oldest);
        }
        pass(sessions, oldest);
    }
    return true;
}

void spi_acked_sessions_free(spi_acked_sessions *sessions) {
    pass_through(sessions, UINT64_MAX);
    spi_character *character = NULL;
    for (size_t cursor = 0; (character = spi_table_next(&sessions->characters, &cursor));) {
        spi_character_release(character);
    }
    for (spi_admission told; spi_acked_sessions_take_admission(sessions, &told);) {
        spi_character_release(told.character);
    }
    spi_buffer_free(&sessions->admissions);
    spi_table_free(&sessions->characters);
    spi_buffer_free(&sessions->changes);
}
