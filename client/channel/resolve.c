#include "client/channel/resolve.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <sys/un.h>

static bool add(spi_endpoints *endpoints, const void *address, socklen_t size) {
    if (endpoints->count == SPI_MAX_ENDPOINTS) {
        return false;
    }
    spi_endpoint *endpoint = &endpoints->items[endpoints->count++];
    memcpy(&endpoint->address, address, size);
    endpoint->size = size;
    return true;
}

static bool add_path(spi_endpoints *endpoints, const spi_address *address) {
    struct sockaddr_un local = {.sun_family = AF_UNIX};
    _Static_assert(sizeof address->path <= sizeof local.sun_path, "any path fits");
    memcpy(local.sun_path, address->path, sizeof address->path);
    return add(endpoints, &local, sizeof local);
}

/* getaddrinfo reads numbers too, but allocates behind the game's back. */
static bool add_number(spi_endpoints *endpoints, const spi_address *address) {
    struct sockaddr_in v4 = {.sin_family = AF_INET, .sin_port = htons(address->port)};
    if (inet_pton(AF_INET, address->host, &v4.sin_addr) == 1) {
        return add(endpoints, &v4, sizeof v4);
    }
    struct sockaddr_in6 v6 = {.sin6_family = AF_INET6, .sin6_port = htons(address->port)};
    return inet_pton(AF_INET6, address->host, &v6.sin6_addr) == 1 && add(endpoints, &v6, sizeof v6);
}

static bool look_up(spi_endpoints *endpoints, const spi_address *address, spi_error *error) {
    char port[sizeof "65535"];
    (void)snprintf(port, sizeof port, "%u", address->port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    int result = getaddrinfo(address->host, port, &hints, &found);
    if (result != 0) {
        return spi_fail(error, "the host cannot be found (%s)", gai_strerror(result));
    }
    const struct addrinfo *each = found;
    while (each && add(endpoints, each->ai_addr, each->ai_addrlen)) {
        each = each->ai_next;
    }
    freeaddrinfo(found);
    return true;
}

bool spi_resolve(const spi_address *address, spi_endpoints *endpoints, spi_error *error) {
    *endpoints = (spi_endpoints){0};
    if (address->is_unix) {
        return add_path(endpoints, address);
    }
    return add_number(endpoints, address) || look_up(endpoints, address, error);
}
