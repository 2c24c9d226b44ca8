#include "client/sdk/handover/replay.h"

#include "client/sdk/rebuild.h"

/* With the definition that it was opened with, which need no longer be that of its name. */
static bool open_locally(spi_pair *pair, spi_character *character) {
    spi_backend *local = pair->local;
    spi_profile *current =
        spi_table_find(&pair->client->profiles, spi_name_key(character->profile->name));
    bool outdated = current != character->profile;
    if ((outdated || !pair->stands_in) &&
        !spi_rebuild_profile(pair->client, local, character->profile)) {
        return false;
    }
    return spi_rebuild_session(local, character) &&
           (!outdated || local->define(local, current, NULL) == SP_OK);
}

/* As after any rebuild, a character's windows wait for its first snapshot: but they are those that
 * it had then, and the boundaries before it are in them. */
static bool replay_one(spi_pair *pair, const spi_journal_entry *entry) {
    spi_character *character = entry->character;
    spi_command_kind kind = entry->command.kind;
    if ((kind == SPI_COMMAND_OPEN || !character->session) && !open_locally(pair, character)) {
        return false;
    }
    if (kind == SPI_COMMAND_OPEN || (kind == SPI_COMMAND_BOUNDARY && character->rebuilt)) {
        return true;
    }
    if (kind == SPI_COMMAND_SNAPSHOT && character->rebuilt) {
        for (size_t i = 0; i < entry->window_count; i++) {
            if (spi_rebuild_window(pair->local, character, pair->journal.contexts,
                                   &entry->windows[i], entry->command.snapshot.time,
                                   NULL) != SP_OK) {
                return false;
            }
        }
        character->rebuilt = character->owes_windows = false;
    }
    return pair->local->run(pair->local, character, &entry->command, NULL) == SP_OK;
}

bool spi_replay(spi_pair *pair, uint64_t answered, spi_character *only) {
    bool going = !only || open_locally(pair, only);
    spi_journal_entry entry;
    for (size_t at = 0, next = 0; going && spi_journal_next(&pair->journal, &next, &entry);
         at = next) {
        if (entry.sequence > answered && (!only || entry.character == only)) {
            going = entry.replayed || replay_one(pair, &entry);
            spi_journal_mark_replayed(&pair->journal, at);
            pair->poses_replayed += going && !only && entry.command.kind == SPI_COMMAND_SNAPSHOT;
        }
    }
    return going && pair->local->flush(pair->local, NULL) == SP_OK;
}

bool spi_replay_dismiss(spi_pair *pair, spi_character *character, sp_end_reason reason) {
    if (!character->session) {
        return true;
    }
    spi_character_hold(character)->totals.closes_as = reason;
    bool closed = pair->local->run(pair->local, character,
                                   &(spi_command){SPI_COMMAND_CLOSE, character->id}, NULL) == SP_OK;
    character->totals.closes_as = 0;
    spi_character_release(character);
    return closed;
}
