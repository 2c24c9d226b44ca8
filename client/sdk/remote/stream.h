/* A client's stream to one server after another: beginning it, feeding it and ending it. When to do
 * so is recovery.h's business. */
#ifndef SPI_SDK_STREAM_H
#define SPI_SDK_STREAM_H

#include "base/buffer.h"
#include "client/channel/channel.h"
#include "client/sdk/hooks.h"
#include "client/sdk/remote/acked_sessions.h"
#include "client/sdk/remote/outbox.h"

struct spi_remote_backend;

typedef enum spi_stream_phase {
    SPI_STREAM_NONE,    /* between attempts */
    SPI_STREAM_DIALING, /* until the server greets us */
    SPI_STREAM_ASKING,  /* until it answers an empty tick: no command goes to one that refuses us */
    SPI_STREAM_OPEN,
    SPI_STREAM_LEAVING, /* half-closed, for the last replies of a server that drains */
    SPI_STREAM_OVER,    /* until the game has polled what came, and the end of each cycle */
} spi_stream_phase;

/* Replies that have come. Events point into them, so only the start of a poll may move them. */
typedef struct spi_inbox {
    spi_buffer replies;  /* each after its size, a uint32_t */
    size_t read;         /* bytes of them that have been decoded */
    uint32_t reply_left; /* bytes of the current one that have not */
    bool more;           /* the call may hold others */
} spi_inbox;

typedef struct spi_stream {
    spi_stream_phase phase;
    spi_channel *channel; /* NULL in the first phase and the last */
    spi_call *call;       /* NULL also while dialing */
    bool pinged;          /* the next reply answers an empty tick of our own, which has no number */
    bool has_answered;    /* the game has had events from it, so it may leave cycles open */
    bool refused_profile; /* for lack of room, which is all that the SDK cannot check */
    bool draining;        /* its server has said so */

    /* These run on from one stream to the next. */
    spi_outbox outbox;
    spi_inbox inbox;
    spi_acked_sessions sessions;
    spi_tick_counts ticks;
    uint64_t last_answered; /* the number of that tick */
    uint64_t held;          /* of the ticks that count as sent, those still in the outbox */
    spi_error cause;        /* of the latest end */
} spi_stream;

/* The number of the last tick that was answered or lost. */
static inline uint64_t spi_stream_reached(const spi_stream *stream) {
    return stream->ticks.answered + stream->ticks.lost;
}

/* The ticks that this server has been given, and has not answered. */
static inline uint64_t spi_stream_unanswered(const spi_stream *stream) {
    return stream->ticks.sent - stream->held - spi_stream_reached(stream);
}

void spi_stream_init(spi_stream *stream, const spi_allocator *allocator);
void spi_stream_free(spi_stream *stream);

/* Ends the tick that is being written, and holds it and those before it for sending. */
void spi_stream_seal(spi_stream *stream);

/* Gives up every tick that is not answered, flushed or not. Returns the snapshots in them. */
uint64_t spi_stream_discard(spi_stream *stream);

/* Any of the rest may end the stream. */

void spi_stream_dial(struct spi_remote_backend *remote);

/* Moves bytes, and begins the call once the server has greeted us. */
void spi_stream_pump(struct spi_remote_backend *remote);

/* Gives the held ticks to an open stream. Returns false when memory runs out. */
bool spi_stream_hand_over(struct spi_remote_backend *remote);

/* Sends an empty tick. No other may be unanswered. */
void spi_stream_ping(struct spi_remote_backend *remote);

/* Pumps, and moves replies into the inbox. Returns whether any came. */
bool spi_stream_receive(struct spi_remote_backend *remote);

/* Closes the connection. The inbox is left to be polled. If the stream has ended already, this
 * cause replaces the earlier one. */
void spi_stream_end(struct spi_remote_backend *remote, const char *format, ...) SPI_PRINTF(2, 3);

#endif
