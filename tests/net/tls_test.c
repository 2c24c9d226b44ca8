#include "net/tls/tls.h"

#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <stdio.h>
#include <stdlib.h>

#include "net/tls/system_cas.h"
#include "tests/support/certificates.h"
#include "tests/support/heap.h"
#include "tests/support/test.h"

typedef struct test_side {
    spi_tls *tls;
    spi_buffer output;
    spi_buffer received;
    spi_error error;
} test_side;

typedef struct test_pair {
    test_certificates files;
    spi_tls_context *server_context;
    spi_tls_context *client_context;
    test_side server;
    test_side client;
} test_pair;

/* `ca_pem` is NULL for the right CA. */
static void prepare(test_pair *pair, const char *names, int days, const char *ca_pem) {
    *pair = (test_pair){0};
    certificates_make_for(&pair->files, names, days);
    pair->server_context =
        spi_tls_context_for_server(pair->files.certificate_path, pair->files.key_path, NULL);
    pair->client_context = spi_tls_context_for_client(ca_pem ? ca_pem : pair->files.ca_pem, NULL);
    ck_assert(pair->server_context && pair->client_context);
}

/* Hands over what `from` has written, `step` bytes at a time. */
static void deliver(test_side *from, test_side *to, size_t step) {
    do {
        const uint8_t *bytes = from->output.bytes;
        size_t taken = from->output.size < step ? from->output.size : step;
        size_t size = taken;
        uint8_t plain[1000];
        for (ssize_t count = 1; count > 0 && spi_tls_get_state(to->tls) <= SPI_TLS_OPEN;) {
            count = spi_tls_decrypt(to->tls, &bytes, &size, plain, sizeof plain, &to->output,
                                    &to->error);
            ck_assert(count != 0 || size == 0);
            ck_assert(count <= 0 || spi_buffer_append(&to->received, plain, (size_t)count));
        }
        spi_buffer_consume(&from->output, taken);
    } while (from->output.size > 0);
}

static void settle(test_pair *pair, size_t step) {
    do {
        deliver(&pair->client, &pair->server, step);
        deliver(&pair->server, &pair->client, step);
    } while (pair->client.output.size > 0);
}

/* The contexts are released at once, since the connections hold them. */
static void join(test_pair *pair, const char *name, size_t step) {
    pair->server.tls = spi_tls_accept(pair->server_context, NULL);
    pair->client.tls = spi_tls_connect(pair->client_context, name, NULL);
    spi_tls_context_release(pair->server_context);
    spi_tls_context_release(pair->client_context);
    settle(pair, step);
}

static void part(test_pair *pair) {
    test_side *sides[] = {&pair->server, &pair->client};
    for (size_t i = 0; i < SPI_COUNT(sides); i++) {
        spi_tls_free(sides[i]->tls);
        spi_buffer_free(&sides[i]->output);
        spi_buffer_free(&sides[i]->received);
    }
    certificates_remove(&pair->files);
}

static void assert_end(const test_side *side, spi_tls_state state, const char *words) {
    ck_assert_int_eq(spi_tls_get_state(side->tls), state);
    assert_contains(side->error.message, words);
}

static const size_t steps[] = {1, 777, SIZE_MAX};

TEST_EACH(bytes_arrive_whole_however_they_are_cut_and_then_the_goodbye, SPI_COUNT(steps)) {
    static uint8_t sent[SPI_TLS_RECORD_SIZE + 100];
    for (size_t i = 0; i < sizeof sent; i++) {
        sent[i] = (uint8_t)(i % 251);
    }
    test_pair pair;
    prepare(&pair, TEST_LOOPBACK_NAMES, 1, NULL);
    join(&pair, "localhost", steps[_i]);
    ck_assert(spi_tls_encrypt(pair.client.tls, sent, sizeof sent, &pair.client.output, NULL));
    ck_assert(spi_tls_encrypt(pair.server.tls, sent, 3, &pair.server.output, NULL));
    ck_assert_ptr_null(memmem(pair.client.output.bytes, pair.client.output.size, sent, 16));
    spi_tls_shut_down(pair.server.tls, &pair.server.output);
    deliver(&pair.server, &pair.client, steps[_i]);
    ck_assert_uint_eq(pair.client.received.size, 3);
    ck_assert_mem_eq(pair.client.received.bytes, sent, 3);
    assert_end(&pair.client, SPI_TLS_CLOSED, "the server closed the connection");
    part(&pair);

    prepare(&pair, TEST_LOOPBACK_NAMES, 1, NULL);
    join(&pair, "localhost", steps[_i]);
    ck_assert(spi_tls_encrypt(pair.client.tls, sent, sizeof sent, &pair.client.output, NULL));
    settle(&pair, steps[_i]);
    ck_assert_uint_eq(pair.server.received.size, sizeof sent);
    ck_assert_mem_eq(pair.server.received.bytes, sent, sizeof sent);
    part(&pair);
}

