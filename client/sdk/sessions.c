/* Opening and closing characters, previews, and requests for play rates. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "client/sdk/client.h"
#include "client/sdk/sized.h"
#include "core/model/block.h"
#include "core/model/name.h"

void spi_character_release(spi_character *character) {
    if (character && --character->holders == 0) {
        spi_profile *profile = character->profile;
        spi_release(profile->allocator, character);
        spi_profile_release(profile);
    }
}

void spi_character_close(sp_client *client, spi_character *character) {
    client->latest = NULL;
    if (character) {
        if (character->timeline) {
            spi_timeline_free(character->timeline);
            character->timeline = NULL;
        }
        spi_release(&client->allocator, character->source_bones);
        spi_character_release(character);
    }
}

/* A world that can change hands needs the timeline and the totals. Any other needs only a timeline,
 * and that only for pinned actions. Returns NULL while the block is measured. */
static spi_character *lay_out(const sp_client *client, const spi_profile *profile, const char *name,
                              spi_block *block) {
    bool has_timeline =
        !profile->motion.disable_signals && (client->remote || profile->action_count > 0);
    spi_character *character = spi_block_take(block, spi_character, 1);
    spi_timeline *timeline = spi_block_take(block, spi_timeline, has_timeline);
    spi_region_totals *regions =
        spi_block_take(block, spi_region_totals, client->remote ? profile->region_count : 0);
    spi_pose poses[2] = {0};
    for (int i = 0; has_timeline && spi_client_tells_hits(client) && i < 2; i++) {
        poses[i] = spi_pose_lay_out(profile, block);
    }
    char *text = spi_block_take(block, char, strlen(name) + 1);
    if (character && has_timeline) {
        *timeline = (spi_timeline){.last = poses[0], .next = poses[1]};
    }
    if (character) {
        character->timeline = has_timeline ? timeline : NULL;
        character->totals.regions = client->remote ? regions : NULL;
        character->name = memcpy(text, name, strlen(name) + 1);
    }
    return character;
}

/* What it needs once it moves or acts is allocated now, so that no later frame has to. */
static spi_character *make_character(sp_client *client, uint64_t id, const sp_session *session,
                                     spi_profile *profile) {
    const char *name = spi_text_or_empty(session->name);
    spi_block block = {0};
    lay_out(client, profile, name, &block);
    block = (spi_block){.memory = spi_allocate_zeroed(&client->allocator, 1, block.size)};
    spi_character *character = lay_out(client, profile, name, &block);
    if (!character) {
        return NULL;
    }
    character->id = id;
    character->profile = spi_profile_hold(profile);
    character->holders = 1;
    character->scale = 1;
    character->watermark = SPI_EMPTY_WATERMARK;
    character->preview = session->flags & SP_SESSION_PREVIEW;
    if (character->timeline && !spi_timeline_init(character->timeline, profile, id,
                                                  character->preview, &client->timelines)) {
        spi_character_close(client, character);
        return NULL;
    }
    return character;
}

static sp_status start_session(sp_client *client, spi_character *character) {
    spi_character *earlier = spi_table_find(&client->characters, spi_id_key(character->id));
    spi_timeline *replaced = earlier ? earlier->timeline : NULL;
    spi_command close = {SPI_COMMAND_CLOSE};
    spi_command open = {SPI_COMMAND_OPEN,
                        .open = {character->profile->name, character->name, character->preview}};
    sp_status status = replaced ? spi_timeline_prepare(replaced, &close, &client->error) : SP_OK;
    if (status == SP_OK) {
        status = spi_client_run(client, character, &open);
    }
    if (status == SP_OK) {
        spi_table_put(&client->characters, spi_id_key(character->id), character);
    }
    if (status == SP_OK && replaced) {
        spi_timeline_follow(replaced, &close);
    }
    spi_character_close(client, status == SP_OK ? earlier : character);
    return status;
}

static sp_status open_character(sp_client *client, uint64_t id, const sp_session *given) {
    spi_error *error = &client->error;
    sp_session session;
    if (!spi_sized_read(SPI_LAYOUT(sp_session), given, &session, error) ||
        !spi_flags_check("the session's flags", session.flags, SP_SESSION_PREVIEW, error)) {
        return SP_BAD_COMMAND;
    }
    spi_profile *profile = spi_client_find_profile(client, session.profile);
    if (!profile) {
        return SP_NO_PROFILE;
    }
    sp_status status = spi_name_check(session.name, "the session's name", error);
    if (status != SP_OK) {
        return status;
    }
    spi_character *character = spi_table_reserve(&client->characters, client->characters.count + 1)
                                   ? make_character(client, id, &session, profile)
                                   : NULL;
    return character ? start_session(client, character) : spi_refuse_memory(error, "to open it");
}

