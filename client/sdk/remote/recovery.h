/* When a client connects, gives up, moves to another server, and shows that it is alive. */
#ifndef SPI_SDK_RECOVERY_H
#define SPI_SDK_RECOVERY_H

#include <stdbool.h>
#include <stdint.h>

struct spi_remote_backend;

/* Times are seconds. A server is only blamed for time in which the game was polling, so that a
 * hitch or a breakpoint in the game drops nothing. */
typedef struct spi_recovery {
    double now;       /* at the latest poll or flush */
    double polled_at; /* when the next two last grew */
    double silent;    /* for how long this server has owed us an answer */
    double holding;   /* for how long commands have been kept for a server that is not there yet */
    double retry_at;
    double opened_at;
    double spoke_at;
    double leave_by;      /* on a server that drains; else infinite */
    uint64_t moved_after; /* the last tick that a server which drained was given */
    uint64_t reconnects;
    double asked_after; /* of that silence, what passed before this server greeted us */
    double round_trip;  /* of its first answer */
    bool owed;          /* an answer, at the latest poll */
} spi_recovery;

/* Makes the first attempt. */
void spi_recovery_start(struct spi_remote_backend *remote);

/* Decides what follows a stream that is about to end, while it still has its phase. */
void spi_recovery_note_end(struct spi_remote_backend *remote);

/* Once the game has had all that a stream brought, gives up what that left unanswered. */
void spi_recovery_settle(struct spi_remote_backend *remote);

/* The network work of a flush. Returns false when memory runs out. */
bool spi_recovery_flush(struct spi_remote_backend *remote);

/* The network work at the start of a poll. */
void spi_recovery_listen(struct spi_remote_backend *remote);

/* Does whatever is due, once a poll has read every reply. It moves no event's strings. */
void spi_recovery_tend(struct spi_remote_backend *remote);

/* The seconds until a poll is due though no byte has come, which may be negative or infinite. */
double spi_recovery_rest(const struct spi_remote_backend *remote);

#endif