static const struct {
    const char *names;
    const char *name;
    bool accepted;
} namings[] = {
    {TEST_LOOPBACK_NAMES, "127.0.0.1", true},  {TEST_LOOPBACK_NAMES, "::1", true},
    {TEST_LOOPBACK_NAMES, "LocalHost.", true}, {TEST_LOOPBACK_NAMES, "127.0.0.2", false},
    {TEST_LOOPBACK_NAMES, "a.test", false},    {"DNS:127.0.0.1", "127.0.0.1", false},
    {"DNS:*.b.test", "a.b.test", true},        {"DNS:*.b.test", "a.a.b.test", false},
    {"DNS:a*.b.test", "aa.b.test", false},     {"DNS:a.b.test", ".b.test", false},
};

TEST_EACH(the_certificate_must_be_for_the_name_or_address, SPI_COUNT(namings)) {
    test_pair pair;
    prepare(&pair, namings[_i].names, 1, NULL);
    join(&pair, namings[_i].name, SIZE_MAX);
    if (namings[_i].accepted) {
        ck_assert_int_eq(spi_tls_get_state(pair.client.tls), SPI_TLS_OPEN);
    } else {
        assert_end(&pair.client, SPI_TLS_UNTRUSTED, "the server's certificate is not for");
        assert_contains(pair.client.error.message, namings[_i].name);
    }
    part(&pair);
}

TEST_EACH(another_ca_or_the_systems_does_not_vouch_and_both_sides_say_so, 2) {
    test_certificates other;
    certificates_make(&other);
    test_pair pair;
    prepare(&pair, TEST_LOOPBACK_NAMES, 1, other.ca_pem);
    if (_i) {
        spi_tls_context_release(pair.client_context);
        pair.client_context = spi_tls_context_for_client(NULL, NULL);
    }
    join(&pair, "localhost", SIZE_MAX);
    assert_end(&pair.client, SPI_TLS_UNTRUSTED, "is not trusted (unable to get local issuer");
    assert_end(&pair.server, SPI_TLS_UNTRUSTED, "the client does not accept our certificate");
    part(&pair);
    certificates_remove(&other);
}

/* Debian, Arch and SteamOS; Fedora; SUSE; Alpine. */
static const char *const ca_files[] = {"etc/ssl/certs/ca-certificates.crt",
                                       "etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
                                       "etc/ssl/ca-bundle.pem", "etc/ssl/cert.pem"};

/* Says how a client fares that trusts a system which has the right CA in this file. */
static spi_tls_state join_on_system_with(const char *ca_file) {
    test_certificates other;
    certificates_make(&other);
    test_pair pair;
    prepare(&pair, TEST_LOOPBACK_NAMES, 1, other.ca_pem);
    char command[512];
    snprintf(command, sizeof command, "install -D %s %s/%s", pair.files.ca_path, other.folder,
             ca_file);
    ck_assert_int_eq(system(command), 0);
    ck_assert(spi_tls_trust_system_cas(pair.client_context, other.folder));
    join(&pair, "localhost", SIZE_MAX);
    spi_tls_state state = spi_tls_get_state(pair.client.tls);
    part(&pair);
    snprintf(command, sizeof command, "rm -r %s/etc", other.folder);
    ck_assert_int_eq(system(command), 0);
    certificates_remove(&other);
    return state;
}

TEST_EACH(the_systems_cas_are_found_wherever_it_keeps_them, SPI_COUNT(ca_files)) {
    unsetenv("SSL_CERT_FILE");
    unsetenv("SSL_CERT_DIR");
    ck_assert_int_eq(join_on_system_with(ca_files[_i]), SPI_TLS_OPEN);
}

TEST_EACH(a_users_choice_of_cas_stands_in_place_of_the_systems, 2) {
    setenv(_i ? "SSL_CERT_FILE" : "SSL_CERT_DIR", "/nonexistent", 1);
    ck_assert_int_eq(join_on_system_with(ca_files[0]), SPI_TLS_UNTRUSTED);
}

TEST(an_expired_certificate_is_refused) {
    test_pair pair;
    prepare(&pair, TEST_LOOPBACK_NAMES, -1, NULL);
    join(&pair, "localhost", SIZE_MAX);
    assert_end(&pair.client, SPI_TLS_UNTRUSTED, "is not valid now (certificate has expired)");
    part(&pair);
}

static int note_name(SSL *ssl, int *alert, void *name) {
    const char *sent = SSL_get_servername(ssl, TLSEXT_NAMETYPE_host_name);
    (void)snprintf(name, 32, "%s", sent ? sent : "none");
    *alert = 0;
    return SSL_TLSEXT_ERR_OK;
}

