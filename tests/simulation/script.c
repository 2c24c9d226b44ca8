#include "tests/simulation/script.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "tests/simulation/verdict.h"
#include "tests/support/random.h"

enum {
    STROKE_START = 10, /* frames into a beat */
    STROKE_FRAMES = 12,
    EXTRA_FRAMES = 27,
};

static void expect_ok(const sp_client *client, sp_status status, const char *call) {
    expect(status == SP_OK, "%s: %s", call, sp_last_error(client));
}

/* A call that ran out of memory changed nothing. */
#define must(client, call)                                                                         \
    do {                                                                                           \
        sp_status status = (call);                                                                 \
        expect_ok(client, status == SP_NO_MEMORY ? (call) : status, #call);                        \
    } while (0)

typedef struct beat {
    int number;
    int frame; /* within it */
    int length;
} beat;

static beat beat_at(const sim_script *script, uint64_t character, int frame) {
    test_random random = {script->seed * MAX_CHARACTERS + character};
    int length = 60 + (int)random_below(&random, 30);
    return (beat){frame / length, frame % length, length};
}

static const char *context_of(uint64_t character, beat now) {
    static const char *const contexts[FIRST_EXTRA][2] = {
        [BOXER] = {"hook", "uppercut"},
        [JABBER] = {"jab", "jab"},
        [DANCER] = {"wave", "bow"},
        [GUARD] = {"guard", "guard"},
    };
    return contexts[character][now.number % 2];
}

const char *script_context(const sim_script *script, uint64_t character, const char *region,
                           double time) {
    if (character >= FIRST_EXTRA || (character == DANCER && strcmp(region, "right") != 0)) {
        return "";
    }
    return context_of(character, beat_at(script, character, (int)lround(time * FRAME_RATE)));
}

static void open_character(sp_client *client, uint64_t character) {
    must(client, sp_open(client, character, SP_WITH(sp_session, .profile = "fighter")));
}

static void begin(sp_client *client) {
    static const sp_point hands[] = {{"hand_r"}, {"hand_l"}};
    static const sp_region regions[] = {
        {sizeof(sp_region), .name = "right", .points = &hands[0], .point_count = 1},
        {sizeof(sp_region), .name = "left", .points = &hands[1], .point_count = 1},
    };
    static const sp_strike strike = {sizeof strike, "right", 0.2f, 0.33f, 0.45f, 2};
    /* The second is often cut short by the next beat. */
    static const sp_hit hits[] = {{sizeof *hits, 2, "right", 0.25f, 0.4f},
                                  {sizeof *hits, 2, "left", 0.9f, 1.3f}};
    static const sp_pinned_action jab = {sizeof jab, 1, &strike, "jab", hits, 2};
    const sp_profile *profile = SP_WITH(sp_profile, .name = "fighter", .regions = regions,
                                        .region_count = 2, .actions = &jab, .action_count = 1);
    must(client, sp_define_profile(client, profile));
    for (uint64_t character = 0; character < FIRST_EXTRA; character++) {
        open_character(client, character);
    }
    const sp_action *guard = SP_WITH(sp_action, .flags = SP_ACTION_HOLD_OPEN, .context = "guard");
    must(client, sp_start_montage(client, GUARD, 99, guard));
}

static void fight(sp_client *client, uint64_t character, beat now) {
    const sp_action *action = SP_WITH(sp_action, .context = context_of(character, now));
    if (now.frame == 0) {
        must(client, sp_start_action(client, character, action));
    } else if (character == JABBER && now.frame == 6 && now.number % 2) {
        must(client, sp_set_action_rate(client, character, 1.1f));
    }
}

static void dance(sp_client *client, beat now) {
    static const char *const right = "right";
    const sp_action *action = SP_WITH(sp_action, .context = context_of(DANCER, now),
                                      .regions = &right, .region_count = 1);
    uint64_t montage = (uint64_t)now.number + 1;
    if (now.frame == 0) {
        must(client, sp_start_montage(client, DANCER, montage, action));
    } else if (now.frame == now.length - 2) {
        must(client, sp_end_montage(client, DANCER, montage));
    }
}

/* The hands go out in one beat, and back in the next. */
static void pose(sp_client *client, uint64_t character, beat now, int frame) {
    double progress = fmin(fmax((now.frame - STROKE_START) / (double)STROKE_FRAMES, 0), 1);
    float reach = (float)((now.number % 2 ? 30 : -30) * cos(M_PI * progress));
    const float positions[] = {reach, 20, 140, 0.8f * reach, -20, 140};
    const sp_snapshot *snapshot = SP_WITH(sp_snapshot, .time = (double)frame / FRAME_RATE,
                                          .bone_count = 2, .positions = positions);
    must(client, sp_submit_snapshot(client, character, snapshot));
}

/* No two requests have the same speed, so an answer shows which one it belongs to. */
static void ask_for_rate(sp_client *client, uint64_t character, int frame) {
    const sp_locomotion *walk = SP_WITH(sp_locomotion, .speed = 60 + (float)frame / 4, .gait = 1);
    must(client, sp_request_play_rate(client, character, walk));
}

static void play_lead(const sim_script *script, sp_client *client, uint64_t character, int frame) {
    beat now = beat_at(script, character, frame);
    if (character == DANCER) {
        dance(client, now);
    } else if (character != GUARD) {
        fight(client, character, now);
    }
    pose(client, character, now, frame);
    if ((uint64_t)frame % FIRST_EXTRA == character) {
        ask_for_rate(client, character, frame);
    }
    if (frame == script->frames - 1) {
        must(client, sp_close(client, character));
    }
}

static void play_extra(const sim_script *script, sp_client *client, int frame) {
    beat now = beat_at(script, FIRST_EXTRA, frame);
    uint64_t character = FIRST_EXTRA + (uint64_t)now.number;
    if (now.frame > EXTRA_FRAMES) {
        return;
    }
    if (now.frame == 0) {
        open_character(client, character);
    }
    pose(client, character, now, frame);
    if (now.frame == EXTRA_FRAMES || frame == script->frames - 1) {
        must(client, sp_close(client, character));
    }
}

void script_play(const sim_script *script, sp_client *client, int frame) {
    if (frame == 0) {
        begin(client);
    }
    if (frame < script->frames) {
        for (uint64_t character = 0; character < FIRST_EXTRA; character++) {
            play_lead(script, client, character, frame);
        }
        play_extra(script, client, frame);
    }
    must(client, sp_flush(client));
}
