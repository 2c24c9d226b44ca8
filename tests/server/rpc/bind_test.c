#include "server/rpc/bind.h"

#include <netinet/in.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/server/rpc/site.h"
#include "tests/support/test.h"

static spi_address parse(const char *text) {
    spi_address address;
    ck_assert(spi_address_parse(&address, text, NULL));
    return address;
}

static const struct {
    const char *address;
    bool local;
} reaches[] = {
    {"unix:/run/sixphase", true},
    {"127.0.0.1:1", true},
    {"127.255.0.9:1", true},
    {"[::1]:1", true},
    {"[::ffff:127.0.0.1]:1", true},
    {"0.0.0.0:1", false},
    {"128.0.0.1:1", false},
    {"[::]:1", false},
    {"[::2]:1", false},
    {"[::127.0.0.1]:1", false},
    {"[::ffff:0.0.0.0]:1", false},
    {"[::ffff:192.0.2.127]:1", false},
    {"[::1:ffff:127.0.0.1]:1", false},
    {"[0:0:1::1]:1", false},
    {"[2001:db8::1]:1", false},
    {"[2001:db8::ffff:127.0.0.1]:1", false},
    {"localhost:1", false}, /* only a number can be trusted */
};

TEST_EACH(only_loopback_numbers_and_socket_files_are_local, SPI_COUNT(reaches)) {
    spi_address address = parse(reaches[_i].address);
    ck_assert_int_eq(spi_rpc_is_local(&address), reaches[_i].local);
}

static bool has_ipv6_loopback(void) {
    struct sockaddr_in6 name = {.sin6_family = AF_INET6, .sin6_addr = IN6ADDR_LOOPBACK_INIT};
    int probe = socket(AF_INET6, SOCK_STREAM, 0);
    bool bound = probe >= 0 && bind(probe, (struct sockaddr *)&name, sizeof name) == 0;
    close(probe);
    return bound;
}

TEST(ipv6_is_served_where_the_machine_has_it_and_refused_elsewhere) {
    test_site site;
    site_open(&site, (spi_rpc_options){.max_connections = 1});
    if (!has_ipv6_loopback()) {
        site_expect_refusal(&site, "[::1]:0", "address");
        site_close(&site);
        return;
    }
    site_listen(&site, "[0:0::1]:0");
    assert_contains(site.bound.text, "[::1]:");
    site_expect_refusal(&site, site.bound.text, "already in use");
    test_peer peers[2];
    peer_open(&peers[0], &site);
    start_echo(&site, &peers[0]);
    peer_open(&peers[1], &site);
    RUN_UNTIL(&site, &peers[1], peers[1].hung_up)
    assert_contains(site.last_log, "connection_refused connections [::1]:");
    peer_close(&peers[0]);
    peer_close(&peers[1]);
    site_close(&site);
}

TEST(with_no_descriptor_left_a_bind_says_so_and_a_live_socket_file_stays) {
    test_site site;
    site_open(&site, (spi_rpc_options){0});
    site_listen(&site, site.unix_address);
    spi_address addresses[] = {parse("127.0.0.1:0"), parse(site.unix_address)};
    struct rlimit usual;
    ck_assert_int_eq(getrlimit(RLIMIT_NOFILE, &usual), 0);
    for (size_t i = 0; i < SPI_COUNT(addresses); i++) {
        spi_error error;
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max});
        int descriptor = spi_rpc_bind(&addresses[i], &error);
        setrlimit(RLIMIT_NOFILE, &usual);
        ck_assert_int_eq(descriptor, -1);
        assert_contains(error.message, "too many open files");
    }
    test_peer peer;
    peer_open(&peer, &site);
    start_echo(&site, &peer);
    peer_close(&peer);
    site_close(&site);
}

TEST(with_no_memory_for_a_listener_no_socket_file_is_made) {
    test_site site;
    site_open(&site, (spi_rpc_options){0});
    site.service.heap.fail_at = site.service.heap.allocations + 1;
    site_expect_refusal(&site, site.unix_address, "no memory for a listener");
    ck_assert_int_ne(access(site.path, F_OK), 0);
    site_close(&site);
}
