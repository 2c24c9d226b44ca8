/* A small game for the SDK's tests: a client, its server, and a rig with two hands. */
#ifndef TESTS_CLIENT_SDK_GAME_H
#define TESTS_CLIENT_SDK_GAME_H

#include <stdbool.h>

#include "base/memory.h"
#include "client/sdk/hooks.h"
#include "sixphase.h"
#include "tests/support/event_log.h"
#include "tests/support/heap.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

enum {
    HERO = 7
};

typedef struct test_game {
    test_server server;
    test_heap heap;
    sp_client *client;
    double now; /* the client's clock, which stands still unless a test moves it */
    bool never_reconnect;
    int frame;          /* the next one, at 60 Hz */
    test_event_log log; /* of all that was polled */
} test_game;

#define assert_ok(game, call) ck_assert_msg((call) == SP_OK, "%s", sp_last_error((game)->client))

#define assert_refused(game, call, status, words)                                                  \
    do {                                                                                           \
        ck_assert_int_eq(call, status);                                                            \
        assert_contains(sp_last_error((game)->client), words);                                     \
    } while (0)

/* Profile "hands": regions "right" and "left", which follow bones "hand_r" and "hand_l". */
sp_profile hands_profile(void);

/* The same, with two pinned actions. In "jab", the right hand peaks at 0.4 s. In "flurry", it peaks
 * at 0.25 s and 0.75 s, and the left at 0.5 s and 6 s. */
sp_profile pinning_profile(void);

/* Profile "large", with all the regions that one may have. They follow the component. */
sp_profile largest_profile(void);

/* A server and a client of it. */
test_game *game_connect(const char *const *server_flags);

/* A client that runs in process, mirrored to this address unless it is NULL, as world "mirrored".
 */
test_game *game_in_process(const char *address);

/* A server and a client of it, with HERO open on the hands' profile. */
test_game *game_start(uint32_t profile_flags, uint32_t session_flags);

/* A client that allocates from the game's heap, or NULL. */
sp_client *game_make_client(test_game *game, const char *world);

/* The same, with these options but for the allocator. */
sp_client *game_make_client_with(test_game *game, sp_options options);

sp_state game_state(const test_game *game);

/* The bytes of the oldest tick that waits. What is queued next begins another. */
const uint8_t *game_pending_tick(test_game *game, size_t *size);

/* Disconnects, asserts that nothing leaked, and stops the server unless it is gone. */
void game_finish(test_game *game);

/* Where a hand is at a frame: it rests, reaches out from 0.2 s to 0.6 s, and rests again. */
float reach_at(int frame);

/* Submits a frame's pose, in which both hands reach out. */
sp_status game_submit(test_game *game, uint64_t character, int frame);

/* Submits HERO's poses up to, but not including, a frame. */
void game_play_until(test_game *game, int frame);

/* Takes the events that have come. */
void game_poll(test_game *game);

/* Flushes, and polls until each tick is answered or lost. */
void game_sync(test_game *game);
void game_poll_until_disconnected(test_game *game);

/* Polls until `count` events of this kind have come in all. */
void game_poll_until(test_game *game, sp_event_kind kind, size_t count);

/* The first such event, which must exist. */
const sp_response *game_response(const test_game *game, const char *region, sp_stage stage);
const sp_cycle_end *game_cycle_end(const test_game *game, const char *region);

#endif
