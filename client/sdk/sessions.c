/* Opening and closing characters, previews, and requests for play rates. */
#include <math.h>
#include <string.h>

#include "base/nearest.h"
#include "base/text.h"
#include "client/sdk/client.h"
#include "client/sdk/sized.h"
#include "core/model/name.h"

static size_t signalling_regions(const spi_profile *profile) {
    return profile->motion.disable_signals ? 0 : profile->region_count;
}

void spi_character_free(sp_client *client, spi_character *character) {
    client->latest = NULL;
    if (character) {
        client->regions -= signalling_regions(character->profile);
        spi_timeline_destroy(character->timeline);
        spi_tally_clear_basis(character->tally);
        spi_tally_release(character->tally);
        spi_profile_release(character->profile);
        spi_release(&client->allocator, character->source_bones);
        spi_release(&client->allocator, character);
    }
}

/* Queues an open or a close, and notes it for when its reply comes. */
static sp_status queue_change(sp_client *client, spi_character *character, spi_request request) {
    spi_stream *stream = &client->stream;
    if (!spi_roster_prepare(&stream->roster)) {
        return spi_client_refuse_memory(client);
    }
    sp_status status = spi_client_queue_for(client, character, &request);
    if (status == SP_OK && !spi_client_is_cut_off(client)) {
        spi_roster_expect(&stream->roster, stream->outbox.sequence, character->id,
                          request.kind == SPI_REQUEST_OPEN ? character->tally : NULL);
    }
    return status;
}

/* `earlier` is the character that this one replaces, or NULL. What a character needs once it moves
 * or acts is allocated now, so that no later frame has to. */
static sp_status queue_open(sp_client *client, spi_character *character,
                            const spi_character *earlier) {
    character->tally = spi_tally_create(character->profile);
    if (!character->tally || !spi_cycles_reserve(&client->cycles, client->regions) ||
        !spi_timeline_create(character->profile, character->id, character->preview,
                             &client->tidings, &character->timeline)) {
        return spi_client_refuse_memory(client);
    }
    spi_request request = {
        .kind = SPI_REQUEST_OPEN,
        .open = {character->name, character->preview, earlier ? earlier->profile : NULL},
    };
    spi_timeline *replaced = earlier ? earlier->timeline : NULL;
    sp_status status = spi_timeline_prepare(replaced, &client->error);
    if (status == SP_OK) {
        status = queue_change(client, character, request);
    }
    if (status == SP_OK) {
        spi_timeline_reset(replaced);
    }
    return status;
}

static sp_status start_session(sp_client *client, uint64_t id, const sp_session *session,
                               spi_profile *profile) {
    spi_character *earlier = spi_table_find(&client->characters, spi_id_key(id));
    const char *name = spi_text_or_empty(session->name);
    size_t name_size = strlen(name) + 1;
    spi_character *character = spi_allocate(&client->allocator, sizeof *character + name_size);
    if (!character || !spi_table_put(&client->characters, spi_id_key(id), character)) {
        spi_release(&client->allocator, character);
        return spi_client_refuse_memory(client);
    }
    *character = (spi_character){
        .id = id,
        .profile = spi_profile_hold(profile),
        .analysis_size = spi_outbox_analysis_size(profile),
        .preview = session->flags & SP_SESSION_PREVIEW,
        .watermark = SPI_NO_WATERMARK,
    };
    memcpy(character->name, name, name_size);
    client->regions += signalling_regions(profile);
    sp_status status = queue_open(client, character, earlier);
    if (status != SP_OK && earlier) {
        spi_table_put(&client->characters, spi_id_key(id), earlier);
    } else if (status != SP_OK) {
        spi_table_remove(&client->characters, spi_id_key(id));
    }
    spi_character_free(client, status == SP_OK ? earlier : character);
    return status;
}

