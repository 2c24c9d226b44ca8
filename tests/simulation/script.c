#include "tests/simulation/script.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "tests/simulation/strider.h"
#include "tests/simulation/verdict.h"
#include "tests/support/random.h"

enum {
    STROKE_START = 10, /* frames into a beat */
    STROKE_FRAMES = 12,
    EXTRA_FRAMES = 27,
    FEINT_FRAME = 19, /* past the stroke's peak, and while the first hit is open */
    HIT_STOP_FRAMES = 5,
    FIGHTERS = FEINTER + 1,
};

typedef enum feint {
    CANCELS,
    IS_INTERRUPTED,
    STOPS_ON_A_HIT,
    LOOPS,
    FEINTS,
} feint;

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
    feint feint; /* if it is the feinter's */
} beat;

static beat beat_at(const sim_script *script, uint64_t character, int frame) {
    test_random random = {script->seed * MAX_CHARACTERS + character};
    int length = 60 + (int)random_below(&random, 30);
    uint32_t turn = random_below(&random, FEINTS) + (uint32_t)(frame / length);
    return (beat){frame / length, frame % length, length, turn % FEINTS};
}

static const char *context_of(uint64_t character, beat now) {
    static const char *const contexts[FIGHTERS][2] = {
        [BOXER] = {"hook", "uppercut"}, [JABBER] = {"jab", "jab"},  [DANCER] = {"wave", "bow"},
        [GUARD] = {"guard", "guard"},   [FEINTER] = {"jab", "jab"},
    };
    return contexts[character][now.number % 2];
}

const char *script_context(const sim_script *script, uint64_t character, const char *region,
                           double time) {
    if (character >= FIRST_EXTRA || (character == DANCER && strcmp(region, "right") != 0)) {
        return "";
    }
    beat now = beat_at(script, character, (int)lround(time * FRAME_RATE));
    bool stopped = character == FEINTER && now.feint <= IS_INTERRUPTED && now.frame >= FEINT_FRAME;
    return stopped ? "" : context_of(character, now);
}

static void open_character(sp_client *client, uint64_t character) {
    const char *profile = character == STRIDER ? STRIDER_PROFILE : "fighter";
    must(client, sp_open(client, character, SP_WITH(sp_session, .profile = profile)));
}

/* The seed says who comes last, and so whom a server may have no room for. */
static void begin(const sim_script *script, sp_client *client) {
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
    must(client, strider_define(client));
    open_character(client, BYSTANDER);
    open_character(client, ONLOOKER);
    for (uint64_t i = 0; i < BYSTANDER; i++) {
        open_character(client, (script->seed + i) % BYSTANDER);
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

static void begin_feint(sp_client *client, beat now) {
    const sp_action *action = SP_WITH(sp_action, .context = context_of(FEINTER, now),
                                      .loop_length = now.feint == LOOPS ? 0.45f : 0);
    must(client, now.feint == CANCELS ? sp_start_action(client, FEINTER, action)
                                      : sp_start_montage(client, FEINTER, 1, action));
}

static void play_feint(sp_client *client, beat now) {
    if (now.frame == 0) {
        begin_feint(client, now);
    } else if (now.frame == FEINT_FRAME && now.feint == CANCELS) {
        must(client, sp_cancel_action(client, FEINTER));
    } else if (now.frame == FEINT_FRAME && now.feint == IS_INTERRUPTED) {
        must(client, sp_interrupt_montage(client, FEINTER, 1));
    } else if (now.frame == FEINT_FRAME && now.feint == STOPS_ON_A_HIT) {
        must(client, sp_set_montage_rate(client, FEINTER, 1, 0));
    } else if (now.frame == FEINT_FRAME + HIT_STOP_FRAMES && now.feint == STOPS_ON_A_HIT) {
        must(client, sp_set_montage_rate(client, FEINTER, 1, 1));
    } else if (now.frame == now.length - 2 && now.feint > IS_INTERRUPTED) {
        must(client, sp_end_montage(client, FEINTER, 1));
    }
}

/* The frame of its animation that a character shows. */
static double shown_frame(uint64_t character, beat now) {
    bool stops = character == FEINTER && now.feint == STOPS_ON_A_HIT;
    return now.frame - (stops ? fmin(fmax(now.frame - FEINT_FRAME + 1, 0), HIT_STOP_FRAMES) : 0);
}

/* The hands go out in one beat, and back in the next. */
static void pose(sp_client *client, uint64_t character, beat now, int frame) {
    double progress =
        fmin(fmax((shown_frame(character, now) - STROKE_START) / STROKE_FRAMES, 0), 1);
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

static void play_fighter(const sim_script *script, sp_client *client, uint64_t character,
                         int frame) {
    beat now = beat_at(script, character, frame);
    if (character == DANCER) {
        dance(client, now);
    } else if (character == FEINTER) {
        play_feint(client, now);
    } else if (character != GUARD) {
        fight(client, character, now);
    }
    pose(client, character, now, frame);
    if ((uint64_t)frame % FIGHTERS == character) {
        ask_for_rate(client, character, frame);
    }
    if (frame == script->frames - 1) {
        must(client, sp_close(client, character));
    }
}

static void play_strider(const sim_script *script, sp_client *client, int frame) {
    must(client, strider_pose(client, STRIDER, (double)frame / FRAME_RATE));
    if (frame == script->frames - 1) {
        must(client, sp_close(client, STRIDER));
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
        begin(script, client);
    } else if (frame == script->frames / 3) {
        must(client, sp_close(client, BYSTANDER));
        must(client, sp_close(client, ONLOOKER));
    }
    if (frame < script->frames) {
        for (uint64_t character = 0; character < FIGHTERS; character++) {
            play_fighter(script, client, character, frame);
        }
        play_strider(script, client, frame);
        play_extra(script, client, frame);
    }
    must(client, sp_flush(client));
}
