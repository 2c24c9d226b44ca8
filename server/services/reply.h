/* From the core's events to the bytes of a TickReply.
 *
 * Protobuf lets the items of different repeated fields interleave. So each event is written as it
 * happens and none is stored, and a client that decodes field by field sees them in that order. */
#ifndef SPI_SERVER_SERVICES_REPLY_H
#define SPI_SERVER_SERVICES_REPLY_H

#include "base/buffer.h"
#include "core/model/event.h"
#include "sixphase/v1/event.pb-c.h"

typedef enum spi_reply_failure {
    SPI_REPLY_NO_FAILURE,
    SPI_REPLY_TOO_LARGE, /* over SPI_MAX_REPLY_SIZE */
    SPI_REPLY_NO_MEMORY,
} spi_reply_failure;

/* A zeroed reply is ready to begin. Its owner frees `buffer`. */
typedef struct spi_reply {
    spi_buffer buffer;
    spi_reply_failure failure; /* after one, nothing is added until the next reply begins */
} spi_reply;

/* Drops the reply before, and keeps its memory. */
void spi_reply_begin(spi_reply *reply, uint64_t sequence);

void spi_reply_add_draining(spi_reply *reply);

void spi_reply_add_event(spi_reply *reply, const sp_event *event);

void spi_reply_add_opened(spi_reply *reply, uint64_t character, const spi_profile *profile);

void spi_reply_add_lesson(spi_reply *reply, uint64_t character, const spi_profile *profile,
                          const spi_lesson *lesson);

void spi_reply_add_refusal(spi_reply *reply, uint32_t index, uint64_t character, sp_status status,
                           const spi_error *error);

Sixphase__V1__PlayRate spi_play_rate_message(uint64_t character, const sp_play_rate *rate);

#endif
