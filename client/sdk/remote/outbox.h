/* The ticks that a game has queued and no server has yet. A frame is one tick, unless that would
 * pass the server's limits, or earn a reply that could pass ours. */
#ifndef SPI_SDK_OUTBOX_H
#define SPI_SDK_OUTBOX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "client/channel/channel.h"
#include "client/sdk/client.h"

/* The tick that is being written, at the back of the outbox. All zero between ticks. */
typedef struct spi_draft {
    size_t reply_size; /* at worst */
    uint32_t commands;
} spi_draft;

/* Its owner bounds `ticks`. */
typedef struct spi_outbox {
    spi_buffer ticks; /* each after its gRPC prefix */
    size_t complete;  /* the bytes of those before the draft */
    size_t sealed;    /* the bytes of those that may be sent */
    spi_buffer marks; /* what `poses` was as each tick began, until it is answered */
    uint64_t poses;   /* ever added */
    spi_draft draft;
    uint64_t sequence; /* of the last tick that was begun */
    size_t longest_context;
} spi_outbox;

/* `allocator` must outlive the outbox. */
spi_outbox spi_outbox_make(const spi_allocator *allocator);

/* It is then empty, and can be used again. */
void spi_outbox_free(spi_outbox *outbox);

/* Each encodes one thing, or returns false with nothing added when memory runs out. A server
 * defines a tick's profiles first, so a profile that follows a command begins another tick.
 * `ending` is the profile of the session that the command ends, or NULL. */
bool spi_outbox_add_profile(spi_outbox *outbox, const spi_profile *profile);
bool spi_outbox_add(spi_outbox *outbox, spi_character *character, const spi_command *command,
                    const spi_profile *ending);

/* All that was added may be sent. What is added next begins another tick. */
void spi_outbox_seal(spi_outbox *outbox);

/* Moves the sealed ticks to a call. Returns false, with nothing moved, when memory runs out. */
bool spi_outbox_send(spi_outbox *outbox, spi_call *call);

/* The snapshots in the ticks after this one, whether or not those have been sent. */
uint64_t spi_outbox_poses_after(const spi_outbox *outbox, uint64_t sequence);

/* Forgets the snapshots of the ticks before this one. */
void spi_outbox_forget_before(spi_outbox *outbox, uint64_t sequence);

#endif
