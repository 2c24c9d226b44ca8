/* The requests for play rates that a server has yet to answer, oldest first. Each gets one answer,
 * even if it is lost with its server. */
#ifndef SPI_SDK_PENDING_RATES_H
#define SPI_SDK_PENDING_RATES_H

#include "client/sdk/client.h"

void spi_pending_rates_free(spi_buffer *pending);

/* Makes room for one. Fails with SP_NO_MEMORY, or with SP_OVER_LIMIT if too many wait for which no
 * tick is `sent`; else the backlog and the server's window bound them. */
sp_status spi_pending_rates_prepare(spi_buffer *pending, bool sent, spi_error *error);

/* Notes a request that tick `sequence` carries. */
void spi_pending_rates_add(spi_buffer *pending, uint64_t sequence, spi_character *character,
                           spi_locomotion locomotion);

/* Takes note of an answer in the reply to that tick. */
void spi_pending_rates_hear(spi_buffer *pending, uint64_t sequence, const sp_event *event);

/* That reply is over: what it did not answer, it refused. */
void spi_pending_rates_end_reply(spi_buffer *pending, uint64_t sequence);

/* Queues an answer to each of one character, or with NULL of all, from the last measurement: its
 * session may have ended since, so no other world can be asked. Returns false if memory ran out
 * first. */
bool spi_pending_rates_answer(spi_buffer *pending, sp_client *client, const spi_character *only);

#endif
