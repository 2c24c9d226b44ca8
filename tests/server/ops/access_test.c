#include <glob.h>
#include <openssl/ssl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/access.h"
#include "sixphase/v1/inspector.pb-c.h"
#include "tests/server/ops/operator.h"
#include "tests/support/certificates.h"
#include "tests/support/test.h"

#define SECRET "s3cr3t-"
#define EU SECRET "of-the-first-game"
#define EU_NEXT SECRET "of-the-same-game"
#define US SECRET "of-another-game"
#define TOOLS SECRET "of-some-tools"
#define UNKNOWN SECRET "of-nobody-at-all"

#define STREAM "/sixphase.v1.Analyzer/Stream"
#define LIST_WORLDS "/sixphase.v1.Inspector/ListWorlds"

/* Each test is a process of its own. The certificates' folder holds all of its files. */
static test_certificates files;
static char tokens[128];
static test_server server;

static void make_files(void) {
    certificates_make(&files);
    snprintf(tokens, sizeof tokens, "%s/tokens", files.folder);
    write_file(tokens, "game eu " EU "\ngame eu " EU_NEXT "\ngame us " US "\ntools me " TOOLS "\n");
}

static void start(void) {
    make_files();
    server_start(&server, FLAGS(WITH_HTTP, "--tokens", tokens, "--record", files.folder));
}

static void assert_no_secret_in(const char *path) {
    static char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    ck_assert_uint_gt(size, 0);
    ck_assert_ptr_null(memmem(bytes, size, SECRET, strlen(SECRET)));
}

/* Whatever a test did, it let no secret out. Returns the number of recordings. */
static size_t finish(void) {
    char path[128];
    snprintf(path, sizeof path, "/proc/%d/cmdline", server.pid);
    assert_no_secret_in(path);
    ck_assert_ptr_null(strstr(http_ask(&server, "GET /metrics"), SECRET));
    server_stop(&server);
    ck_assert_ptr_null(strstr(server.log, SECRET));
    snprintf(path, sizeof path, "%s/*Z-arena-*", files.folder);
    glob_t recordings = {0};
    glob(path, 0, NULL, &recordings);
    size_t count = recordings.gl_pathc;
    for (size_t i = 0; i < count; i++) {
        assert_no_secret_in(recordings.gl_pathv[i]);
    }
    globfree(&recordings);
    certificates_remove(&files);
    return count;
}

/* `token` may be NULL. */
static test_peer call(const char *method, const char *world, const char *token) {
    char bearer[64];
    snprintf(bearer, sizeof bearer, "Bearer %s", token ? token : "");
    const spi_metadata metadata[] = {{"sixphase-world", world}, {"authorization", bearer}};
    test_peer peer = {spi_channel_open(&(spi_channel_options){.address = server.address})};
    peer.call = spi_call_start(peer.channel, method, metadata, token ? 2 : 1);
    if (strcmp(method, STREAM) != 0) {
        bool of_session = strstr(method, "Session") != NULL;
        /* As a request about a session, this names world "arena" and character 1. */
        ck_assert(spi_call_send(peer.call, "\n\5arena\20\1", of_session ? 9 : 0));
        spi_call_close_send(peer.call);
    }
    return peer;
}

static void expect_refusal(test_peer peer, spi_grpc_code code, const char *words) {
    peer_expect_end(&peer, code, words);
}

static void expect_answer(test_peer peer) {
    const uint8_t *bytes = NULL;
    size_t size = 0;
    while (!spi_call_receive(peer.call, &bytes, &size)) {
        ck_assert_ptr_null(spi_call_get_status(peer.call));
        spi_channel_wait(peer.channel, -1);
    }
    peer_close(&peer);
}

TEST(each_call_needs_its_own_right_but_health_needs_none) {
    const char *methods[] = {STREAM,
                             LIST_WORLDS,
                             "/sixphase.v1.Inspector/ListSessions",
                             "/sixphase.v1.Inspector/GetSession",
                             "/sixphase.v1.Inspector/WatchSession",
                             "/sixphase.v1.Inspector/ListActions"};
    start();
    test_peer world = live_world(call(STREAM, "arena", EU));
    for (size_t i = 0; i < SPI_COUNT(methods); i++) {
        expect_refusal(call(methods[i], "arena", NULL), SPI_GRPC_UNAUTHENTICATED, "needs a token");
        expect_refusal(call(methods[i], "arena", UNKNOWN), SPI_GRPC_UNAUTHENTICATED, "not know");
        expect_refusal(call(methods[i], "arena", i ? EU : TOOLS), SPI_GRPC_PERMISSION_DENIED,
                       i ? "for tools" : "for a game");
    }
    expect_answer(call(LIST_WORLDS, "arena", TOOLS));
    expect_answer(call("/grpc.health.v1.Health/Check", "arena", NULL));
    ck_assert_double_eq(metric(&server, "sixphase_calls_failed_total{code=\"UNAUTHENTICATED\"}"),
                        12);
    peer_tick(&world, TICK());
    peer_close(&world);
    ck_assert_uint_eq(finish(), 1);
}

TEST(only_its_own_holder_can_replace_a_world) {
    start();
    test_peer world = live_world(call(STREAM, "arena", EU));
    expect_refusal(call(STREAM, "arena", US), SPI_GRPC_PERMISSION_DENIED, "another game's token");
    peer_tick(&world, TICK());
    test_peer next = live_world(call(STREAM, "arena", EU_NEXT));
    peer_expect_end(&world, SPI_GRPC_ABORTED, "replaced");
    peer_close(&next);
    ck_assert_uint_eq(finish(), 2);
}

