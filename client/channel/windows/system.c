#include "client/channel/system.h"

#include <ares.h>
#include <assert.h>
#include <bcrypt.h>
#include <limits.h>

#include "base/memory.h"
#include "net/grpc/output.h"

/* Windows' own sentences are long, and in the player's language. */
static const struct known_cause {
    int cause;
    spi_cause_kind kind;
    const char *words;
} known_causes[] = {
    {WSAEWOULDBLOCK, SPI_CAUSE_NOT_NOW, "resource temporarily unavailable"},
    {WSAECONNREFUSED, SPI_CAUSE_NOBODY_LISTENS, "connection refused"},
    {WSAEADDRNOTAVAIL, SPI_CAUSE_NO_WAY_OUT, "cannot assign requested address"},
    {WSAEAFNOSUPPORT, SPI_CAUSE_NO_WAY_OUT, "address family not supported"},
    {WSAENETUNREACH, SPI_CAUSE_NO_WAY_OUT, "network is unreachable"},
    {WSAEACCES, SPI_CAUSE_OTHER, "permission denied, perhaps by a firewall"},
    {WSAECONNABORTED, SPI_CAUSE_OTHER, "connection aborted"},
    {WSAECONNRESET, SPI_CAUSE_OTHER, "connection reset by peer"},
    {WSAEHOSTUNREACH, SPI_CAUSE_OTHER, "no route to host"},
    {WSAEMFILE, SPI_CAUSE_OTHER, "too many open sockets"},
    {WSAENETDOWN, SPI_CAUSE_OTHER, "network is down"},
    {WSAENOBUFS, SPI_CAUSE_OTHER, "no buffer space available"},
    {WSAETIMEDOUT, SPI_CAUSE_OTHER, "connection timed out"},
};

static const struct known_cause *find_cause(int cause) {
    for (size_t i = 0; i < SPI_COUNT(known_causes); i++) {
        if (known_causes[i].cause == cause) {
            return &known_causes[i];
        }
    }
    return NULL;
}

int spi_system_cause(void) {
    return WSAGetLastError();
}

spi_cause_kind spi_cause_get_kind(int cause) {
    const struct known_cause *known = find_cause(cause);
    return known ? known->kind : SPI_CAUSE_OTHER;
}

void spi_cause_describe(int cause, spi_error *words) {
    const struct known_cause *known = find_cause(cause);
    if (known) {
        spi_fail(words, "%s", known->words);
    } else {
        spi_fail(words, "error %d of Winsock", cause);
    }
}

static BOOL CALLBACK start_winsock(INIT_ONCE *once, void *parameter, void **context) {
    (void)once, (void)parameter, (void)context;
    WSADATA about;
    int cause = WSAStartup(MAKEWORD(2, 2), &about);
    /* Only here does c-ares need starting, which it cannot do on two threads at once. */
    if (cause == 0 && ares_library_init(ARES_LIB_INIT_ALL) != ARES_SUCCESS) {
        cause = WSASYSNOTREADY;
    }
    WSASetLastError(cause);
    return cause == 0;
}

/* It is never stopped, since the last WSACleanup of a process unloads libraries, and so may wait.
 */
bool spi_system_start(void) {
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    return InitOnceExecuteOnce(&once, start_winsock, NULL, NULL);
}

/* Windows asks a port that refuses it again and again, for two seconds, even on this machine. From
 * Windows 10 1709 on it can be told not to. These are mstcpip.h's, which MinGW's copy lacks. */
static void take_no_for_an_answer(spi_fd fd) {
    const DWORD set_initial_rto = _WSAIOW(IOC_VENDOR, 17);
    struct {
        USHORT round_trip;
        UCHAR max_syn_retransmissions;
    } initial_rto = {/* unspecified */ 0xFFFF, /* none */ 0xFE};
    DWORD unused = 0;
    (void)WSAIoctl(fd, set_initial_rto, &initial_rto, sizeof initial_rto, NULL, 0, &unused, NULL,
                   NULL);
}

static bool set_up_tcp(spi_fd fd, bool is_local) {
    if (is_local) {
        take_no_for_an_answer(fd);
    }
    /* Or the tail of a tick waits for a delayed acknowledgement. */
    const BOOL on = TRUE;
    return setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, (const char *)&on, sizeof on) == 0;
}

bool spi_system_connect(spi_fd *fd, const struct sockaddr *address, socklen_t size, bool is_local) {
    *fd = WSASocketW(address->sa_family, SOCK_STREAM, 0, NULL, 0,
                     WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    u_long never_wait = 1;
    return *fd != SPI_NO_FD && ioctlsocket(*fd, (long)FIONBIO, &never_wait) == 0 &&
           (address->sa_family == AF_UNIX || set_up_tcp(*fd, is_local)) &&
           (connect(*fd, address, size) == 0 || WSAGetLastError() == WSAEWOULDBLOCK);
}

/* With select, since before Windows 10 2004 WSAPoll never told of a failure to connect. */
int spi_system_wait(struct pollfd wanted, int timeout_ms) {
    if (wanted.fd == SPI_NO_FD) {
        Sleep(timeout_ms < 0 ? INFINITE : (DWORD)timeout_ms);
        return 0;
    }
    fd_set readable = {(wanted.events & POLLIN) != 0, {wanted.fd}};
    fd_set writable = {(wanted.events & POLLOUT) != 0, {wanted.fd}};
    fd_set failed = {1, {wanted.fd}};
    struct timeval timeout = {timeout_ms / 1000, timeout_ms % 1000 * 1000};
    int count = select(0, &readable, &writable, &failed, timeout_ms < 0 ? NULL : &timeout);
    return count > 0 ? 1 : count;
}

bool spi_system_finish_connecting(spi_fd fd, int *cause) {
    if (spi_system_wait((struct pollfd){.fd = fd, .events = POLLOUT}, 0) <= 0) {
        return false;
    }
    int size = sizeof *cause;
    if (getsockopt(fd, SOL_SOCKET, SO_ERROR, (char *)cause, &size) != 0) {
        *cause = WSAGetLastError();
    }
    return true;
}

static int at_most_int(size_t size) {
    return size < INT_MAX ? (int)size : INT_MAX;
}

ssize_t spi_system_receive(spi_fd fd, uint8_t *bytes, size_t capacity) {
    return recv(fd, (char *)bytes, at_most_int(capacity), 0);
}

ssize_t spi_system_send(spi_fd fd, const uint8_t *bytes, size_t size) {
    return send(fd, (const char *)bytes, at_most_int(size), 0);
}

ssize_t spi_system_send_pieces(spi_fd fd, const struct iovec *pieces, size_t count) {
    WSABUF buffers[SPI_OUTPUT_MAX_PARTS];
    assert(count <= SPI_COUNT(buffers));
    for (size_t i = 0; i < count; i++) {
        assert(pieces[i].iov_len <= INT_MAX);
        buffers[i] = (WSABUF){.len = (ULONG)pieces[i].iov_len, .buf = pieces[i].iov_base};
    }
    DWORD sent = 0;
    return WSASend(fd, buffers, (DWORD)count, &sent, 0, NULL, NULL) == 0 ? (ssize_t)sent : -1;
}

void spi_system_close(spi_fd fd) {
    closesocket(fd);
}

bool spi_system_random(uint64_t *bits) {
    return BCRYPT_SUCCESS(
        BCryptGenRandom(NULL, (UCHAR *)bits, sizeof *bits, BCRYPT_USE_SYSTEM_PREFERRED_RNG));
}
