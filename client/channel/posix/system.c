#include "client/channel/system.h"

#include <netinet/tcp.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/text.h"

int spi_system_cause(void) {
    return errno;
}

spi_cause_kind spi_cause_get_kind(int cause) {
    switch (cause) {
    case EAGAIN:
    case EINTR:
        return SPI_CAUSE_NOT_NOW;
    case ECONNREFUSED:
    case ENOENT:
        return SPI_CAUSE_NOBODY_LISTENS;
    case EADDRNOTAVAIL:
    case EAFNOSUPPORT:
    case ENETUNREACH:
        return SPI_CAUSE_NO_WAY_OUT;
    default:
        return SPI_CAUSE_OTHER;
    }
}

void spi_cause_describe(int cause, spi_error *words) {
    char room[128];
    const char *text = strerror_r(cause, room, sizeof room);
    spi_fail(words, "%c%s", spi_ascii_lower(text[0]), text + 1);
}

bool spi_system_start(void) {
    return true;
}

bool spi_system_connect(spi_fd *fd, const struct sockaddr *address, socklen_t size, bool is_local) {
    (void)is_local;
    *fd = socket(address->sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (*fd < 0) {
        return false;
    }
    /* Or the tail of a tick waits 40 ms for a delayed acknowledgement. */
    const int on = 1;
    if (address->sa_family != AF_UNIX &&
        setsockopt(*fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) < 0) {
        return false;
    }
    return connect(*fd, address, size) == 0 || errno == EINPROGRESS;
}

bool spi_system_finish_connecting(spi_fd fd, int *cause) {
    if (spi_system_wait((struct pollfd){.fd = fd, .events = POLLOUT}, 0) <= 0) {
        return false;
    }
    socklen_t size = sizeof *cause;
    if (getsockopt(fd, SOL_SOCKET, SO_ERROR, cause, &size) < 0) {
        *cause = errno;
    }
    return true;
}

ssize_t spi_system_receive(spi_fd fd, uint8_t *bytes, size_t capacity) {
    return recv(fd, bytes, capacity, 0);
}

ssize_t spi_system_send(spi_fd fd, const uint8_t *bytes, size_t size) {
    return send(fd, bytes, size, MSG_NOSIGNAL);
}

ssize_t spi_system_send_pieces(spi_fd fd, const struct iovec *pieces, size_t count) {
    const struct msghdr message = {.msg_iov = (struct iovec *)pieces, .msg_iovlen = count};
    return sendmsg(fd, &message, MSG_NOSIGNAL);
}

void spi_system_close(spi_fd fd) {
    close(fd);
}

int spi_system_wait(struct pollfd wanted, int timeout_ms) {
    return poll(&wanted, 1, timeout_ms);
}

bool spi_system_random(uint64_t *bits) {
    return getrandom(bits, sizeof *bits, GRND_NONBLOCK) == sizeof *bits;
}
