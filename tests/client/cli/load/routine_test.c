#include "client/cli/load/routine.h"

#include <math.h>

#include "client/cli/play/actor.h"
#include "client/clips/demo_motion.h"
#include "client/sdk/hooks.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

static test_server server;

/* The strength of the strongest response that carries `context`, once all is answered. */
static float strongest(sp_client *client, const char *context) {
    ck_assert_int_eq(sp_flush(client), SP_OK);
    float strength = 0;
    struct pollfd unused;
    while (spi_client_tick_counts(client).answered < spi_client_tick_counts(client).sent ||
           spi_client_ready(client, &unused)) {
        spi_client_wait(client, 100);
        sp_event event = {0};
        sp_poll(client, &event, 1, sizeof event);
        ck_assert(event.kind != SP_EVENT_REFUSAL && event.kind != SP_EVENT_DISCONNECTED);
        if (event.kind == SP_EVENT_RESPONSE && strstr(event.response.context, context)) {
            strength = fmaxf(strength, event.response.strength);
        }
    }
    return strength;
}

static float play(const spi_motion *motion, int loops, const char *context) {
    sp_client *client = sp_connect(SP_WITH(sp_options, .address = server.address));
    ck_assert_int_eq(spi_define_performance_profile(client, "demo", motion->performance), SP_OK);
    ck_assert_int_eq(sp_open(client, 1, SP_WITH(sp_session, .profile = "demo")), SP_OK);
    const char *const *bones = NULL;
    size_t count = 0;
    ck_assert_int_eq(sp_required_bones(client, 1, &bones, &count), SP_OK);
    spi_routine routine;
    ck_assert(spi_routine_sample(&routine, motion, 60, bones, count, NULL));
    for (uint64_t frame = 0; frame < (size_t)loops * routine.frame_count; frame++) {
        ck_assert_int_eq(spi_routine_step(&routine, client, 1, 0, frame), SP_OK);
    }
    float strength = strongest(client, context);
    spi_routine_free(&routine);
    sp_disconnect(client);
    return strength;
}

TEST(a_routine_has_its_actions_and_no_strike_at_its_seam) {
    server_start(&server, NULL);
    spi_clip clip = {0};
    spi_performance performance;
    ck_assert(spi_demo_motion(&clip, NULL) && spi_performance_open(&performance, &clip, NULL));
    const spi_demo_punch *punch = &spi_demo_punches[0];
    spi_run_action action = {"punch", "right_arm", punch->start, punch->end};
    spi_motion motion = {&performance, &action, 1};
    ck_assert_float_gt(play(&motion, 1, "punch"), 1);

    /* Early in the walk, the jump back to the start is too small for the server to see through. */
    performance.last_time = 1.1;
    motion.action_count = 0;
    ck_assert_float_le(play(&motion, 3, ""), 1.1f * play(&motion, 1, ""));
    spi_performance_close(&performance);
    spi_clip_free(&clip);
    server_stop(&server);
}

TEST(pairs_start_all_over_the_loop) {
    spi_routine routine = {.frame_count = 100};
    int tenths[10] = {0};
    for (size_t pair = 0; pair < 100; pair++) {
        tenths[spi_routine_place(&routine, pair) / 10]++;
    }
    for (int i = 0; i < 10; i++) {
        assert_near(tenths[i], 10, 1.5);
    }
}
