#include "client/sdk/remote/route.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "client/channel/system.h"
#include "core/model/name.h"
#include "net/grpc/address.h"

/* Seconds. */
#define SHORTEST_BACKOFF 0.05
#define LONGEST_BACKOFF 3.0
#define SHORTEST_PATIENCE 1.0
#define LONGEST_PATIENCE 10.0

enum {
    MAX_FAILURES = 1 << 16 /* long past the longest backoff */
};

static sp_status status_of(spi_grpc_code code) {
    if (code == SPI_GRPC_OK) {
        return SP_OK;
    }
    return code == SPI_GRPC_RESOURCE_EXHAUSTED ? SP_NO_MEMORY : SP_BAD_COMMAND;
}

static sp_status add_address(spi_route *route, const char *text, size_t size, spi_error *error) {
    while (size > 0 && text[size - 1] == ' ') {
        size--;
    }
    if (size == 0) {
        return spi_refuse(error, SP_BAD_COMMAND,
                          "an address in the list is empty; put one comma between each two");
    }
    char *copy = (char *)spi_buffer_reserve(&route->addresses, size + 1);
    if (!copy) {
        return SP_NO_MEMORY;
    }
    memcpy(copy, text, size);
    copy[size] = '\0';
    route->addresses.size += size + 1;
    route->address_count++;
    return status_of(spi_dialer_check(route->dialer, copy, error));
}

static sp_status add_addresses(spi_route *route, const char *list, spi_error *error) {
    for (;;) {
        list += strspn(list, " ");
        size_t size = strcspn(list, ",");
        sp_status status = add_address(route, list, size, error);
        if (status != SP_OK || !list[size]) {
            return status;
        }
        list += size + 1;
    }
}

/* Games that lose one server must not all come back at one moment. */
static uint64_t random_seed(const spi_route *route) {
    uint64_t seed = 0;
    return spi_system_random(&seed) ? seed : (uintptr_t)route;
}

sp_status spi_route_init(spi_route *route, const sp_options *options, uint64_t seed,
                         const spi_allocator *allocator, spi_error *error) {
    route->addresses.allocator = allocator;
    route->random = seed ? seed : random_seed(route);
    route->identity = random_seed(route) | 1;
    if (spi_name_check(options->world, "the world's name", error) != SP_OK) {
        return SP_BAD_COMMAND;
    }
    snprintf(route->world, sizeof route->world, "%s", spi_text_or_empty(options->world));
    spi_dialer_options access = {
        .tls = options->flags & SP_CONNECT_TLS,
        .ca_pem = options->ca_pem,
        .server_name = options->server_name,
        .token = options->token,
        .insecure = options->flags & SP_CONNECT_INSECURE,
        .allocator = allocator,
    };
    sp_status status = status_of(spi_dialer_create(&route->dialer, &access, error));
    const char *list = spi_text_or_empty(options->address);
    return status == SP_OK ? add_addresses(route, list[0] ? list : SPI_DEFAULT_ADDRESS, error)
                           : status;
}

void spi_route_free(spi_route *route) {
    spi_dialer_free(route->dialer);
    spi_buffer_free(&route->addresses);
}

static const char *address_at(const spi_route *route, unsigned index) {
    const char *address = (const char *)route->addresses.bytes;
    for (; index > 0; index--) {
        address += strlen(address) + 1;
    }
    return address;
}

spi_channel *spi_route_dial(spi_route *route, const spi_client_hooks *hooks, spi_error *error) {
    unsigned attempt = route->attempts++;
    route->address = address_at(route, attempt % route->address_count);
    spi_transport transport = {0};
    if (hooks->dial && !hooks->dial(hooks->user, route->address, &transport)) {
        spi_fail(error, "%s refused the connection", route->address);
        return NULL;
    }
    spi_channel *channel = spi_channel_open(&(spi_channel_options){
        .address = route->address,
        .allocator = route->addresses.allocator,
        .dialer = route->dialer,
        .rotation = attempt / route->address_count,
        .transport = hooks->dial ? &transport : NULL,
    });
    if (!channel) {
        spi_fail(error, "the SDK's allocator has no memory for a connection");
        if (transport.close) {
            transport.close(transport.self);
        }
    }
    return channel;
}

/* From 0 up to 1: the high bits of Knuth's linear congruential generator. */
static double next_fraction(spi_route *route) {
    route->random = route->random * 6364136223846793005U + 1442695040888963407U;
    return ldexp((double)(route->random >> 32), -32);
}

double spi_route_back_off(spi_route *route) {
    route->failures += route->failures < MAX_FAILURES;
    if (route->failures <= route->address_count) {
        return 0;
    }
    int doublings = (int)(route->failures - route->address_count - 1);
    double longest = fmin(ldexp(SHORTEST_BACKOFF, doublings), LONGEST_BACKOFF);
    return longest * (1 + next_fraction(route)) / 2;
}

double spi_route_patience(const spi_route *route) {
    unsigned rounds = route->failures / route->address_count;
    return fmin(SHORTEST_PATIENCE * (1 + rounds), LONGEST_PATIENCE);
}
