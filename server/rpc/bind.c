#include "server/rpc/bind.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#include <uv.h>

/* Returns a descriptor, or the negated errno, as libuv writes errors. */
static int open_bound(const struct sockaddr *name, socklen_t size) {
    int descriptor = socket(name->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (descriptor < 0) {
        return -errno;
    }
    /* A restart must not wait for the last run's connections to time out. */
    int on = 1;
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (bind(descriptor, name, size) != 0) {
        int failure = -errno;
        close(descriptor);
        return failure;
    }
    return descriptor;
}

static bool is_stale(const struct sockaddr_un *name) {
    int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (probe < 0) {
        return false;
    }
    bool refused =
        connect(probe, (const struct sockaddr *)name, sizeof *name) != 0 && errno == ECONNREFUSED;
    close(probe);
    return refused;
}

static int bind_unix(const char *path, spi_error *error) {
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    snprintf(name.sun_path, sizeof name.sun_path, "%s", path);
    struct stat file;
    if (lstat(path, &file) == 0) {
        if (!S_ISSOCK(file.st_mode)) {
            spi_fail(error, "a file that is not a socket is in the way");
            return -1;
        }
        if (is_stale(&name)) {
            unlink(path);
        }
    }
    int result = open_bound((const struct sockaddr *)&name, sizeof name);
    if (result < 0) {
        spi_fail(error, "%s", uv_strerror(result));
        return -1;
    }
    return result;
}

/* An address that is in use is not passed over, or two servers could share one name unawares. */
static bool is_absent(int result) {
    return result == UV_EADDRNOTAVAIL || result == UV_EAFNOSUPPORT;
}

static int bind_first(const struct addrinfo *list, int family) {
    int result = UV_EADDRNOTAVAIL;
    for (; list && is_absent(result); list = list->ai_next) {
        if (list->ai_family == family) {
            result = open_bound(list->ai_addr, list->ai_addrlen);
        }
    }
    return result;
}

static void read_bound_address(int descriptor, spi_address *address) {
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } name = {.v6 = {0}};
    socklen_t size = sizeof name;
    if (getsockname(descriptor, &name.any, &size) == 0) {
        getnameinfo(&name.any, size, address->host, sizeof address->host, NULL, 0, NI_NUMERICHOST);
        address->port = ntohs(name.any.sa_family == AF_INET ? name.v4.sin_port : name.v6.sin6_port);
    }
}

static int bind_tcp(spi_address *address, spi_error *error) {
    char port[sizeof "65535"];
    snprintf(port, sizeof port, "%u", (unsigned)address->port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *list = NULL;
    int status = getaddrinfo(address->host, port, &hints, &list);
    if (status != 0) {
        spi_fail(error, "the host cannot be resolved (%s)", gai_strerror(status));
        return -1;
    }
    int result = bind_first(list, AF_INET);
    if (is_absent(result)) {
        result = bind_first(list, AF_INET6);
    }
    freeaddrinfo(list);
    if (result < 0) {
        spi_fail(error, "%s", uv_strerror(result));
        return -1;
    }
    read_bound_address(result, address);
    return result;
}

int spi_rpc_bind(spi_address *address, spi_error *error) {
    return address->is_unix ? bind_unix(address->path, error) : bind_tcp(address, error);
}

bool spi_rpc_is_local(const spi_address *address) {
    struct in_addr v4;
    struct in6_addr v6;
    if (address->is_unix) {
        return true;
    }
    if (inet_pton(AF_INET, address->host, &v4) == 1) {
        return ntohl(v4.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    }
    return inet_pton(AF_INET6, address->host, &v6) == 1 &&
           (IN6_IS_ADDR_LOOPBACK(&v6) ||
            (IN6_IS_ADDR_V4MAPPED(&v6) && v6.s6_addr[12] == IN_LOOPBACKNET));
}
