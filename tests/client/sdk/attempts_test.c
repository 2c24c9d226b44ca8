/* When a client tries to connect, and what makes it stop. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/client/sdk/game.h"
#include "tests/support/certificates.h"

#define TOKEN "0123456789abcdef0123"

typedef struct attempts {
    double now;
    double times[64];
    size_t count;
} attempts;

static double read_clock(void *user) {
    return ((const attempts *)user)->now;
}

static bool refuse(void *user, const char *address, spi_transport *transport) {
    (void)transport;
    attempts *made = user;
    ck_assert_uint_lt(made->count, SPI_COUNT(made->times));
    ck_assert_str_eq(address, made->count % 2 ? "unix:b" : "unix:a");
    made->times[made->count++] = made->now;
    return false;
}

TEST(each_address_is_tried_at_once_and_then_ever_more_seldom) {
    attempts made = {0};
    sp_client *client =
        spi_client_connect(SP_WITH(sp_options, .address = "unix:a,unix:b"),
                           &(spi_client_hooks){false, read_clock, refuse, &made, 1});
    sp_event event = {0};
    double cut_off_at = 0;
    for (int step = 0; step < 60000; step++) {
        made.now = step / 1000.0;
        if (sp_poll(client, &event, 1, sizeof event)) {
            ck_assert(event.kind == SP_EVENT_CUT_OFF && cut_off_at == 0);
            cut_off_at = made.now;
        }
    }
    assert_near(cut_off_at, 2, 0.01);
    ck_assert(made.times[2] < 0.003 && made.times[3] > 0.025 && made.count > 20);
    for (size_t i = 10; i < made.count; i++) {
        assert_near(made.times[i] - made.times[i - 1], 2.25, 0.751);
    }
    sp_disconnect(client);
}

TEST(an_attempt_that_hangs_is_given_up_and_the_first_commands_reach_the_next_server) {
    test_game *game = game_connect(NULL);
    test_server stalled;
    server_start_on_unix_socket(&stalled, NULL);
    ck_assert_int_eq(kill(stalled.pid, SIGSTOP), 0);
    char both[2 * sizeof stalled.address + 1];
    snprintf(both, sizeof both, "%s,%s", stalled.address, game->server.address);
    sp_disconnect(game->client);
    game->client = game_make_client_with(game, (sp_options){.address = both});
    assert_ok(game, sp_define_profile(game->client, SP_WITH(sp_profile, .name = "any")));
    assert_ok(game, sp_flush(game->client));
    for (int step = 0; step < 4; step++) {
        game->now += 0.25;
        game_poll(game);
    }
    game_sync(game);
    sp_state state = game_state(game);
    ck_assert(state.ticks_answered == 1 && state.reconnects == 0 && game->log.count == 0);
    assert_contains(state.cause, stalled.address);
    server_kill(&stalled);
    game_finish(game);
}

TEST(an_idle_client_asks_for_an_answer_and_so_notices_a_silent_server) {
    test_game *game = game_start(0, 0);
    game_sync(game);
    ck_assert_int_eq(kill(game->server.pid, SIGSTOP), 0);
    while (!game->log.counts[SP_EVENT_CUT_OFF] && game->now < 10) {
        game->now += 0.25;
        game_poll(game);
    }
    assert_near(game->now, 1.25, 1e-9);
    ck_assert_int_eq(kill(game->server.pid, SIGCONT), 0);
    game_poll_until(game, SP_EVENT_RECONNECTED, 1);
    game_finish(game);
}

TEST_EACH(over_tls_the_right_token_is_served_and_a_wrong_one_is_final, 2) {
    test_certificates certificates;
    certificates_make(&certificates);
    char path[128];
    snprintf(path, sizeof path, "%s/tokens", certificates.folder);
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    ck_assert(fputs("game arena " TOKEN "\n", file) >= 0 && fclose(file) == 0);
    test_game *game =
        game_connect((const char *[]){"--tls-cert", certificates.certificate_path, "--tls-key",
                                      certificates.key_path, "--tokens", path, NULL});
    sp_disconnect(game->client);
    game->client = game_make_client_with(game, (sp_options){.address = game->server.address,
                                                            .ca_pem = certificates.ca_pem,
                                                            .token = _i ? TOKEN "x" : TOKEN});
    assert_ok(game, sp_define_profile(game->client, SP_WITH(sp_profile, .name = "any")));
    game_sync(game);
    sp_state state = game_state(game);
    ck_assert_int_eq(state.connection, _i ? SP_CONNECTION_ENDED : SP_CONNECTION_CONNECTED);
    assert_contains(state.cause, _i ? "UNAUTHENTICATED" : "");
    game_finish(game);
    certificates_remove(&certificates);
}