static sp_status refuse_profile(sp_client *client, const char *name) {
    spi_nearest nearest = {.typed = name};
    const spi_profile *profile = NULL;
    for (size_t cursor = 0; (profile = spi_table_next(&client->profiles, &cursor));) {
        spi_nearest_offer(&nearest, profile->name);
    }
    if (nearest.word) {
        return spi_refuse(&client->error, SP_NO_PROFILE,
                          "no profile is named \"%.255s\"; did you mean \"%s\"?", name,
                          nearest.word);
    }
    return spi_refuse(
        &client->error, SP_NO_PROFILE,
        "no profile is named \"%.255s\"; call sp_define_profile or sp_load_profile first", name);
}

static sp_status open_character(sp_client *client, uint64_t id, const sp_session *given) {
    spi_error *error = &client->error;
    sp_session session;
    if (!spi_sized_read(SPI_LAYOUT(sp_session), given, &session, error) ||
        !spi_flags_check("the session's flags", session.flags, SP_SESSION_PREVIEW, error)) {
        return SP_BAD_COMMAND;
    }
    const char *profile_name = spi_text_or_empty(session.profile);
    spi_profile *profile = spi_table_find(&client->profiles, spi_name_key(profile_name));
    if (!profile) {
        return refuse_profile(client, profile_name);
    }
    sp_status status = spi_name_check(session.name, "the session's name", error);
    return status == SP_OK ? start_session(client, id, &session, profile) : status;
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
    sp_status status = queue_change(client, open, (spi_request){SPI_REQUEST_CLOSE});
    if (status == SP_OK) {
        spi_timeline_reset(open->timeline);
        spi_table_remove(&client->characters, spi_id_key(character));
        spi_character_free(client, open);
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
    sp_status status = spi_client_queue_for(client, open, &(spi_request){SPI_REQUEST_RESET});
    if (status == SP_OK) {
        spi_timeline_reset(open->timeline);
        open->watermark = SPI_NO_WATERMARK;
        spi_tally_clear_basis(open->tally);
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
    spi_request request = {SPI_REQUEST_ADVANCE, .refused = status != SP_OK, .advance_time = time};
    sp_status queued = spi_client_queue_for(client, character, &request);
    if (request.refused) { /* the server makes its own note of this one */
        character->quiet_until = client->flushes + 1;
    } else if (queued == SP_OK) {
        spi_timeline_advance(character->timeline, time);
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

static sp_status queue_locomotion(sp_client *client, const spi_character *character,
                                  const spi_locomotion *locomotion) {
    if (spi_client_is_cut_off(client)) {
        return SP_OK;
    }
    sp_status status = spi_client_admit(client);
    if (status == SP_OK &&
        !spi_outbox_add_locomotion(&client->stream.outbox, character, locomotion)) {
        return spi_client_refuse_memory(client);
    }
    return status;
}

static sp_status request_play_rate(sp_client *client, spi_character *character,
                                   const sp_locomotion *given) {
    sp_locomotion own;
    if (!spi_sized_read(SPI_LAYOUT(sp_locomotion), given, &own, &client->error)) {
        return SP_BAD_COMMAND;
    }
    spi_locomotion locomotion = {own.speed, own.gait, own.crouch, own.scale};
    sp_status status = spi_locomotion_check(&locomotion, &client->error);
    if (status == SP_OK) {
        status = spi_rates_prepare(client);
    }
    if (status == SP_OK) {
        status = spi_timeline_prepare(character->timeline, &client->error);
    }
    if (status == SP_OK) {
        status = queue_locomotion(client, character, &locomotion);
    }
    if (status == SP_OK) {
        spi_rates_expect(client, character, locomotion);
    }
    return status;
}

sp_status sp_request_play_rate(sp_client *client, uint64_t character,
                               const sp_locomotion *locomotion) {
    spi_character *open = spi_client_find(client, character);
    if (!open) {
        return spi_client_refuse_stranger(client, character);
    }
    return spi_client_blame(client, character, request_play_rate(client, open, locomotion));
}
