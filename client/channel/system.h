/* What a channel needs from the operating system. posix/ and windows/ each have all of it. */
#ifndef SPI_CLIENT_CHANNEL_SYSTEM_H
#define SPI_CLIENT_CHANNEL_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#ifdef _WIN32
#include "client/channel/windows/sockets.h"
#else
#include "client/channel/posix/sockets.h"
#endif

#include "base/error.h"
#include "net/grpc/iovec.h"

/* ---- Failures -------------------------------------------------------------------------------- */

typedef enum spi_cause_kind {
    SPI_CAUSE_OTHER,
    SPI_CAUSE_NOT_NOW,        /* the call would have had to wait */
    SPI_CAUSE_NOBODY_LISTENS, /* at that address */
    SPI_CAUSE_NO_WAY_OUT,     /* this machine cannot reach addresses of that family */
} spi_cause_kind;

/* A cause is the system's number for a failure. This is that of the thread's last. */
int spi_system_cause(void);
spi_cause_kind spi_cause_get_kind(int cause);

/* A few words in lower case: "connection refused". */
void spi_cause_describe(int cause, spi_error *words);

/* ---- Sockets. None of these waits, or raises a signal. --------------------------------------- */

/* Readies the system's sockets, once for the process. Call it before making one. */
bool spi_system_start(void);

/* Opens a stream and starts to connect it. `*fd` may need closing even after a failure. */
bool spi_system_connect(spi_fd *fd, const struct sockaddr *address, socklen_t size, bool is_local);

/* Whether connecting is over. If so, `*cause` is why it failed, or 0. */
bool spi_system_finish_connecting(spi_fd fd, int *cause);

/* As recv, send and writev. */
ssize_t spi_system_receive(spi_fd fd, uint8_t *bytes, size_t capacity);
ssize_t spi_system_send(spi_fd fd, const uint8_t *bytes, size_t size);
ssize_t spi_system_send_pieces(spi_fd fd, const struct iovec *pieces, size_t count);

void spi_system_close(spi_fd fd);

/* ---- The rest -------------------------------------------------------------------------------- */

/* As poll, of one descriptor. For SPI_NO_FD it just sleeps. */
int spi_system_wait(struct pollfd wanted, int timeout_ms);

/* Returns false if the system has no random bits at hand. */
bool spi_system_random(uint64_t *bits);

#endif
