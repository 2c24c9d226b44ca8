#include "client/channel/resolve.h"

#include <ares.h>
#include <arpa/inet.h>
#include <errno.h>
#include <net/if.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/select.h> /* which ares.h needs first */
#include <sys/timerfd.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/text.h"

enum {
    /* c-ares doubles the wait with each try. By default one lost packet would cost 5 s. */
    FIRST_WAIT_MS = 500,
    TRIES = 4,
    EVENTS_PER_PUMP = 16,
};

struct spi_host_lookup {
    const spi_allocator *allocator;
    ares_channel ares; /* its own, so that no other lookup's pump takes its answer */
    int events;        /* an epoll set of c-ares's sockets and the timer: one descriptor to poll */
    int timer;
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

/* ---- With c-ares ----------------------------------------------------------------------------- */

static void fail(spi_host_lookup *lookup, const char *reason) {
    lookup->state = SPI_HOST_LOOKUP_FAILED;
    spi_fail(&lookup->error, "the host cannot be found (%c%s)", spi_ascii_lower(reason[0]),
             reason + 1);
}

static void fail_with_errno(spi_host_lookup *lookup) {
    char text[128];
    fail(lookup, strerror_r(errno, text, sizeof text));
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

static bool watch(const spi_host_lookup *lookup, int fd, bool for_writing) {
    struct epoll_event event = {.events = for_writing ? EPOLLIN | EPOLLOUT : EPOLLIN,
                                .data.fd = fd};
    return epoll_ctl(lookup->events, EPOLL_CTL_MOD, fd, &event) == 0 ||
           epoll_ctl(lookup->events, EPOLL_CTL_ADD, fd, &event) == 0;
}

/* c-ares calls this when what it awaits from a socket changes: to nothing, before it closes one. */
static void on_socket(void *self, ares_socket_t fd, int for_reading, int for_writing) {
    spi_host_lookup *lookup = self;
    if (!for_reading && !for_writing) {
        (void)epoll_ctl(lookup->events, EPOLL_CTL_DEL, fd, NULL);
    } else if (lookup->state == SPI_HOST_LOOKUP_WAITING && !watch(lookup, fd, for_writing)) {
        fail_with_errno(lookup);
    }
}

/* Setting the timer also clears it. */
static bool watch_time(const spi_host_lookup *lookup) {
    struct timeval longest = {.tv_sec = 1};
    struct timeval room;
    const struct timeval *wait = ares_timeout(lookup->ares, &longest, &room);
    struct itimerspec due = {.it_value = {wait->tv_sec, (wait->tv_usec * 1000) + 1}}; /* 0 is off */
    return timerfd_settime(lookup->timer, 0, &due, NULL) == 0 &&
           watch(lookup, lookup->timer, false);
}

static void await_more(spi_host_lookup *lookup) {
    if (lookup->state == SPI_HOST_LOOKUP_WAITING && !watch_time(lookup)) {
        fail_with_errno(lookup);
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
    lookup->events = epoll_create1(EPOLL_CLOEXEC);
    lookup->timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    if (lookup->events < 0 || lookup->timer < 0) {
        fail_with_errno(lookup);
    } else {
        ask(lookup, name_servers, address);
    }
    return lookup;
}

static void take_one_event(spi_host_lookup *lookup, const struct epoll_event *event) {
    /* With neither socket, c-ares only looks for what is overdue. */
    int fd = event->data.fd == lookup->timer ? ARES_SOCKET_BAD : event->data.fd;
    ares_process_fd(lookup->ares, event->events == EPOLLOUT ? ARES_SOCKET_BAD : fd,
                    event->events & EPOLLOUT ? fd : ARES_SOCKET_BAD);
}

spi_host_lookup_state spi_host_lookup_pump(spi_host_lookup *lookup, spi_endpoints *endpoints,
                                           spi_error *error) {
    struct epoll_event events[EVENTS_PER_PUMP];
    int count = lookup->state == SPI_HOST_LOOKUP_WAITING
                    ? epoll_wait(lookup->events, events, SPI_COUNT(events), 0)
                    : 0;
    for (int i = 0; i < count; i++) {
        take_one_event(lookup, &events[i]);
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
    return (struct pollfd){.fd = waiting ? lookup->events : -1, .events = POLLIN};
}

void spi_host_lookup_free(spi_host_lookup *lookup) {
    if (!lookup) {
        return;
    }
    if (lookup->ares) {
        ares_destroy(lookup->ares);
    }
    if (lookup->events >= 0) {
        close(lookup->events);
    }
    if (lookup->timer >= 0) {
        close(lookup->timer);
    }
    spi_release(lookup->allocator, lookup);
}
