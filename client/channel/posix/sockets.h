/* The headers and types behind system.h and socket_set.h on Linux. */
#ifndef SPI_CLIENT_CHANNEL_POSIX_SOCKETS_H
#define SPI_CLIENT_CHANNEL_POSIX_SOCKETS_H

#include <arpa/inet.h>
#include <errno.h>
#include <net/if.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/un.h>

typedef int spi_fd;

#define SPI_NO_FD (-1)
#define SPI_CAUSE_TIMED_OUT ETIMEDOUT

typedef struct spi_socket_set {
    int epoll; /* with the sockets and the timer */
    int timer;
} spi_socket_set;

#endif
