/* The requests for play rates that await an answer, which is ours to give if no server will. */
#ifndef SPI_SDK_RATES_H
#define SPI_SDK_RATES_H

#include "base/buffer.h"
#include "core/model/rate.h"
#include "sixphase.h"

struct spi_character;

/* Set the queue's allocator, and zero the rest. */
typedef struct spi_rates {
    spi_buffer queue; /* oldest first */
    uint64_t answered_locally;
} spi_rates;

void spi_rates_free(spi_rates *rates);

/* Makes room to expect one answer. Fails with SP_OVER_LIMIT or SP_NO_MEMORY. */
sp_status spi_rates_prepare(sp_client *client);

/* Notes a request that was just queued or, while cut off, was not. */
void spi_rates_expect(sp_client *client, const struct spi_character *character,
                      spi_locomotion locomotion);

/* Takes note of a server's answer in the current reply. Until that server has measured the
 * character, puts in its place an answer from the last server's measurement. */
void spi_rates_hear(sp_client *client, sp_event *event);

/* The reply to this tick is over: what it did not answer, it refused. */
void spi_rates_end_reply(spi_rates *rates, uint64_t sequence);

/* No server will answer those that wait. */
void spi_rates_take_over(spi_rates *rates);

/* Whether the oldest is ours to answer. */
bool spi_rates_due(const spi_rates *rates);

/* Answers it if so, or returns false. */
bool spi_rates_answer_one(sp_client *client, sp_event *event);

#endif
