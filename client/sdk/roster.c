#include "client/sdk/roster.h"

typedef struct change {
    uint64_t sequence;
    uint64_t character;
    spi_tally *tally; /* held; NULL for a close */
} change;

spi_roster spi_roster_make(const spi_allocator *allocator) {
    return (spi_roster){.tallies.allocator = allocator, .changes.allocator = allocator};
}

bool spi_roster_prepare(spi_roster *roster) {
    return spi_buffer_reserve(&roster->changes, sizeof(change)) != NULL;
}

void spi_roster_expect(spi_roster *roster, uint64_t sequence, uint64_t character,
                       spi_tally *tally) {
    change expected = {sequence, character, spi_tally_hold(tally)};
    spi_buffer_append(&roster->changes, &expected, sizeof expected);
}

/* Takes the oldest change, unless it belongs to a tick after `sequence`. */
static bool take(spi_roster *roster, uint64_t sequence, change *oldest) {
    if (roster->changes.size == 0) {
        return false;
    }
    *oldest = *(const change *)roster->changes.bytes;
    if (oldest->sequence > sequence) {
        return false;
    }
    spi_buffer_consume(&roster->changes, sizeof *oldest);
    return true;
}

static void strike_off(spi_roster *roster, uint64_t character) {
    spi_tally_release(spi_table_remove(&roster->tallies, spi_id_key(character)));
}

/* A close has no answer. An open that had none was refused, and changed nothing. */
static void pass(spi_roster *roster, change unanswered) {
    if (!unanswered.tally) {
        strike_off(roster, unanswered.character);
    }
    spi_tally_release(unanswered.tally);
}

static void pass_through(spi_roster *roster, uint64_t sequence) {
    for (change oldest; take(roster, sequence, &oldest);) {
        pass(roster, oldest);
    }
}

void spi_roster_begin_reply(spi_roster *roster, uint64_t sequence) {
    pass_through(roster, sequence - 1);
}

static bool enrol(spi_roster *roster, change opened) {
    strike_off(roster, opened.character);
    spi_tally_carry_over(opened.tally);
    bool enrolled = spi_table_put(&roster->tallies, spi_id_key(opened.character), opened.tally);
    if (!enrolled) {
        spi_tally_release(opened.tally);
    }
    return enrolled;
}

bool spi_roster_opened(spi_roster *roster, uint64_t sequence, uint64_t character) {
    for (change oldest; take(roster, sequence, &oldest);) {
        if (oldest.tally && oldest.character == character) {
            return enrol(roster, oldest);
        }
        pass(roster, oldest);
    }
    return true;
}

spi_tally *spi_roster_find(const spi_roster *roster, uint64_t character) {
    return spi_table_find(&roster->tallies, spi_id_key(character));
}

bool spi_roster_is_copy(const spi_roster *roster, const sp_event *event) {
    if (event->kind != SP_EVENT_FORECAST) {
        return false;
    }
    const spi_tally *tally = spi_roster_find(roster, event->character);
    return tally && spi_profile_find_action(tally->profile, event->forecast.context);
}

void spi_roster_free(spi_roster *roster) {
    pass_through(roster, UINT64_MAX);
    spi_tally *tally = NULL;
    for (size_t cursor = 0; (tally = spi_table_next(&roster->tallies, &cursor));) {
        spi_tally_release(tally);
    }
    spi_table_free(&roster->tallies);
    spi_buffer_free(&roster->changes);
}
