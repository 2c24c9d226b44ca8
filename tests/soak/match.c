#include "tests/soak/match.h"

#include <math.h>

#include "base/clock.h"
#include "client/sdk/hooks.h"
#include "tests/fuzz/require.h"
#include "tests/simulation/strider.h"

#define PATIENCE 60.0 /* seconds for a frame */

enum {
    FRAME_RATE = 60,
    MATCH_FRAMES = 20 * FRAME_RATE,
    ATTACK_FRAMES = 2 * FRAME_RATE,
    PAIRS = 4, /* a fighter with an even id, and a strider with the next */
};

static void begin(soak_match *match) {
    static const sp_point hand = {"hand"};
    static const sp_region arm = {sizeof arm, .name = "arm", .points = &hand, .point_count = 1};
    const soak_site *site = match->site;
    sp_client *client = match->client =
        sp_connect(SP_WITH(sp_options, .address = site->server.address,
                           .ca_pem = site->certificates.ca_pem, .token = SITE_GAME_TOKEN));
    const sp_profile *fighter =
        SP_WITH(sp_profile, .name = "fighter", .regions = &arm, .region_count = 1);
    REQUIRE(sp_define_profile(client, fighter) == SP_OK && strider_define(client) == SP_OK);
    for (uint64_t id = 0; id < 2 * (uint64_t)PAIRS; id++) {
        const char *profile = id % 2 ? STRIDER_PROFILE : "fighter";
        REQUIRE(sp_open(client, id, SP_WITH(sp_session, .profile = profile)) == SP_OK);
    }
}

static double glide(double time, double start, double seconds) {
    return (1 - cos(M_PI * fmin(fmax((time - start) / seconds, 0), 1))) / 2;
}

/* A quick thrust, which is drawn back slowly. */
static void fight(sp_client *client, uint64_t id, int frame) {
    int into = frame % ATTACK_FRAMES;
    if (into == 0) {
        REQUIRE(sp_start_montage(client, id, 1, SP_WITH(sp_action, .context = "thrust")) == SP_OK);
    } else if (into == ATTACK_FRAMES - 10) {
        REQUIRE(sp_end_montage(client, id, 1) == SP_OK);
    }
    double time = (double)into / FRAME_RATE;
    const float hand[] = {(float)(80 * (glide(time, 0.3, 0.2) - glide(time, 0.6, 0.8))), 20, 140};
    const sp_snapshot *pose = SP_WITH(sp_snapshot, .time = (double)frame / FRAME_RATE,
                                      .bone_count = 1, .positions = hand);
    REQUIRE(sp_submit_snapshot(client, id, pose) == SP_OK);
}

/* Returns how many of the events are foot offsets. */
static size_t take_events(soak_match *match) {
    size_t offsets = 0;
    sp_event events[64];
    for (size_t count = SPI_COUNT(events); count == SPI_COUNT(events);) {
        count = sp_poll(match->client, events, SPI_COUNT(events), sizeof *events);
        for (const sp_event *event = events; event < events + count; event++) {
            if (event->kind == SP_EVENT_REFUSAL || event->kind == SP_EVENT_DISCONNECTED) {
                FAIL(event->problem.message);
            }
            offsets += event->kind == SP_EVENT_FOOT_OFFSET;
            match->planted_feet +=
                event->kind == SP_EVENT_FOOT_OFFSET && event->foot_offset.planted;
            match->hits += event->kind == SP_EVENT_HIT_WINDOW && event->hit_window.open;
            match->cut_offs += event->kind == SP_EVENT_CUT_OFF;
        }
    }
    return offsets;
}

static bool is_served(sp_client *client) {
    sp_state state = SP_DEFAULT(sp_state);
    REQUIRE(sp_get_state(client, &state) == SP_OK);
    return state.connection == SP_CONNECTION_CONNECTED && state.ticks_in_flight == 0;
}

static void play_frame(soak_match *match, int frame) {
    for (uint64_t id = 0; id < 2 * (uint64_t)PAIRS; id += 2) {
        fight(match->client, id, frame);
        REQUIRE(strider_pose(match->client, id + 1, (double)frame / FRAME_RATE) == SP_OK);
    }
    REQUIRE(sp_flush(match->client) == SP_OK);
    double deadline = spi_clock_seconds() + PATIENCE;
    size_t offsets = take_events(match);
    while (!is_served(match->client)) {
        REQUIRE(spi_clock_seconds() < deadline);
        spi_client_wait(match->client, 100);
        offsets += take_events(match);
    }
    REQUIRE(offsets == 2 * (size_t)PAIRS);
}

void match_play(soak_match *match, int frames) {
    for (; frames > 0; frames--) {
        int frame = (int)(match->frames++ % MATCH_FRAMES);
        if (frame == 0) {
            match_end(match);
            begin(match);
        }
        play_frame(match, frame);
    }
}

void match_end(soak_match *match) {
    sp_disconnect(match->client);
    match->client = NULL;
}
