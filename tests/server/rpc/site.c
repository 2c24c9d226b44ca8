#include "tests/server/rpc/site.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/test.h"

static void note_log_entry(void *user, const spi_rpc_log_entry *entry) {
    test_site *site = user;
    snprintf(site->last_log, sizeof site->last_log, "%s %s %s: %s", entry->event, entry->reason,
             entry->peer, entry->detail);
}

void site_open(test_site *site, spi_rpc_options limits) {
    signal(SIGPIPE, SIG_IGN);
    *site = (test_site){.folder = "/tmp/sixphase-rpc-XXXXXX"};
    ck_assert_ptr_nonnull(mkdtemp(site->folder));
    snprintf(site->path, sizeof site->path, "%s/socket", site->folder);
    snprintf(site->unix_address, sizeof site->unix_address, "unix:%s", site->path);
    ck_assert_int_eq(uv_loop_init(&site->loop), 0);
    limits.on_log = note_log_entry;
    limits.log_user = site;
    spi_rpc_options options = service_options(&site->service, limits);
    site->server = spi_rpc_server_create(&site->loop, &options);
    ck_assert_ptr_nonnull(site->server);
}

void site_listen(test_site *site, const char *address) {
    spi_error error;
    ck_assert_msg(spi_rpc_server_listen(site->server, address, &site->bound, &error), "%s",
                  error.message);
}

void site_expect_refusal(test_site *site, const char *address, const char *cause) {
    spi_error error;
    ck_assert(!spi_rpc_server_listen(site->server, address, NULL, &error));
    assert_contains(error.message, address);
    assert_contains(error.message, cause);
}

/* Also proves that no handle, memory or socket file is left. */
void site_close(test_site *site) {
    spi_rpc_server_close(site->server);
    ck_assert_int_eq(uv_run(&site->loop, UV_RUN_DEFAULT), 0);
    ck_assert_int_eq(uv_loop_close(&site->loop), 0);
    service_expect_clean(&site->service);
    ck_assert_int_eq(rmdir(site->folder), 0);
}

struct sockaddr_un unix_name(const test_site *site) {
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    snprintf(name.sun_path, sizeof name.sun_path, "%s", site->path);
    return name;
}

void peer_open(test_peer *peer, const test_site *site) {
    spi_address address;
    ck_assert(spi_address_parse(&address, site->bound.text, NULL));
    int family = strchr(address.host, ':') ? AF_INET6 : AF_INET;
    *peer = (test_peer){.descriptor = socket(address.is_unix ? AF_UNIX : family, SOCK_STREAM, 0)};
    if (address.is_unix) {
        struct sockaddr_un name = unix_name(site);
        ck_assert_int_eq(connect(peer->descriptor, (struct sockaddr *)&name, sizeof name), 0);
    } else if (family == AF_INET6) {
        struct sockaddr_in6 name;
        ck_assert_int_eq(uv_ip6_addr(address.host, address.port, &name), 0);
        ck_assert_int_eq(connect(peer->descriptor, (struct sockaddr *)&name, sizeof name), 0);
    } else {
        struct sockaddr_in name;
        ck_assert_int_eq(uv_ip4_addr(address.host, address.port, &name), 0);
        ck_assert_int_eq(connect(peer->descriptor, (struct sockaddr *)&name, sizeof name), 0);
    }
    client_open(&peer->client);
}

void open_both(test_site *site, test_peer *peer, test_transport transport) {
    site_open(site, (spi_rpc_options){0});
    site_listen(site, transport == TCP ? "127.0.0.1:0" : site->unix_address);
    peer_open(peer, site);
}

void peer_close(test_peer *peer) {
    close(peer->descriptor);
    spi_tls_free(peer->tls);
    client_close(&peer->client);
    spi_buffer_free(&peer->unwritten);
}

static void peer_receive(test_peer *peer, const uint8_t *bytes, size_t size) {
    if (!peer->tls) {
        client_receive(&peer->client, bytes, size);
        return;
    }
    uint8_t plain[SPI_TLS_RECORD_SIZE];
    ssize_t count = 0;
    while (spi_tls_get_state(peer->tls) <= SPI_TLS_OPEN &&
           (count = spi_tls_decrypt(peer->tls, &bytes, &size, plain, sizeof plain, &peer->unwritten,
                                    NULL)) > 0) {
        client_receive(&peer->client, plain, (size_t)count);
    }
}

static void peer_gather(test_peer *peer) {
    if (!peer->tls) {
        client_send(&peer->client, &peer->unwritten);
    } else if (spi_tls_get_state(peer->tls) == SPI_TLS_OPEN) {
        spi_buffer plain = {0};
        client_send(&peer->client, &plain);
        ck_assert(spi_tls_encrypt(peer->tls, plain.bytes, plain.size, &peer->unwritten, NULL));
        spi_buffer_free(&plain);
    } else {
        peer_receive(peer, NULL, 0);
    }
}

void peer_read(test_peer *peer) {
    uint8_t bytes[65536];
    ssize_t size = 0;
    while ((size = recv(peer->descriptor, bytes, sizeof bytes, MSG_DONTWAIT)) > 0) {
        peer_receive(peer, bytes, (size_t)size);
    }
    peer->hung_up = size == 0 || errno != EAGAIN;
}

void turn(test_site *site, test_peer *peer) {
    spi_buffer *unwritten = &peer->unwritten;
    peer_gather(peer);
    ssize_t size = send(peer->descriptor, unwritten->bytes, unwritten->size, MSG_DONTWAIT);
    spi_buffer_consume(unwritten, size > 0 ? (size_t)size : 0);
    uv_run(&site->loop, UV_RUN_NOWAIT);
    if (!peer->not_reading) {
        peer_read(peer);
    }
    uv_sleep(1);
}

test_call *start_echo(test_site *site, test_peer *peer) {
    test_call *call = client_call(&peer->client, "/t/Echo");
    call_say(call, "hello");
    RUN_UNTIL(site, peer, call->body.size > 0)
    call_expect(call, "hello");
    return call;
}