sp_status sp_open(sp_client *client, uint64_t character, const sp_session *session) {
    sp_status status = spi_client_check(client);
    if (status != SP_OK) {
        return status;
    }
    return spi_client_blame(client, character, open_character(client, character, session));
}

sp_status sp_close(sp_client *client, uint64_t character) {
    spi_character *open = spi_client_find(client, character);
    if (!open) {
        return spi_client_refuse_stranger(client, character);
    }
    sp_status status = spi_client_run(client, open, &(spi_command){SPI_COMMAND_CLOSE});
    if (status == SP_OK) {
        spi_table_remove(&client->characters, spi_id_key(character));
        spi_character_close(client, open);
    }
    return spi_client_blame(client, character, status);
}

sp_status sp_required_bones(sp_client *client, uint64_t character, const char *const **names,
                            size_t *count) {
    spi_character *open = spi_client_find(client, character);
    if (names) {
        *names = open ? open->profile->bones : NULL;
    }
    if (count) {
        *count = open ? open->profile->bone_count : 0;
    }
    if (!open) {
        return spi_client_refuse_stranger(client, character);
    }
    if (!names || !count) {
        spi_fail(&client->error, "`names` or `count` is NULL; sp_required_bones fills both");
        return spi_client_blame(client, character, SP_BAD_COMMAND);
    }
    return SP_OK;
}

sp_status sp_reset(sp_client *client, uint64_t character) {
    spi_character *open = spi_client_find(client, character);
    if (!open) {
        return spi_client_refuse_stranger(client, character);
    }
    sp_status status = spi_client_run(client, open, &(spi_command){SPI_COMMAND_RESET});
    if (status == SP_OK) {
        open->watermark = SPI_EMPTY_WATERMARK;
        open->totals.measured = (spi_measurement){0};
        open->totals.resets++;
    }
    return spi_client_blame(client, character, status);
}

static sp_status check_advance(const spi_profile *profile, double time, spi_error *error) {
    if (profile->motion.disable_signals || profile->motion.disable_region_signals) {
        return spi_refuse(error, SP_ANALYSIS_DISABLED,
                          "a preview needs signals; clear %s in profile \"%s\"",
                          profile->motion.disable_signals ? "SP_PROFILE_DISABLE_SIGNALS"
                                                          : "SP_PROFILE_DISABLE_REGION_SIGNALS",
                          profile->name);
    }
    if (!isfinite(time)) {
        return spi_refuse(error, SP_NOT_FINITE, "the time to advance to is %g; give a finite one",
                          time);
    }
    return SP_OK;
}

/* An advance that fails is sent all the same, because its refusal resets the signal state. */
static sp_status advance(sp_client *client, spi_character *character, double time) {
    if (!character->preview) {
        return spi_refuse(&client->error, SP_BAD_COMMAND,
                          "only a preview can be advanced; open it with SP_SESSION_PREVIEW");
    }
    sp_status status = check_advance(character->profile, time, &client->error);
    spi_command command = {SPI_COMMAND_ADVANCE, .advance_time = time};
    sp_status queued = spi_client_run(client, character, &command);
    if (status != SP_OK) { /* the server makes its own note of this one */
        character->quiet_until = client->flushes + 1;
    }
    return queued == SP_OK ? status : queued;
}

sp_status sp_advance(sp_client *client, uint64_t character, double time) {
    spi_character *open = spi_client_find(client, character);
    if (!open) {
        return spi_client_refuse_stranger(client, character);
    }
    return spi_client_blame(client, character, advance(client, open, time));
}

static sp_status request_play_rate(sp_client *client, spi_character *character,
                                   const sp_locomotion *given) {
    sp_locomotion own;
    if (!spi_sized_read(SPI_LAYOUT(sp_locomotion), given, &own, &client->error)) {
        return SP_BAD_COMMAND;
    }
    spi_command command;
    command.kind = SPI_COMMAND_LOCOMOTION;
    command.locomotion = (spi_locomotion){own.speed, own.gait, own.crouch, own.scale};
    sp_status status = spi_locomotion_check(&command.locomotion, &client->error);
    return status == SP_OK ? spi_client_run(client, character, &command) : status;
}

SPI_HOT static sp_status find_and_request(sp_client *client, uint64_t character,
                                          const sp_locomotion *locomotion) {
    spi_character *open = spi_client_find(client, character);
    if (!open) {
        return spi_client_refuse_stranger(client, character);
    }
    return spi_client_blame(client, character, request_play_rate(client, open, locomotion));
}

sp_status sp_request_play_rate(sp_client *client, uint64_t character,
                               const sp_locomotion *locomotion) {
    return find_and_request(client, character, locomotion);
}
