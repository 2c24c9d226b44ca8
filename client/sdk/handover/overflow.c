#include "client/sdk/handover/overflow.h"

#include "client/sdk/handover/replay.h"
#include "client/sdk/local/local.h"
#include "client/sdk/rebuild.h"

#define KNOCK_EVERY 1.0 /* seconds */

enum {
    MOST_KNOCKS = 256 /* at once */
};

static spi_character *with_id(const spi_pair *pair, uint64_t id) {
    return spi_table_find(&pair->client->characters, spi_id_key(id));
}

static bool send_to_server(spi_pair *pair, spi_character *character, spi_command command) {
    command.character = character->id;
    command.checked_for = character->profile;
    return pair->remote->run(pair->remote, character, &command, NULL) == SP_OK;
}

/* The server may still have the session that this one was to replace. */
static bool take_in(spi_pair *pair, spi_character *character, uint64_t sequence) {
    sp_client *client = pair->client;
    if (!pair->local) {
        pair->local = spi_local_backend_create(client);
        pair->rebuilds = client->rebuilds;
        pair->knock_at = client->remote->recovery.now + KNOCK_EVERY;
    }
    if (!pair->local ||
        !spi_pending_rates_answer(&client->remote->pending_rates, client, character) ||
        !spi_replay(pair, sequence - 1, character)) {
        return false;
    }
    if (with_id(pair, character->id) != character) {
        return spi_replay_dismiss(pair, character, SP_END_RESET);
    }
    character->overflows_in = client->rebuilds + 1;
    return send_to_server(pair, character, (spi_command){SPI_COMMAND_CLOSE});
}

static bool hand_over(spi_pair *pair, spi_character *character) {
    const spi_character *open = with_id(pair, character->id);
    character->overflows_in = 0;
    if (open != character) {
        return open || send_to_server(pair, character, (spi_command){SPI_COMMAND_CLOSE});
    }
    return spi_replay_dismiss(pair, character, SP_END_DISCONNECTED) &&
           spi_rebuild_session(pair->remote, character);
}

/* A server would open one whose profile has been replaced with the new definition. */
static bool knock(spi_pair *pair, size_t most) {
    sp_client *client = pair->client;
    pair->knock_at = client->remote->recovery.now + KNOCK_EVERY;
    spi_character *character = NULL;
    const spi_profile *sent_again = NULL;
    for (size_t cursor = 0;
         most > 0 && (character = spi_table_next(&client->characters, &cursor));) {
        spi_profile *profile = character->profile;
        if (spi_character_overflows(client, character) && !character->knocks &&
            spi_table_find(&client->profiles, spi_name_key(profile->name)) == profile) {
            character->knocks = true;
            most--;
            bool may_lack_profile = client->remote->stream.refused_profile && profile != sent_again;
            sent_again = profile;
            if ((may_lack_profile && !spi_rebuild_profile(client, pair->remote, profile)) ||
                !send_to_server(
                    pair, character,
                    (spi_command){SPI_COMMAND_OPEN, .open = {profile->name, character->name}})) {
                return false;
            }
        }
    }
    return true;
}

/* One character asks for all, and each that is let in brings two more. A refusal from before the
 * world moved is void, since the next server has been asked for that character too. */
bool spi_overflow_tend(spi_pair *pair) {
    spi_remote_backend *remote = pair->client->remote;
    size_t knocks = pair->local && remote->recovery.now >= pair->knock_at;
    bool is_open = remote->stream.phase == SPI_STREAM_OPEN;
    bool going = true;
    for (spi_admission told;
         going && spi_acked_sessions_take_admission(&remote->stream.sessions, &told);) {
        spi_character *character = told.character;
        bool knocked = character->knocks;
        character->knocks = false;
        if (told.admitted && is_open) {
            going = hand_over(pair, character);
            knocks += knocks < MOST_KNOCKS ? 2 : 0;
        } else if (!knocked && told.sequence > remote->recovery.moved_after) {
            going = take_in(pair, character, told.sequence);
        }
        spi_character_release(character);
    }
    return going && (knocks == 0 || !is_open || knock(pair, knocks));
}

bool spi_overflow_dismiss_all(spi_pair *pair) {
    spi_character *character = NULL;
    for (size_t cursor = 0; (character = spi_table_next(&pair->client->characters, &cursor));) {
        if (!spi_replay_dismiss(pair, character, SP_END_DISCONNECTED)) {
            return false;
        }
    }
    return true;
}
