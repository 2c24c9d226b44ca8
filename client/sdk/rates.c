#include "client/sdk/rates.h"

#include "client/sdk/client.h"

enum {
    MAX_UNPOLLED = 1 << 18, /* while cut off; else the backlog and the server's window bound them */
    NO_TICK = 0,
};

typedef struct question {
    uint64_t sequence; /* of the tick that carries it */
    uint64_t character;
    uint64_t epoch;
    spi_tally *tally; /* held */
    spi_locomotion locomotion;
    float scale;
} question;

static size_t count_of(const spi_rates *rates) {
    return rates->queue.size / sizeof(question);
}

static question *item_at(const spi_rates *rates, size_t index) {
    return (question *)rates->queue.bytes + index;
}

static bool oldest_is_in(const spi_rates *rates, uint64_t sequence) {
    return count_of(rates) > 0 && item_at(rates, 0)->sequence == sequence;
}

static void drop_oldest(spi_rates *rates) {
    spi_tally_release(item_at(rates, 0)->tally);
    spi_buffer_consume(&rates->queue, sizeof(question));
}

void spi_rates_free(spi_rates *rates) {
    while (count_of(rates) > 0) {
        drop_oldest(rates);
    }
    spi_buffer_free(&rates->queue);
}

sp_status spi_rates_prepare(sp_client *client) {
    if (spi_client_is_cut_off(client) && count_of(&client->rates) >= MAX_UNPOLLED) {
        return spi_refuse(&client->error, SP_OVER_LIMIT,
                          "%d play rates wait to be polled, which is the limit; call sp_poll once "
                          "a frame",
                          MAX_UNPOLLED);
    }
    return spi_buffer_reserve(&client->rates.queue, sizeof(question))
               ? SP_OK
               : spi_client_refuse_memory(client);
}

void spi_rates_expect(sp_client *client, const spi_character *character,
                      spi_locomotion locomotion) {
    spi_buffer *queue = &client->rates.queue;
    assert(queue->capacity - queue->size >= sizeof(question));
    *(question *)(queue->bytes + queue->size) = (question){
        .sequence = spi_client_is_cut_off(client) ? NO_TICK : client->stream.outbox.sequence,
        .character = character->id,
        .epoch = character->tally->basis.epoch,
        .tally = spi_tally_hold(character->tally),
        .locomotion = locomotion,
        .scale = character->tally->basis.scale,
    };
    queue->size += sizeof(question);
}

/* NULL if the character has been closed, opened again or reset since it asked. */
static spi_rate_basis *basis_of(const question *asked) {
    return asked->tally->basis.epoch == asked->epoch ? &asked->tally->basis : NULL;
}

static sp_play_rate work_out(const question *asked, const spi_rate_basis *basis) {
    return spi_play_rate_for(&asked->tally->profile->locomotion, &asked->locomotion, asked->scale,
                             basis ? &basis->measured : NULL);
}

static void compare(spi_rate_basis *basis, uint64_t server, const question *asked,
                    sp_play_rate *heard) {
    if (heard->ground_speed == 0 && basis->measured.ground_speed > 0 &&
        basis->measured_on != server) {
        *heard = work_out(asked, basis);
    } else {
        basis->measured = (spi_measurement){heard->ground_speed, heard->confidence, heard->slide,
                                            heard->has_slide};
        basis->measured_on = server;
    }
}

void spi_rates_hear(sp_client *client, sp_event *event) {
    spi_rates *rates = &client->rates;
    for (bool found = false; !found && oldest_is_in(rates, spi_stream_reached(&client->stream));) {
        const question *asked = item_at(rates, 0);
        found = asked->character == event->character;
        spi_rate_basis *basis = found ? basis_of(asked) : NULL;
        if (basis) {
            compare(basis, client->recovery.reconnects, asked, &event->play_rate);
        }
        drop_oldest(rates);
    }
}

void spi_rates_end_reply(spi_rates *rates, uint64_t sequence) {
    while (sequence != NO_TICK && oldest_is_in(rates, sequence)) {
        drop_oldest(rates);
    }
}

void spi_rates_take_over(spi_rates *rates) {
    for (size_t i = 0; i < count_of(rates); i++) {
        item_at(rates, i)->sequence = NO_TICK;
    }
}

bool spi_rates_due(const spi_rates *rates) {
    return oldest_is_in(rates, NO_TICK);
}

bool spi_rates_answer_one(sp_client *client, sp_event *event) {
    spi_rates *rates = &client->rates;
    if (!spi_rates_due(rates)) {
        return false;
    }
    const question *asked = item_at(rates, 0);
    *event = (sp_event){SP_EVENT_PLAY_RATE, asked->character,
                        .play_rate = work_out(asked, basis_of(asked))};
    drop_oldest(rates);
    rates->answered_locally++;
    return true;
}
