#include "tests/server/services/host.h"

#include "net/grpc/framing.h"
#include "tests/support/test.h"

static double now;
static double reading_takes;

static double read_clock(void) {
    return now += reading_takes;
}

void host_open(test_host *host, spi_services_options options, double seconds) {
    reading_takes = seconds;
    *host = (test_host){.allocator = heap_allocator(&host->heap)};
    options.allocator = &host->allocator;
    options.clock = read_clock;
    host->services = spi_services_create(&options);
    ck_assert_ptr_nonnull(host->services);
    host->options = spi_services_rpc_options(host->services);
}

void host_close(test_host *host) {
    for (test_link *link = host->links; link < host->links + host->link_count; link++) {
        link_cut(link);
        client_close(&link->client);
        spi_buffer_free(&link->bytes);
        protobuf_c_message_free_unpacked(link->message, NULL);
    }
    while (spi_services_turn(host->services)) {
    }
    spi_services_stats left = host_stats(host);
    ck_assert(left.worlds == 0 && left.sessions == 0 && left.memory == 0);
    spi_services_destroy(host->services);
    ck_assert_uint_eq(host->heap.live, 0);
}

spi_services_stats host_stats(const test_host *host) {
    return spi_services_get_stats(host->services);
}

static void exchange(test_link *link) {
    spi_buffer wire = {0};
    client_send(&link->client, &wire);
    if (wire.size > 0) {
        spi_rpc_connection_receive(link->connection, wire.bytes, wire.size, 1);
    }
    spi_buffer_clear(&wire);
    spi_rpc_connection_advance(link->connection, 1);
    spi_rpc_connection_send(link->connection, &wire, SIZE_MAX);
    client_receive(&link->client, wire.bytes, wire.size);
    spi_buffer_free(&wire);
}

bool host_turn(test_host *host) {
    for (size_t i = 0; i < host->link_count; i++) {
        if (host->links[i].connection) {
            exchange(&host->links[i]);
        }
    }
    return spi_services_turn(host->services);
}

test_link *host_call(test_host *host, const char *path, const char *name, const char *value) {
    ck_assert_uint_lt(host->link_count, SPI_COUNT(host->links));
    test_link *link = &host->links[host->link_count++];
    link->connection = spi_rpc_connection_open(&host->options, (spi_rpc_waker){0}, 1);
    ck_assert_ptr_nonnull(link->connection);
    client_open(&link->client);
    link->call = client_call_with(&link->client, path, name, value);
    return link;
}

test_link *host_world(test_host *host, const char *name) {
    test_link *link = host_call(host, "/sixphase.v1.Analyzer/Stream", "sixphase-world", name);
    const tick_reply *reply = host_tick(host, link, TICK(PROFILES(arm_profile)));
    ck_assert(reply && reply->n_refusals == 0);
    return link;
}

const void *host_await(test_host *host, test_link *link, const ProtobufCMessageDescriptor *type) {
    while (!link_has_answer(link)) {
        if (call_status(link->call) >= 0) {
            return NULL;
        }
        host_turn(host);
    }
    spi_buffer *body = &link->call->body;
    size_t size = spi_grpc_prefix_size(body->bytes);
    spi_buffer_clear(&link->bytes);
    ck_assert(spi_buffer_append(&link->bytes, body->bytes + SPI_GRPC_PREFIX_SIZE, size));
    spi_buffer_consume(body, SPI_GRPC_PREFIX_SIZE + size);
    return replace_message(&link->message, type, link->bytes.bytes, size);
}

const tick_reply *host_reply(test_host *host, test_link *link) {
    return host_await(host, link, &sixphase__v1__tick_reply__descriptor);
}

const tick_reply *host_tick(test_host *host, test_link *link, const Sixphase__V1__Tick *tick) {
    link_send(link, tick);
    return host_reply(host, link);
}

void link_send_bytes(test_link *link, spi_buffer *bytes) {
    uint8_t prefix[SPI_GRPC_PREFIX_SIZE];
    spi_grpc_write_prefix(prefix, (uint32_t)bytes->size);
    call_write(link->call, prefix, sizeof prefix);
    call_write(link->call, bytes->bytes, bytes->size);
    spi_buffer_free(bytes);
}

void link_send(test_link *link, const void *message) {
    spi_buffer bytes = {0};
    append_message(&bytes, message);
    link_send_bytes(link, &bytes);
}

void link_send_opens(test_link *link, uint64_t first, size_t count) {
    spi_buffer tick = {0};
    for (uint64_t id = first; id < first + count; id++) {
        append_message(&tick, TICK(COMMANDS(OPEN(id, .profile = "arm"))));
    }
    link_send_bytes(link, &tick);
}

bool link_has_answer(const test_link *link) {
    const spi_buffer *body = &link->call->body;
    return body->size >= SPI_GRPC_PREFIX_SIZE &&
           body->size - SPI_GRPC_PREFIX_SIZE >= spi_grpc_prefix_size(body->bytes);
}

void link_cut(test_link *link) {
    spi_rpc_connection_free(link->connection);
    link->connection = NULL;
}
