/* A few sockets and an alarm, watched as one. posix/ and windows/ each have it. */
#ifndef SPI_CLIENT_CHANNEL_SOCKET_SET_H
#define SPI_CLIENT_CHANNEL_SOCKET_SET_H

#include "client/channel/system.h"

enum {
    SPI_SOCKET_SET_MAX_READY = 16
};

/* What is ready: a socket, or with SPI_NO_FD the alarm. */
typedef struct spi_socket_set_event {
    spi_fd fd;
    bool can_read; /* or has failed, which a read will tell */
    bool can_write;
} spi_socket_set_event;

/* Those that return false leave the reason in spi_system_cause. */

/* Close it even if that fails. */
bool spi_socket_set_open(spi_socket_set *set);
void spi_socket_set_close(spi_socket_set *set);

/* Watches a socket for reading, and perhaps for writing. It may be watched already. */
bool spi_socket_set_add(spi_socket_set *set, spi_fd fd, bool for_writing);
void spi_socket_set_remove(spi_socket_set *set, spi_fd fd);

/* Takes the place of the last alarm, whether or not that has rung. */
bool spi_socket_set_set_alarm(spi_socket_set *set, struct timeval from_now);

/* Lists what is ready now, without waiting. */
size_t spi_socket_set_look(spi_socket_set *set,
                           spi_socket_set_event ready[SPI_SOCKET_SET_MAX_READY]);

/* One descriptor to sleep on. Windows has none for a whole set, so there only the newest socket
 * wakes it, and a sleep should be short. */
struct pollfd spi_socket_set_pollfd(const spi_socket_set *set);

#endif
