#include "tests/simulation/network.h"

#include <stdlib.h>
#include <string.h>

#include "server/rpc/connection.h"
#include "tests/simulation/verdict.h"

typedef struct sim_pipe {
    spi_buffer bytes;
    size_t arrived; /* of those, from the front */
    double next_delivery;
} sim_pipe;

/* It is freed once both ends have let go. */
typedef struct sim_link {
    LIST_ENTRY(sim_link) entry;
    sim_network *network;
    const sim_server *server;
    spi_rpc_connection *connection; /* NULL once the server has closed */
    bool client_closed;
    sim_pipe up, down;
    double stalled_until;
} sim_link;

/* How many of `size` bytes move at once. Short pieces are the likeliest to cut a header. */
static size_t cut(sim_network *network, size_t size) {
    if (!network->splits || size == 0 || random_below(&network->random, 2)) {
        return size;
    }
    network->cuts++;
    size_t bound = size > 12 && random_below(&network->random, 2) ? 12 : size;
    return random_below(&network->random, (uint32_t)bound);
}

static void take(sim_pipe *pipe, size_t size) {
    spi_buffer_consume(&pipe->bytes, size);
    pipe->arrived -= size;
}

static ssize_t report_closed(spi_error *error) {
    *error = (spi_error){"the connection was closed"};
    return -1;
}

static ssize_t client_read(void *self, uint8_t *bytes, size_t capacity, spi_error *error) {
    sim_link *link = self;
    sim_pipe *pipe = &link->down;
    if (!link->connection && pipe->bytes.size == 0 && clock_now() >= link->stalled_until) {
        return report_closed(error);
    }
    size_t size = cut(link->network, pipe->arrived < capacity ? pipe->arrived : capacity);
    if (size > 0) {
        memcpy(bytes, pipe->bytes.bytes, size);
        take(pipe, size);
    }
    return (ssize_t)size;
}

static ssize_t client_write(void *self, const uint8_t *bytes, size_t size, spi_error *error) {
    sim_link *link = self;
    if (!link->connection && clock_now() >= link->stalled_until) {
        return report_closed(error);
    }
    size = cut(link->network, size);
    expect(size == 0 || spi_buffer_append(&link->up.bytes, bytes, size), "out of memory");
    return (ssize_t)size;
}

static struct pollfd client_pollfd(const void *self, bool wants_to_write) {
    (void)self;
    (void)wants_to_write;
    return (struct pollfd){.fd = -1};
}

static void client_close(void *self) {
    ((sim_link *)self)->client_closed = true;
}

static uint64_t nanoseconds(void) {
    return (uint64_t)(clock_now() * 1e9);
}

bool network_dial(sim_network *network, sim_server *server, spi_transport *transport) {
    if (!server->services) {
        return false;
    }
    sim_link *link = calloc(1, sizeof *link);
    expect(link, "out of memory");
    link->network = network;
    link->server = server;
    link->connection = spi_rpc_connection_open(&server->options, (spi_rpc_waker){0}, nanoseconds());
    LIST_INSERT_HEAD(&network->links, link, entry);
    *transport = (spi_transport){client_read, client_write, client_pollfd, client_close, link};
    return true;
}

static void deliver(sim_network *network, sim_pipe *pipe) {
    if (clock_now() >= pipe->next_delivery) {
        pipe->arrived += cut(network, pipe->bytes.size - pipe->arrived);
        pipe->next_delivery = clock_now() + random_between(&network->random, 0, network->max_delay);
    }
}

static void server_close(sim_link *link) {
    spi_rpc_connection_free(link->connection);
    link->connection = NULL;
}

static void serve(sim_link *link) {
    while (link->up.arrived > 0 && !spi_rpc_connection_is_over(link->connection)) {
        size_t size = cut(link->network, link->up.arrived);
        if (size > 0) {
            spi_rpc_connection_receive(link->connection, link->up.bytes.bytes, size, nanoseconds());
            take(&link->up, size);
        }
    }
    spi_rpc_connection_advance(link->connection, nanoseconds());
    spi_rpc_connection_send(link->connection, &link->down.bytes, SIZE_MAX);
    if (spi_rpc_connection_is_over(link->connection) ||
        (link->client_closed && link->up.bytes.size == 0)) {
        server_close(link);
    }
}

static void link_free(sim_link *link) {
    LIST_REMOVE(link, entry);
    spi_buffer_free(&link->up.bytes);
    spi_buffer_free(&link->down.bytes);
    free(link);
}

void network_step(sim_network *network) {
    sim_link *next = NULL;
    for (sim_link *link = LIST_FIRST(&network->links); link; link = next) {
        next = LIST_NEXT(link, entry);
        if (clock_now() < link->stalled_until) {
            continue;
        }
        deliver(network, &link->up);
        if (link->connection) {
            serve(link);
        }
        deliver(network, &link->down);
        if (link->client_closed && !link->connection) {
            link_free(link);
        }
    }
}

void network_stall(sim_network *network, double seconds) {
    sim_link *link = NULL;
    LIST_FOREACH(link, &network->links, entry) {
        link->stalled_until = clock_now() + seconds;
    }
}

void network_reset(sim_network *network, const sim_server *server) {
    sim_link *link = NULL;
    LIST_FOREACH(link, &network->links, entry) {
        if (link->server == server) {
            server_close(link);
            link->down.bytes.size = link->down.arrived;
        }
    }
}

void network_finish(sim_network *network) {
    network->splits = false;
    clock_set(clock_now() + 1);
    network_stall(network, 0);
    network_step(network);
    expect(LIST_EMPTY(&network->links), "a client has left a connection open");
}
