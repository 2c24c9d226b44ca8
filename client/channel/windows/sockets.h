/* The headers and types behind system.h and socket_set.h on Windows. */
#ifndef SPI_CLIENT_CHANNEL_WINDOWS_SOCKETS_H
#define SPI_CLIENT_CHANNEL_WINDOWS_SOCKETS_H

#include <winsock2.h>
#include <ws2tcpip.h>

/* These need the two above. */
#include <afunix.h>
#include <iphlpapi.h>

typedef SOCKET spi_fd;

#define SPI_NO_FD INVALID_SOCKET
#define SPI_CAUSE_TIMED_OUT WSAETIMEDOUT

typedef struct spi_socket_set {
    fd_set readers; /* all the sockets */
    fd_set writers;
    double alarm; /* by spi_clock_seconds */
} spi_socket_set;

#endif
