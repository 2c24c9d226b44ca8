#include "client/cli/load/clip_loop.h"

#include <math.h>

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

static float play(const spi_clip_setup *setup, int loops, const char *context) {
    sp_client *client = sp_connect(SP_WITH(sp_options, .address = server.address));
    ck_assert_int_eq(spi_clip_setup_define(setup, client), SP_OK);
    ck_assert_int_eq(sp_open(client, 1, SP_WITH(sp_session, .profile = setup->profile->name)),
                     SP_OK);
    spi_clip_loop loop;
    ck_assert(spi_clip_loop_sample(&loop, setup, 60, NULL));
    for (uint64_t frame = 0; frame < (size_t)loops * loop.frame_count; frame++) {
        ck_assert_int_eq(spi_clip_loop_step(&loop, client, 1, 0, frame), SP_OK);
    }
    float strength = strongest(client, context);
    spi_clip_loop_free(&loop);
    sp_disconnect(client);
    return strength;
}

TEST(a_loop_has_its_actions_and_no_strike_at_its_seam) {
    server_start(&server, NULL);
    spi_clip_setup demo;
    ck_assert(spi_clip_setup_open(&demo, &(spi_clip_setup_source){0}, NULL));
    ck_assert_float_gt(play(&demo, 1, "punch"), 1);

    /* Early in the walk, the jump back to the start is too small for the server to see through. */
    demo.performance.last_time = 1.1;
    demo.action_count = 0;
    ck_assert_float_le(play(&demo, 3, ""), 1.1f * play(&demo, 1, ""));
    spi_clip_setup_close(&demo);
    server_stop(&server);
}

TEST(pairs_start_all_over_the_loop) {
    spi_clip_loop loop = {.frame_count = 100};
    int tenths[10] = {0};
    for (size_t pair = 0; pair < 100; pair++) {
        tenths[spi_clip_loop_place(&loop, pair) / 10]++;
    }
    for (int i = 0; i < 10; i++) {
        assert_near(tenths[i], 10, 1.5);
    }
}
