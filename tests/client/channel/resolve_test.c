#include <arpa/inet.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/client/channel/peer.h"
#include "tests/client/channel/port.h"
#include "tests/support/test.h"

enum {
    HEADER_SIZE = 12, /* of a DNS message, as in RFC 1035 */
    NO_SUCH_NAME = 3,
};

/* A name server on loopback, and two listeners with one port: on 127.0.0.1 and 127.0.0.2. */
typedef struct test_zone {
    test_port name_server;
    test_port hosts[2];
    bool is_empty;
    int questions_to_lose;
    spi_dialer *dialer;
    char address[64];
} test_zone;

static void zone_open(test_zone *zone) {
    zone->name_server = port_take(SOCK_DGRAM);
    zone->hosts[0] = port_take(SOCK_STREAM);
    zone->hosts[1] = port_take_on(2, zone->hosts[0].number);
    ck_assert(listen(zone->hosts[0].fd, 0) == 0 && listen(zone->hosts[1].fd, 0) == 0);
    (void)snprintf(zone->address, sizeof zone->address, "pool.test.:%u", zone->hosts[0].number);
    spi_dialer_options options = {.name_servers = zone->name_server.address};
    ck_assert_int_eq(spi_dialer_create(&zone->dialer, &options, NULL), SPI_GRPC_OK);
}

static void zone_close(test_zone *zone, spi_channel *channel) {
    spi_channel_close(channel);
    spi_dialer_free(zone->dialer);
    close(zone->name_server.fd);
    close(zone->hosts[0].fd);
    close(zone->hosts[1].fd);
}

static void answer(test_zone *zone) {
    uint8_t message[512] = {0};
    struct sockaddr_in from;
    socklen_t from_size = sizeof from;
    ck_assert_int_gt(recvfrom(zone->name_server.fd, message, 300, 0, (void *)&from, &from_size), 0);
    if (zone->questions_to_lose-- > 0) {
        return;
    }
    size_t size = HEADER_SIZE + strlen((char *)message + HEADER_SIZE) + 5;
    bool wants_v4 = message[size - 3] == 1;
    message[2] |= 0x80;
    message[3] = zone->is_empty ? NO_SUCH_NAME : 0;
    message[11] = 0;
    for (uint8_t host = 1; host <= 2 && wants_v4 && !zone->is_empty; host++) {
        const uint8_t record[] = {0xc0, HEADER_SIZE, 0, 1, 0, 1, 0, 0, 0, 0, 0, 4, 127, 0, 0, host};
        memcpy(message + size, record, sizeof record);
        size += sizeof record;
        message[7]++;
    }
    ck_assert_int_gt(sendto(zone->name_server.fd, message, size, 0, (void *)&from, from_size), 0);
}

static spi_channel *dial(const test_zone *zone, unsigned rotation) {
    return spi_channel_open(&(spi_channel_options){
        .address = zone->address, .dialer = zone->dialer, .rotation = rotation});
}

/* Sleeps only on what the channel asks for. Returns the host that was reached, or -1. */
static int serve(test_zone *zone, spi_channel *channel) {
    while (!spi_channel_failure(channel)) {
        struct pollfd wanted[] = {{zone->hosts[0].fd, POLLIN},
                                  {zone->hosts[1].fd, POLLIN},
                                  {zone->name_server.fd, POLLIN},
                                  spi_channel_pollfd(channel)};
        ck_assert_int_gt(poll(wanted, SPI_COUNT(wanted), -1), 0);
        if (wanted[0].revents || wanted[1].revents) {
            return wanted[0].revents ? 0 : 1;
        }
        if (wanted[2].revents) {
            answer(zone);
        }
        if (wanted[3].revents) {
            spi_channel_pump(channel);
        }
    }
    return -1;
}

TEST_EACH(a_name_is_looked_up_and_the_rotation_picks_its_first_address, 3) {
    test_zone zone = {0};
    zone_open(&zone);
    spi_channel *channel = dial(&zone, (unsigned)_i);
    ck_assert_int_eq(serve(&zone, channel), _i % 2);
    zone_close(&zone, channel);
}

TEST(a_lost_question_is_asked_again) {
    test_zone zone = {.questions_to_lose = 2};
    zone_open(&zone);
    spi_channel *channel = dial(&zone, 0);
    ck_assert_int_eq(serve(&zone, channel), 0);
    zone_close(&zone, channel);
}

TEST(an_unknown_name_is_a_passing_fault_that_ends_the_calls) {
    test_zone zone = {.is_empty = true};
    zone_open(&zone);
    spi_channel *channel = dial(&zone, 0);
    spi_call *call = spi_call_start(channel, "/test/Call", NULL, 0);
    ck_assert_int_eq(serve(&zone, channel), -1);
    assert_ended(call, SPI_GRPC_UNAVAILABLE, "the host cannot be found (domain name not found)");
    zone_close(&zone, channel);
}

TEST(a_silent_name_server_blocks_nothing_and_can_be_given_up_on) {
    test_zone zone = {0};
    zone_open(&zone);
    spi_channel *channel = dial(&zone, 0);
    spi_channel_pump(channel);
    spi_channel_give_up_waiting(channel);
    assert_contains(spi_channel_failure(channel), "the name servers do not answer");
    zone_close(&zone, channel);
}

TEST(giving_up_on_an_address_that_does_not_answer_tries_the_next) {
    test_zone zone = {0};
    zone_open(&zone);
    /* With its one place taken, a listener drops what else comes. */
    const spi_endpoint *full = &zone.hosts[0].endpoint;
    int filler = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert_int_eq(connect(filler, (const void *)&full->address, full->size), 0);
    ck_assert_int_eq(poll(&(struct pollfd){zone.hosts[0].fd, POLLIN}, 1, -1), 1);

    spi_channel *channel = dial(&zone, 0);
    answer(&zone);
    answer(&zone);
    while (!(spi_channel_pollfd(channel).events & POLLOUT)) {
        ck_assert(spi_channel_wait(channel, -1));
    }
    spi_channel_give_up_waiting(channel);
    ck_assert_int_eq(poll(&(struct pollfd){zone.hosts[1].fd, POLLIN}, 1, -1), 1);
    spi_channel_pump(channel);
    ck_assert_ptr_null(spi_channel_failure(channel));

    spi_channel_give_up_waiting(channel);
    assert_contains(spi_channel_failure(channel), "the server does not answer");
    close(filler);
    zone_close(&zone, channel);
}

TEST(a_lookup_survives_each_allocation_failing) {
    test_heap heap = {0};
    spi_allocator allocator = heap_allocator(&heap);
    do {
        heap = (test_heap){.fail_at = heap.fail_at + 1};
        test_zone zone = {0};
        zone_open(&zone);
        spi_channel *channel = spi_channel_open(&(spi_channel_options){
            .address = zone.address, .dialer = zone.dialer, .allocator = &allocator});
        ck_assert((channel && serve(&zone, channel) == 0) || heap_failed(&heap));
        zone_close(&zone, channel);
        ck_assert_uint_eq(heap.live, 0);
    } while (heap_failed(&heap));
}
