#include "client/sdk/remote/pending_rates.h"

typedef struct request {
    uint64_t sequence;
    spi_character *character; /* held */
    spi_locomotion locomotion;
    uint32_t resets; /* the character's, then */
    float scale;
    bool answered; /* here, ahead of its turn */
} request;

static const request *oldest_of(const spi_buffer *pending) {
    return pending->size > 0 ? (const request *)pending->bytes : NULL;
}

static void drop_oldest(spi_buffer *pending) {
    spi_character_release(oldest_of(pending)->character);
    spi_buffer_consume(pending, sizeof(request));
}

static bool is_current(const request *asked) {
    return asked->resets == asked->character->totals.resets;
}

void spi_pending_rates_free(spi_buffer *pending) {
    spi_pending_rates_end_reply(pending, UINT64_MAX);
    spi_buffer_free(pending);
}

sp_status spi_pending_rates_prepare(spi_buffer *pending, bool sent, spi_error *error) {
    if (!sent && pending->size / sizeof(request) >= SPI_MAX_UNPOLLED) {
        return spi_refuse(
            error, SP_OVER_LIMIT,
            "the limit of %d play rates waits to be polled; call sp_poll once a frame",
            SPI_MAX_UNPOLLED);
    }
    return spi_buffer_reserve(pending, sizeof(request))
               ? SP_OK
               : spi_refuse_memory(error, "for a play rate");
}

void spi_pending_rates_add(spi_buffer *pending, uint64_t sequence, spi_character *character,
                           spi_locomotion locomotion) {
    *(request *)(pending->bytes + pending->size) =
        (request){sequence, spi_character_hold(character), locomotion, character->totals.resets,
                  character->scale};
    pending->size += sizeof(request);
}

void spi_pending_rates_hear(spi_buffer *pending, uint64_t sequence, const sp_event *event) {
    bool found = false;
    for (const request *asked = NULL;
         !found && (asked = oldest_of(pending)) && asked->sequence == sequence;) {
        found = asked->character->id == event->character && !asked->answered;
        if (found && is_current(asked)) {
            spi_totals_note_rate(asked->character, &event->play_rate);
        }
        drop_oldest(pending);
    }
}

void spi_pending_rates_end_reply(spi_buffer *pending, uint64_t sequence) {
    while (oldest_of(pending) && oldest_of(pending)->sequence <= sequence) {
        drop_oldest(pending);
    }
}

bool spi_pending_rates_answer(spi_buffer *pending, sp_client *client, const spi_character *only) {
    for (size_t i = 0; i < pending->size / sizeof(request); i++) {
        request *asked = (request *)pending->bytes + i;
        if (asked->answered || (only && asked->character != only)) {
            continue;
        }
        if (!spi_client_reserve_owed(client)) {
            return false;
        }
        const spi_character *character = asked->character;
        sp_event answer = {SP_EVENT_PLAY_RATE, character->id};
        answer.play_rate =
            spi_play_rate_for(&character->profile->locomotion, &asked->locomotion, asked->scale,
                              is_current(asked) ? &character->totals.measured : NULL);
        spi_event_queue_add(&client->events, &answer);
        client->local_rates++;
        asked->answered = true;
    }
    if (!only) {
        spi_pending_rates_end_reply(pending, UINT64_MAX);
    }
    return true;
}
