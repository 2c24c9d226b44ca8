/* The ticks that a game has queued and no server has yet. A frame is one tick, unless that would
 * pass the server's limits, or earn a reply that could pass ours. */
#ifndef SPI_SDK_OUTBOX_H
#define SPI_SDK_OUTBOX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "client/sdk/request.h"

/* The tick that is being written. All zero between ticks. */
typedef struct spi_draft {
    size_t size;       /* with its frame's header; it lies at the back of the outbox */
    size_t reply_size; /* at worst */
    uint32_t commands;
} spi_draft;

typedef struct spi_outbox {
    spi_buffer ticks;    /* as frames */
    spi_buffer foreseen; /* the place of each refusal that the game already knows of, in order */
    spi_buffer poses;    /* how many each tick holds, until it is answered */
    spi_draft draft;
    uint64_t sequence; /* of the last tick that was begun */
    size_t longest_context;
} spi_outbox;

/* `allocator` must outlive the outbox. */
spi_outbox spi_outbox_make(const spi_allocator *allocator);

/* It is then empty, and can be used again. */
void spi_outbox_free(spi_outbox *outbox);

/* The bytes that it holds, which its owner bounds. */
size_t spi_outbox_size(const spi_outbox *outbox);

/* The bytes of one analysis's events at worst, but for their contexts and for forecasts. */
size_t spi_outbox_analysis_size(const spi_profile *profile);

/* Encodes a request. Returns false, with nothing changed, when memory runs out. */
bool spi_outbox_add(spi_outbox *outbox, const spi_request *request);

/* Keeps what is added next behind the commands so far, though a tick's profiles come first. */
void spi_outbox_end_commands(spi_outbox *outbox);

/* What is added next begins another tick. */
void spi_outbox_seal(spi_outbox *outbox);

/* Gives the oldest tick, which must be complete. It stays until it is dropped. */
const uint8_t *spi_outbox_peek(const spi_outbox *outbox, size_t *size);
void spi_outbox_drop(spi_outbox *outbox);

/* Whether the refusal of this command was foreseen. Ask in the order of the commands. */
bool spi_outbox_foresaw(spi_outbox *outbox, uint64_t sequence, uint32_t index);

/* The snapshots in the ticks after this one, whether or not those have been dropped. */
uint64_t spi_outbox_poses_after(const spi_outbox *outbox, uint64_t sequence);

/* Forgets the foreseen refusals and the snapshots of the ticks before this one. */
void spi_outbox_forget_before(spi_outbox *outbox, uint64_t sequence);

#endif
