/* The TickReply that a server would send, made from what a world in this process tells. */
#ifndef SPI_CLI_LOCAL_REPLY_H
#define SPI_CLI_LOCAL_REPLY_H

#include "base/buffer.h"
#include "core/model/event.h"

/* A zeroed one is ready for the first tick. Its owner frees `encoded`. */
typedef struct spi_local_reply {
    spi_buffer encoded; /* its owner clears it after each tick */
    uint64_t sequence;
    bool failed; /* for lack of memory */
} spi_local_reply;

/* Adds to `reply`, which it borrows. */
spi_sink spi_local_reply_sink(spi_local_reply *reply);

/* Numbers the tick. Returns false if memory has run out. */
bool spi_local_reply_finish(spi_local_reply *reply);

#endif
