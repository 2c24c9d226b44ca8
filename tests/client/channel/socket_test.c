#include "client/channel/socket.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/client/channel/peer.h"
#include "tests/client/channel/port.h"
#include "tests/support/test.h"

static void assert_fails(const char *address, spi_grpc_code code, const char *part) {
    spi_channel *channel = spi_channel_open(&(spi_channel_options){.address = address});
    spi_call *call = spi_call_start(channel, "/test/Call", NULL, 0);
    while (spi_channel_wait(channel, -1)) {
    }
    assert_ended(call, code, address);
    assert_contains(spi_channel_failure(channel), part);
    ck_assert_int_eq(spi_channel_pollfd(channel).fd, -1);
    spi_channel_close(channel);
}

TEST(a_port_with_no_server_asks_whether_it_runs) {
    test_port port = port_take(SOCK_STREAM);
    assert_fails(port.address, SPI_GRPC_UNAVAILABLE,
                 "cannot connect (connection refused); is sixphased running?");
    close(port.fd);
}

TEST(a_missing_socket_file_asks_whether_the_server_runs) {
    char folder[] = "/tmp/sixphase-test-XXXXXX";
    char address[64];
    (void)snprintf(address, sizeof address, "unix:%s/none", mkdtemp(folder));
    assert_fails(address, SPI_GRPC_UNAVAILABLE, "is sixphased running?");
    rmdir(folder);
}

TEST(a_malformed_address_gives_a_failed_channel) {
    assert_fails("nowhere", SPI_GRPC_INVALID_ARGUMENT, "write HOST:PORT");
}

TEST_EACH(numbers_and_names_are_resolved, 2) {
    spi_address address;
    spi_endpoints endpoints;
    ck_assert(spi_address_parse(&address, _i ? "localhost:258" : "[::1]:258", NULL));
    ck_assert(spi_resolve(&address, &endpoints));
    const struct sockaddr_in6 *first = (const void *)&endpoints.items[0].address;
    ck_assert_uint_eq(ntohs(first->sin6_port), 258); /* at the same place in both families */
    ck_assert(_i || IN6_IS_ADDR_LOOPBACK(&first->sin6_addr));
}

static ssize_t write_when_ready(const spi_transport *transport, spi_error *error) {
    ssize_t count = 0;
    while (count == 0) {
        struct pollfd wanted = transport->pollfd(transport->self, true);
        poll(&wanted, 1, -1);
        count = transport->write(transport->self, (const uint8_t *)"x", 1, error);
    }
    return count;
}

TEST(the_next_endpoint_is_tried_and_its_socket_is_fit_for_a_game) {
    test_port dead = port_take(SOCK_STREAM);
    test_port live = port_take(SOCK_STREAM);
    ck_assert_int_eq(listen(live.fd, 1), 0);
    spi_transport transport;
    spi_error error;
    ck_assert(
        spi_socket_open(&transport, &(spi_endpoints){{dead.endpoint, live.endpoint}, 2}, NULL));
    ck_assert_int_eq(write_when_ready(&transport, &error), 1);

    int fd = transport.pollfd(transport.self, false).fd;
    int no_delay = 0;
    getsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &no_delay, &(socklen_t){sizeof no_delay});
    ck_assert(no_delay);
    ck_assert(fcntl(fd, F_GETFD) & FD_CLOEXEC);
    ck_assert(fcntl(fd, F_GETFL) & O_NONBLOCK);

    /* A reset comes first, and then the broken pipe that would raise SIGPIPE. */
    (void)signal(SIGPIPE, SIG_DFL);
    close(accept(live.fd, NULL, NULL));
    while (write_when_ready(&transport, &error) > 0) {
    }
    ck_assert_int_eq(write_when_ready(&transport, &error), -1);
    ck_assert_str_eq(error.message, "the connection was lost (broken pipe)");
    transport.close(transport.self);
    close(dead.fd);
    close(live.fd);
}

TEST(a_wait_on_a_silent_server_runs_out) {
    test_port port = port_take(SOCK_STREAM);
    ck_assert_int_eq(listen(port.fd, 1), 0);
    spi_channel *channel = spi_channel_open(&(spi_channel_options){.address = port.address});
    while (spi_channel_wait(channel, 10)) {
    }
    ck_assert_ptr_null(spi_channel_failure(channel));
    ck_assert(!spi_channel_is_connected(channel));
    spi_channel_close(channel);
    close(port.fd);
}
