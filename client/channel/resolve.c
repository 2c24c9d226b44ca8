#include "client/channel/resolve.h"

#include <arpa/inet.h>
#include <net/if.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>

#include "base/text.h"

bool spi_endpoints_add(spi_endpoints *endpoints, const void *address, socklen_t size) {
    if (endpoints->count == SPI_MAX_ENDPOINTS) {
        return false;
    }
    spi_endpoint *endpoint = &endpoints->items[endpoints->count++];
    memcpy(&endpoint->address, address, size);
    endpoint->size = size;
    return true;
}

void spi_endpoints_rotate(spi_endpoints *endpoints, size_t first) {
    const spi_endpoints before = *endpoints;
    for (size_t i = 0; i < before.count; i++) {
        endpoints->items[i] = before.items[(first + i) % before.count];
    }
}

static bool is_local(const spi_endpoint *endpoint) {
    const struct sockaddr_in *v4 = (const void *)&endpoint->address;
    const struct sockaddr_in6 *v6 = (const void *)&endpoint->address;
    switch (endpoint->address.ss_family) {
    case AF_INET:
        return ntohl(v4->sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    case AF_INET6:
        return IN6_IS_ADDR_LOOPBACK(&v6->sin6_addr);
    default:
        return endpoint->address.ss_family == AF_UNIX;
    }
}

bool spi_endpoints_are_local(const spi_endpoints *endpoints) {
    for (size_t i = 0; i < endpoints->count; i++) {
        if (!is_local(&endpoints->items[i])) {
            return false;
        }
    }
    return true;
}

static bool add_path(spi_endpoints *endpoints, const spi_address *address) {
    struct sockaddr_un local = {.sun_family = AF_UNIX};
    _Static_assert(sizeof address->path <= sizeof local.sun_path, "any path fits");
    memcpy(local.sun_path, address->path, sizeof address->path);
    return spi_endpoints_add(endpoints, &local, sizeof local);
}

static bool add_v4(spi_endpoints *endpoints, const char *host, uint16_t port) {
    struct sockaddr_in v4 = {.sin_family = AF_INET, .sin_port = htons(port)};
    return inet_pton(AF_INET, host, &v4.sin_addr) == 1 &&
           spi_endpoints_add(endpoints, &v4, sizeof v4);
}

/* A link-local one ends with its interface: "fe80::1%eth0" or "fe80::1%2". */
static bool add_v6(spi_endpoints *endpoints, const char *host, uint16_t port) {
    struct sockaddr_in6 v6 = {.sin6_family = AF_INET6, .sin6_port = htons(port)};
    char number[INET6_ADDRSTRLEN] = "";
    size_t length = strcspn(host, "%");
    memcpy(number, host, length < sizeof number ? length : 0);
    if (host[length] == '%') {
        unsigned index = if_nametoindex(host + length + 1);
        v6.sin6_scope_id = index ? index : (uint32_t)strtoul(host + length + 1, NULL, 10);
    }
    return inet_pton(AF_INET6, number, &v6.sin6_addr) == 1 &&
           spi_endpoints_add(endpoints, &v6, sizeof v6);
}

bool spi_resolve(const spi_address *address, spi_endpoints *endpoints) {
    *endpoints = (spi_endpoints){0};
    const char *host = address->host;
    if (address->is_unix) {
        return add_path(endpoints, address);
    }
    if (spi_text_equal_caseless(host, "localhost") || spi_text_equal_caseless(host, "localhost.")) {
        return add_v4(endpoints, "127.0.0.1", address->port) &&
               add_v6(endpoints, "::1", address->port);
    }
    return add_v4(endpoints, host, address->port) || add_v6(endpoints, host, address->port);
}
