#include <signal.h>
#include <stdlib.h>

#include "server/settings.h"
#include "tests/server/services/peer.h"
#include "tests/support/test.h"

TEST(with_no_flags_the_server_is_on_loopback_with_the_documented_limits) {
    spi_settings settings;
    ck_assert(spi_settings_parse(&settings, (const char *[]){NULL}, NULL));
    ck_assert_str_eq(settings.listen, "127.0.0.1:7466");
    ck_assert(settings.max_connections == 4096 && settings.max_sessions == 262144);
    ck_assert(settings.max_world_sessions == 65536 && settings.max_world_profiles == 1024);
}

static const struct {
    const char *arguments[4];
    const char *words;
} misuses[] = {
    {{"--list", "127.0.0.1:0"}, "no option --list; did you mean --listen?"},
    {{"serve"}, "no option serve"},
    {{"--\x1B[2J=secret"}, "no option --?[2J"},
    {{"--listen"}, "--listen needs a value"},
    {{"--listen", "nowhere"}, "--listen: bad address \"nowhere\""},
    {{"--listen=127.0.0.1:0", "--listen=127.0.0.1:0"}, "--listen is given twice"},
    {{"--http-listen=9"}, "--http-listen: bad address"},
    {{"--tls-key=key.pem"}, "--tls-cert and --tls-key together"},
    {{"--help=yes"}, "--help takes no value"},
    {{"--max-sessions", "0"}, "--max-sessions takes a whole number from 1"},
    {{"--max-sessions", "-1"}, "not \"-1\""},
    {{"--max-sessions", "10k"}, "not \"10k\""},
    {{"--max-sessions", "1e3"}, "not \"1e3\""},
    {{"--listen", "--help"}, "bad address \"--help\""},
    {{"--max-sessions="}, "not \"\""},
    {{"--max-sessions=99999999999999999999"}, "whole number"},
};

TEST_EACH(a_misused_flag_is_named, SPI_COUNT(misuses)) {
    spi_settings settings;
    spi_error error;
    ck_assert(!spi_settings_parse(&settings, misuses[_i].arguments, &error));
    assert_contains(error.message, misuses[_i].words);
}

TEST(the_environment_sets_what_no_flag_does) {
    setenv("SIXPHASED_LISTEN", "unix:/run/sixphase", 1);
    setenv("SIXPHASED_MAX_WORLD_MEMORY_MIB", "7", 1);
    setenv("SIXPHASED_MAX_SESSIONS", "overridden", 1);
    setenv("SIXPHASED_INSECURE", "True", 1);
    setenv("SIXPHASED_TOKENS", "", 1);
    setenv("SIXPHASED_VERSION", "1", 1);
    spi_settings settings;
    ck_assert(spi_settings_parse(&settings, (const char *[]){"--max-sessions=9", NULL}, NULL));
    ck_assert_str_eq(settings.listen, "unix:/run/sixphase");
    ck_assert(settings.max_world_memory_mib == 7 && settings.max_sessions == 9);
    ck_assert(settings.insecure && !settings.tokens && !settings.version);
    setenv("SIXPHASED_INSECURE", "0", 1);
    ck_assert(spi_settings_parse(&settings, (const char *[]){"--max-sessions=9", NULL}, NULL));
    ck_assert(!settings.insecure);
}

TEST_EACH(a_misused_variable_is_named_but_does_not_hinder_the_help, 2) {
    const char *name = _i ? "SIXPHASED_INSECURE" : "SIXPHASED_DRAIN_SECONDS";
    setenv(name, "no", 1);
    spi_settings settings;
    spi_error error;
    ck_assert(!spi_settings_parse(&settings, (const char *[]){NULL}, &error));
    assert_contains(error.message, name);
    ck_assert(spi_settings_parse(&settings, (const char *[]){"--help", NULL}, NULL));
}

TEST(misuse_exits_with_2_and_points_to_the_help) {
    test_server server;
    ck_assert_int_eq(server_run(&server, (const char *[]){"--listen", NULL}), 2);
    assert_contains(server.log, "sixphased --help");
}

TEST(the_help_gives_each_flags_default) {
    test_server server;
    ck_assert_int_eq(server_run(&server, (const char *[]){"--max-sessions=5", "--help", NULL}), 0);
    assert_contains(server.log, "--listen ADDRESS");
    assert_contains(server.log, "(default 127.0.0.1:7466)");
    assert_contains(server.log, "(default 262144)");
    assert_contains(server.log, "SIXPHASED_LISTEN");
}

TEST(the_version_is_one_line) {
    test_server server;
    ck_assert_int_eq(server_run(&server, (const char *[]){"--version", NULL}), 0);
    ck_assert_str_eq(server.log, "sixphased " SPI_VERSION "\n");
}

TEST(an_address_in_use_exits_with_1_and_the_cause) {
    test_server first;
    server_start(&first, NULL);
    test_server second;
    ck_assert_int_eq(server_run(&second, (const char *[]){"--listen", first.address, NULL}), 1);
    assert_contains(second.log, first.address);
    assert_contains(second.log, "in use");
    server_stop(&first);
}

TEST(an_interrupt_stops_it_cleanly_and_tells_its_worlds) {
    test_server server;
    server_start_on_unix_socket(&server, NULL);
    test_peer peer = peer_stream(&server, "arena");
    peer_tick(&peer, TICK(PROFILES(arm_profile), COMMANDS(OPEN(1, .profile = "arm"))));
    server_stop_with(&server, SIGINT);
    assert_contains(server.log, "stopping signal=SIGINT\n");
    peer_expect_end(&peer, SPI_GRPC_UNAVAILABLE, "");
}

TEST(a_broken_pipe_does_not_stop_it) {
    test_server server;
    server_start(&server, NULL);
    ck_assert_int_eq(kill(server.pid, SIGPIPE), 0);
    test_peer peer = peer_stream(&server, NULL);
    ck_assert_uint_eq(peer_tick(&peer, TICK(.sequence = 3))->sequence, 3);
    peer_close(&peer);
    server_stop(&server);
}

TEST(a_connection_past_the_flags_limit_is_turned_away) {
    test_server server;
    server_start(&server, (const char *[]){"--max-connections=1", NULL});
    test_peer first = peer_stream(&server, NULL);
    peer_tick(&first, TICK());
    test_peer second = peer_stream(&server, NULL);
    while (!spi_call_get_status(second.call)) {
        spi_channel_wait(second.channel, -1);
    }
    ck_assert_int_eq(spi_call_get_status(second.call)->code, SPI_GRPC_UNAVAILABLE);
    ck_assert_uint_eq(peer_tick(&first, TICK(.sequence = 2))->sequence, 2);
    peer_close(&first);
    peer_close(&second);
    server_stop(&server);
}
