#include "client/channel/socket_set.h"

#include <math.h>

#include "base/clock.h"

/* Winsock's fd_set is a plain list of sockets, in the order of their adding. */

bool spi_socket_set_open(spi_socket_set *set) {
    *set = (spi_socket_set){.alarm = INFINITY};
    return spi_system_start();
}

void spi_socket_set_close(spi_socket_set *set) {
    (void)set;
}

bool spi_socket_set_add(spi_socket_set *set, spi_fd fd, bool for_writing) {
    spi_socket_set_remove(set, fd);
    if (set->readers.fd_count == FD_SETSIZE) {
        WSASetLastError(WSAEMFILE);
        return false;
    }
    FD_SET(fd, &set->readers);
    if (for_writing) {
        FD_SET(fd, &set->writers);
    }
    return true;
}

void spi_socket_set_remove(spi_socket_set *set, spi_fd fd) {
    FD_CLR(fd, &set->readers);
    FD_CLR(fd, &set->writers);
}

bool spi_socket_set_set_alarm(spi_socket_set *set, struct timeval from_now) {
    set->alarm = spi_clock_seconds() + from_now.tv_sec + from_now.tv_usec / 1e6;
    return true;
}

size_t spi_socket_set_look(spi_socket_set *set,
                           spi_socket_set_event ready[SPI_SOCKET_SET_MAX_READY]) {
    size_t count = 0;
    if (spi_clock_seconds() >= set->alarm) {
        ready[count++] = (spi_socket_set_event){.fd = SPI_NO_FD};
    }
    fd_set readable = set->readers;
    fd_set writable = set->writers;
    fd_set failed = set->readers;
    if (select(0, &readable, &writable, &failed, &(struct timeval){0}) <= 0) {
        return count;
    }
    for (u_int i = 0; i < set->readers.fd_count && count < SPI_SOCKET_SET_MAX_READY; i++) {
        spi_fd fd = set->readers.fd_array[i];
        ready[count] = (spi_socket_set_event){fd, FD_ISSET(fd, &readable) || FD_ISSET(fd, &failed),
                                              FD_ISSET(fd, &writable)};
        count += ready[count].can_read || ready[count].can_write;
    }
    return count;
}

struct pollfd spi_socket_set_pollfd(const spi_socket_set *set) {
    u_int count = set->readers.fd_count;
    return (struct pollfd){.fd = count > 0 ? set->readers.fd_array[count - 1] : SPI_NO_FD,
                           .events = set->writers.fd_count > 0 ? POLLIN | POLLOUT : POLLIN};
}