TEST(a_reload_ends_the_calls_of_revoked_tokens_and_no_others) {
    start();
    test_peer kept = live_world(call(STREAM, "arena", EU));
    test_peer revoked = live_world(call(STREAM, "other", US));
    test_peer watcher = call("/sixphase.v1.Inspector/WatchSession", "arena", TOOLS);
    peer_receive(&watcher, &sixphase__v1__session_update__descriptor);
    write_file(tokens, "game eu " EU "\ntools you " UNKNOWN "\n");
    server_signal(&server, SIGHUP);
    peer_expect_end(&revoked, SPI_GRPC_UNAUTHENTICATED, "not know");
    peer_expect_end(&watcher, SPI_GRPC_UNAUTHENTICATED, "not know");
    server_await_log(&server, "event=world_ended world=other");
    peer_tick(&kept, TICK());
    expect_answer(call(LIST_WORLDS, "arena", UNKNOWN));
    peer_close(&kept);
    finish();
}

TEST_EACH(a_bad_file_of_tokens_keeps_the_old_ones_and_would_stop_a_start, 4) {
    const char *causes[] = {"line 2: ", "it has no token", "No such file", "not a regular file"};
    start();
    write_file(tokens, _i == 0 ? "game eu " EU "\n" US "\n" : "");
    ck_assert(_i < 2 || unlink(tokens) == 0);
    ck_assert(_i < 3 || mkfifo(tokens, S_IRWXU) == 0);
    server_signal(&server, SIGHUP);
    server_await_log(&server, "level=error event=reload_failed what=tokens");
    assert_contains(server.log, causes[_i]);
    ck_assert_double_eq(metric(&server, "sixphase_last_reload_successful"), 0);
    expect_answer(call(LIST_WORLDS, "arena", TOOLS));
    expect_refusal(call(LIST_WORLDS, "arena", NULL), SPI_GRPC_UNAUTHENTICATED, "needs a token");

    test_server other;
    ck_assert_int_eq(server_run(&other, FLAGS("--listen=127.0.0.1:0", "--tokens", tokens)), 1);
    assert_contains(other.log, causes[_i]);
    finish();
}

static bool server_is_signed_by(const char *ca_path) {
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    ck_assert_int_eq(SSL_CTX_load_verify_file(context, ca_path), 1);
    SSL *tls = SSL_new(context);
    int descriptor = connect_to(server.address);
    SSL_set_fd(tls, descriptor);
    SSL_set_alpn_protos(tls, (const uint8_t *)"\2h2", 3);
    ck_assert_int_eq(SSL_connect(tls), 1);
    bool trusted = SSL_get_verify_result(tls) == X509_V_OK;
    SSL_free(tls);
    SSL_CTX_free(context);
    close(descriptor);
    return trusted;
}

TEST(a_certificate_is_reloaded_once_its_key_matches) {
    make_files();
    server_start(&server, FLAGS(WITH_HTTP, "--tls-cert", files.certificate_path, "--tls-key",
                                files.key_path));
    ck_assert(server_is_signed_by(files.ca_path));
    test_certificates next;
    certificates_make(&next);

    ck_assert_int_eq(rename(next.certificate_path, files.certificate_path), 0);
    server_signal(&server, SIGHUP);
    server_await_log(&server, "event=reload_failed what=certificate");
    ck_assert(server_is_signed_by(files.ca_path));

    ck_assert_int_eq(rename(next.key_path, files.key_path), 0);
    server_signal(&server, SIGHUP);
    server_await_log(&server, "event=reloaded what=certificate");
    ck_assert(server_is_signed_by(next.ca_path) && !server_is_signed_by(files.ca_path));
    ck_assert_double_eq(metric(&server, "sixphase_last_reload_successful"), 1);
    certificates_remove(&next);
    finish();
}

TEST(with_nothing_to_reload_a_hangup_does_nothing) {
    server_start(&server, NULL);
    server_signal(&server, SIGHUP);
    expect_answer(call(LIST_WORLDS, "arena", NULL));
    server_stop(&server);
}

static const struct {
    const char *address;
    spi_settings settings;
    const char *refusal;
} exposures[] = {
    {"127.0.0.1:7466"},
    {"localhost:7466"},
    {"unix:/run/sixphase"},
    {"0.0.0.0:7466", {.insecure = true}},
    {"0.0.0.0:7466", {.tls_cert = "file", .tokens = "file"}},
    {"0.0.0.0:7466", {.tls_cert = "file"}, "give --tokens, or --insecure"},
    {"0.0.0.0:7466", {.tokens = "file"}, "give --tls-cert and --tls-key, or --insecure"},
    {"0:7466", {0}, "give --tls-cert, --tls-key and --tokens, or --insecure"},
};

TEST_EACH(beyond_loopback_it_takes_tls_and_tokens_or_insecure, SPI_COUNT(exposures)) {
    spi_address address;
    spi_error error = {""};
    bool allowed =
        spi_access_vet_address(&exposures[_i].settings, exposures[_i].address, &address, &error);
    ck_assert_int_eq(allowed, !exposures[_i].refusal);
    ck_assert(address.is_unix || address.port == 7466);
    assert_contains(error.message, allowed ? "" : exposures[_i].refusal);
}

TEST_EACH(an_exposed_server_exits_before_it_listens, 2) {
    ck_assert_int_eq(
        server_run(&server, _i ? FLAGS("--listen=0.0.0.0:0", WITH_HTTP)
                               : FLAGS("--listen=127.0.0.1:0", "--http-listen=0.0.0.0:0")),
        1);
    assert_contains(server.log, "other machines could reach 0.0.0.0:0");
    ck_assert_ptr_null(strstr(server.log, "address="));
}
