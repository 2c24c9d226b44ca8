/* Replies that the real server does not write: those of later releases, and broken ones. */
#include <stdlib.h>

#include "client/sdk/remote/remote.h"
#include "tests/client/sdk/game.h"
#include "tests/support/random.h"

/* Reply 1: character 7 is open; an event that we do not know; then an ONSET of its "right" with a
 * field that we do not know. */
static const uint8_t REPLY[] = {0x08, 1,    0x1a, 2,    0x08, 7,    0xfa, 0x01, 2,   1,
                                2,    0x22, 15,   0x08, 7,    0x12, 5,    'r',  'i', 'g',
                                'h',  't',  0x18, 1,    0x30, 0x01, 0x78, 0x63};

/* Plants a reply to the game's first tick, from a server that has gone. */
static test_game *receive(const uint8_t *bytes, size_t size, int times) {
    test_game *game = calloc(1, sizeof *game);
    ck_assert_ptr_nonnull(game);
    game->client = game_make_client_with(game, (sp_options){.address = "unix:/dev/null/socket"});
    sp_profile profile = hands_profile();
    assert_ok(game, sp_define_profile(game->client, &profile));
    assert_ok(game, sp_open(game->client, HERO, SP_WITH(sp_session, .profile = "hands")));
    spi_remote_backend *remote = game->client->remote;
    spi_stream *stream = &remote->stream;
    stream->ticks.sent = 1;
    remote->connection = SP_CONNECTION_ENDED;
    spi_stream_end(remote, "it has gone");
    for (int i = 0; i < times; i++) {
        uint32_t header = (uint32_t)size;
        ck_assert(spi_buffer_append(&stream->inbox.replies, &header, sizeof header));
        ck_assert(spi_buffer_append(&stream->inbox.replies, bytes, size));
    }
    game_poll_until_disconnected(game);
    return game;
}

TEST(fields_of_later_releases_are_skipped) {
    test_game *game = receive(REPLY, sizeof REPLY, 1);
    ck_assert_uint_eq(game->log.count, 3);
    ck_assert_uint_eq(game_response(game, "right", SP_STAGE_ONSET)->cycle, 1);
    game_finish(game);
}

TEST(groups_are_skipped_in_a_reply_and_in_its_messages) {
    static const char reply[] = "\x08\x01\x7b\x08\x02\x73\x74\x7c\x1a\x04\x7b\x7c\x08\x07"
                                "\x22\x11\x7b\x08\x09\x7c\x08\x07\x12\x05right\x18\x01\x30\x01";
    test_game *game = receive((const uint8_t *)reply, sizeof reply - 1, 1);
    ck_assert_uint_eq(game->log.count, 3);
    ck_assert_uint_eq(game->log.events[0].character, HERO);
    ck_assert_uint_eq(game_response(game, "right", SP_STAGE_ONSET)->cycle, 1);
    game_finish(game);
}

TEST(a_reply_that_is_cut_off_out_of_order_or_not_due_ends_the_stream) {
    test_game *game = receive(REPLY, sizeof REPLY - 1, 1);
    assert_contains(game->log.events[0].problem.message, "reply 1 is malformed");
    game_finish(game);
    game = receive((const uint8_t[]){0x08, 2}, 2, 1);
    assert_contains(game->log.events[0].problem.message, "out of order");
    game_finish(game);
    game = receive(REPLY, sizeof REPLY, 2);
    ck_assert_uint_eq(game->log.count, 3);
    assert_contains(game->log.events[2].problem.message, "answers no tick");
    game_finish(game);
}

TEST(a_string_that_holds_a_nul_ends_the_stream) {
    test_game *game = receive((const uint8_t[]){0x08, 1, 0x3a, 3, 0x12, 1, 0}, 7, 1);
    assert_contains(game->log.events[0].problem.message, "reply 1 is malformed");
    game_finish(game);
}

TEST(whatever_a_reply_holds_each_cycle_that_it_begins_is_ended) {
    test_random random = {1};
    for (int round = 0; round < 2000; round++) {
        uint8_t bytes[sizeof REPLY];
        memcpy(bytes, REPLY, sizeof bytes);
        bytes[random_below(&random, sizeof bytes)] = (uint8_t)random_bits(&random);
        test_game *game = receive(bytes, sizeof bytes, 1);
        ck_assert_uint_ge(game->log.counts[SP_EVENT_CYCLE_END],
                          game->log.counts[SP_EVENT_RESPONSE]);
        ck_assert_int_eq(game->log.events[game->log.count - 1].kind, SP_EVENT_DISCONNECTED);
        game_finish(game);
    }
}