TEST_EACH(a_name_is_sent_as_sni_and_an_address_is_not_also_in_tls_1_2, 2) {
    char name[32] = "";
    test_pair pair;
    prepare(&pair, TEST_LOOPBACK_NAMES, 1, NULL);
    SSL_CTX_set_max_proto_version(pair.server_context, TLS1_2_VERSION);
    SSL_CTX_set_tlsext_servername_callback(pair.server_context, note_name);
    SSL_CTX_set_tlsext_servername_arg(pair.server_context, name);
    join(&pair, _i ? "127.0.0.1" : "localhost", SIZE_MAX);
    ck_assert_int_eq(spi_tls_get_state(pair.client.tls), SPI_TLS_OPEN);
    ck_assert_str_eq(name, _i ? "none" : "localhost");
    part(&pair);
}

TEST(both_sides_insist_on_http2) {
    test_pair pair;
    prepare(&pair, TEST_LOOPBACK_NAMES, 1, NULL);
    SSL_CTX_set_alpn_select_cb(pair.server_context, NULL, NULL);
    join(&pair, "localhost", SIZE_MAX);
    assert_end(&pair.client, SPI_TLS_BROKEN, "does not offer HTTP/2");
    part(&pair);

    prepare(&pair, TEST_LOOPBACK_NAMES, 1, NULL);
    SSL_CTX_set_alpn_protos(pair.client_context, (const unsigned char *)"\x08http/1.1", 9);
    join(&pair, "localhost", SIZE_MAX);
    assert_end(&pair.server, SPI_TLS_BROKEN, "the TLS handshake failed (no application protocol)");
    part(&pair);
}

TEST(plain_text_is_told_from_tls) {
    test_pair pair;
    prepare(&pair, TEST_LOOPBACK_NAMES, 1, NULL);
    ck_assert(spi_buffer_append(&pair.client.output, "PRI * HTTP/2.0", 14));
    join(&pair, "localhost", SIZE_MAX);
    assert_end(&pair.server, SPI_TLS_NOT_TLS, "the client does not speak TLS");
    part(&pair);
}

TEST_EACH(a_corrupt_record_or_a_full_heap_ends_the_connection, 2) {
    test_pair pair;
    prepare(&pair, TEST_LOOPBACK_NAMES, 1, NULL);
    join(&pair, "localhost", SIZE_MAX);
    const uint8_t *text = (const uint8_t *)"tick";
    if (_i) {
        test_heap heap = {.fail_at = 1};
        spi_allocator allocator = heap_allocator(&heap);
        spi_buffer output = {.allocator = &allocator};
        ck_assert(!spi_tls_encrypt(pair.server.tls, text, 4, &output, &pair.server.error));
    } else {
        ck_assert(spi_tls_encrypt(pair.client.tls, text, 4, &pair.client.output, NULL));
        pair.client.output.bytes[6] ^= 1;
        settle(&pair, SIZE_MAX);
    }
    assert_end(&pair.server, SPI_TLS_BROKEN, _i ? "no memory" : "the TLS connection failed (");
    ck_assert_uint_eq(pair.server.received.size, 0);
    part(&pair);
}

static void assert_refused(const char *chain, const char *key, const char *blamed,
                           const char *words) {
    spi_error error;
    ck_assert_ptr_null(spi_tls_context_for_server(chain, key, &error));
    ck_assert_ptr_eq(strstr(error.message, blamed), error.message);
    assert_contains(error.message, words);
}

TEST(a_servers_bad_file_is_named_with_its_fault) {
    test_certificates files;
    test_certificates other;
    certificates_make(&files);
    certificates_make(&other);
    const char *chain = files.certificate_path;
    const char *key = files.key_path;
    assert_refused(files.folder, key, files.folder, "cannot be read (is a directory)");
    assert_refused(key, key, key, "is not a usable chain of PEM certificates");
    assert_refused(chain, files.ca_path, files.ca_path, "holds no PEM private key");
    assert_refused(chain, other.key_path, other.key_path, "the key does not match");

    EVP_PKEY *locked = EVP_EC_gen("P-256");
    BIO *file = BIO_new_file(key, "w");
    ck_assert(PEM_write_bio_PrivateKey(file, locked, EVP_aes_128_cbc(), NULL, 0, NULL, "phrase"));
    BIO_free(file);
    EVP_PKEY_free(locked);
    assert_refused(chain, key, key, "the key needs a passphrase");

    certificates_remove(&other);
    assert_refused(chain, other.key_path, other.key_path, "cannot be read (no such file");
    certificates_remove(&files);
}

TEST(a_ca_that_is_not_all_certificates_is_refused) {
    spi_error error;
    ck_assert_ptr_null(spi_tls_context_for_client("", &error));
    assert_contains(error.message, "the CA holds no PEM certificate");
    ck_assert_ptr_null(spi_tls_context_for_client("-----BEGIN CERTIFICATE-----\nAAAA\n", &error));
    assert_contains(error.message, "certificate 1 of the CA cannot be read");
}
