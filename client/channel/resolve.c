#include "client/channel/resolve.h"

#include <ares.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "client/channel/socket_set.h"

enum {
    /* c-ares doubles the wait with each try. By default one lost packet would cost 5 s. */
    FIRST_WAIT_MS = 500,
    TRIES = 4,
};

struct spi_host_lookup {
    const spi_allocator *allocator;
    ares_channel ares;      /* its own, so that no other lookup's pump takes its answer */
    spi_socket_set sockets; /* with an alarm for its next timeout */
    spi_host_lookup_state state;
    spi_endpoints endpoints;
    spi_error error;
};

/* ---- Without a name server ------------------------------------------------------------------- */

bool spi_endpoints_add(spi_endpoints *endpoints, const void *address, socklen_t size) {
    if (endpoints->count == SPI_MAX_ENDPOINTS) {
        return false;
    }
    spi_endpoint *endpoint = &endpoints->items[endpoints->count++];
    memcpy(&endpoint->address, address, (size_t)size);
    endpoint->size = size;
    return true;
}

void spi_endpoints_rotate(spi_endpoints *endpoints, size_t first) {
    const spi_endpoints before = *endpoints;
    for (size_t i = 0; i < before.count; i++) {
        endpoints->items[i] = before.items[(first + i) % before.count];
    }
}

bool spi_endpoint_is_local(const spi_endpoint *endpoint) {
    const struct sockaddr_in *v4 = (const void *)&endpoint->address;
    const struct sockaddr_in6 *v6 = (const void *)&endpoint->address;
    switch (endpoint->address.ss_family) {
    case AF_INET:
        return ntohl(v4->sin_addr.s_addr) >> IN_CLASSA_NSHIFT ==
               INADDR_LOOPBACK >> IN_CLASSA_NSHIFT;
    case AF_INET6:
        return IN6_IS_ADDR_LOOPBACK(&v6->sin6_addr);
    default:
        return endpoint->address.ss_family == AF_UNIX;
    }
}

bool spi_endpoints_are_local(const spi_endpoints *endpoints) {
    for (size_t i = 0; i < endpoints->count; i++) {
        if (!spi_endpoint_is_local(&endpoints->items[i])) {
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

/* ---- With c-ares ----------------------------------------------------------------------------- */

static void fail(spi_host_lookup *lookup, const char *reason) {
    lookup->state = SPI_HOST_LOOKUP_FAILED;
    spi_fail(&lookup->error, "the host cannot be found (%c%s)", spi_ascii_lower(reason[0]),
             reason + 1);
}

static void fail_as_the_system_says(spi_host_lookup *lookup) {
    spi_error reason;
    spi_cause_describe(spi_system_cause(), &reason);
    fail(lookup, reason.message);
}

static void on_answer(void *self, int status, int timeouts, struct ares_addrinfo *answer) {
    (void)timeouts;
    spi_host_lookup *lookup = self;
    const struct ares_addrinfo_node *node = answer ? answer->nodes : NULL;
    while (node && spi_endpoints_add(&lookup->endpoints, node->ai_addr, node->ai_addrlen)) {
        node = node->ai_next;
    }
    if (answer) {
        ares_freeaddrinfo(answer);
    }
    if (lookup->endpoints.count > 0) {
        lookup->state = SPI_HOST_LOOKUP_FOUND;
    } else {
        fail(lookup, ares_strerror(status == ARES_SUCCESS ? ARES_ENODATA : status));
    }
}

/* c-ares calls this when what it awaits from a socket changes: to nothing, before it closes one. */
static void on_socket(void *self, ares_socket_t fd, int for_reading, int for_writing) {
    spi_host_lookup *lookup = self;
    if (!for_reading && !for_writing) {
        spi_socket_set_remove(&lookup->sockets, fd);
    } else if (lookup->state == SPI_HOST_LOOKUP_WAITING &&
               !spi_socket_set_add(&lookup->sockets, fd, for_writing)) {
        fail_as_the_system_says(lookup);
    }
}

static void await_more(spi_host_lookup *lookup) {
    struct timeval longest = {.tv_sec = 1};
    struct timeval room;
    if (lookup->state == SPI_HOST_LOOKUP_WAITING &&
        !spi_socket_set_set_alarm(&lookup->sockets, *ares_timeout(lookup->ares, &longest, &room))) {
        fail_as_the_system_says(lookup);
    }
}

static int start_ares(spi_host_lookup *lookup, const char *name_servers) {
    struct ares_options options = {.timeout = FIRST_WAIT_MS,
                                   .tries = TRIES,
                                   .sock_state_cb = on_socket,
                                   .sock_state_cb_data = lookup};
    int status = ares_init_options(&lookup->ares, &options,
                                   ARES_OPT_TIMEOUTMS | ARES_OPT_TRIES | ARES_OPT_SOCK_STATE_CB);
    return status == ARES_SUCCESS && name_servers
               ? ares_set_servers_ports_csv(lookup->ares, name_servers)
               : status;
}

static void ask(spi_host_lookup *lookup, const char *name_servers, const spi_address *address) {
    int status = start_ares(lookup, name_servers);
    if (status != ARES_SUCCESS) {
        fail(lookup, ares_strerror(status));
        return;
    }
    char port[sizeof "65535"];
    (void)snprintf(port, sizeof port, "%u", address->port);
    const struct ares_addrinfo_hints hints = {.ai_flags = ARES_AI_NUMERICSERV,
                                              .ai_socktype = SOCK_STREAM};
    ares_getaddrinfo(lookup->ares, address->host, port, &hints, on_answer, lookup);
    await_more(lookup);
}

spi_host_lookup *spi_host_lookup_start(const char *name_servers, const spi_address *address,
                                       const spi_allocator *allocator) {
    spi_host_lookup *lookup = spi_allocate_zeroed(allocator, 1, sizeof *lookup);
    if (!lookup) {
        return NULL;
    }
    lookup->allocator = allocator;
    if (spi_socket_set_open(&lookup->sockets)) {
        ask(lookup, name_servers, address);
    } else {
        fail_as_the_system_says(lookup);
    }
    return lookup;
}

spi_host_lookup_state spi_host_lookup_pump(spi_host_lookup *lookup, spi_endpoints *endpoints,
                                           spi_error *error) {
    spi_socket_set_event ready[SPI_SOCKET_SET_MAX_READY];
    bool waiting = lookup->state == SPI_HOST_LOOKUP_WAITING;
    size_t count = waiting ? spi_socket_set_look(&lookup->sockets, ready) : 0;
    for (size_t i = 0; i < count; i++) {
        /* With neither socket, c-ares only looks for what is overdue. */
        ares_process_fd(lookup->ares, ready[i].can_read ? ready[i].fd : SPI_NO_FD,
                        ready[i].can_write ? ready[i].fd : SPI_NO_FD);
    }
    if (count > 0) {
        await_more(lookup);
    }
    if (lookup->state == SPI_HOST_LOOKUP_FOUND) {
        *endpoints = lookup->endpoints;
    } else if (lookup->state == SPI_HOST_LOOKUP_FAILED) {
        *error = lookup->error;
    }
    return lookup->state;
}

struct pollfd spi_host_lookup_pollfd(const spi_host_lookup *lookup) {
    bool waiting = lookup->state == SPI_HOST_LOOKUP_WAITING;
    return waiting ? spi_socket_set_pollfd(&lookup->sockets) : (struct pollfd){.fd = SPI_NO_FD};
}

void spi_host_lookup_free(spi_host_lookup *lookup) {
    if (!lookup) {
        return;
    }
    if (lookup->ares) {
        ares_destroy(lookup->ares);
    }
    spi_socket_set_close(&lookup->sockets);
    spi_release(lookup->allocator, lookup);
}
