/* A giant walks and throws one punch. Sixphase says when the fist is fastest, and how fast to play
 * the walk so that the feet do not slide.
 *
 *     sixphased &
 *     game_loop [ADDRESS]
 */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <sixphase.h>

/* ---- What an engine would provide ------------------------------------------------------------ */

enum {
    HERTZ = 60,
    PUNCH_FRAME = 15,
    PUNCH_FRAMES = 24,
    BONE_COUNT = 7,
    RIGHT_HAND = 4,
};

static const char *const BONES[BONE_COUNT] = {"pelvis", "spine_03", "head",  "hand_l",
                                              "hand_r", "foot_l",   "foot_r"};

typedef struct character {
    uint64_t id;
    float bones[BONE_COUNT][3]; /* centimetres, in component space */
    sp_component transform;
    float speed;
    float play_rate;
} character;

static character spawn_giant(void) {
    return (character){
        .id = 7,
        .bones = {{0, 0, 95},
                  {0, 0, 140},
                  {0, 0, 170},
                  {20, -20, 135},
                  {20, 20, 135},
                  {0, -12, 8},
                  {0, 12, 8}},
        .transform.scale = {3, 3, 3},
        .speed = 300,
    };
}

static void animate(character *giant, int frame) {
    double progress = fmin(fmax((double)(frame - PUNCH_FRAME) / PUNCH_FRAMES, 0), 1);
    giant->bones[RIGHT_HAND][0] = (float)(20 + 50 * progress * progress * (3 - 2 * progress));
    giant->transform.position[0] += giant->speed / HERTZ;
}

static void wait_for_next_frame(void) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000000 / HERTZ}, NULL);
}

/* ---- The game -------------------------------------------------------------------------------- */

static void fail(const char *message) {
    fprintf(stderr, "game_loop: %s\n", message);
    exit(EXIT_FAILURE);
}

static void check(const sp_client *client, sp_status status) {
    if (status != SP_OK) {
        fail(sp_last_error(client));
    }
}

/* Returns false once the punch is over. */
static bool react(character *giant, const sp_event *event) {
    switch (event->kind) {
    case SP_EVENT_RESPONSE:
        if (event->response.stage == SP_STAGE_PEAK && event->response.context[0]) {
            printf("%s: %s is fastest at %.2f s, so open the hit window\n", event->response.context,
                   event->response.region, event->response.time);
        }
        return true;
    case SP_EVENT_PLAY_RATE:
        giant->play_rate = event->play_rate.rate;
        return true;
    case SP_EVENT_CYCLE_END:
        return event->cycle_end.reason != SP_END_SETTLED;
    case SP_EVENT_CUT_OFF: /* a game would play on; this one has nothing to show without a server */
    case SP_EVENT_REFUSAL:
    case SP_EVENT_DISCONNECTED:
        fail(event->problem.message);
        return false;
    default:
        return true;
    }
}

int main(int argc, char **argv) {
    character giant = spawn_giant();
    const char *arm[] = {"right_arm"};
    const sp_action *jab = SP_WITH(sp_action, .context = "jab", .regions = arm, .region_count = 1);

    sp_client *sp = sp_connect(SP_WITH(sp_options, .address = argc > 1 ? argv[1] : NULL));
    check(sp, sp_define_profile(sp, SP_WITH(sp_profile, .name = "humanoid", .skeleton = BONES,
                                            .skeleton_count = BONE_COUNT)));
    check(sp, sp_open(sp, giant.id, SP_WITH(sp_session, .profile = "humanoid")));

    for (int frame = 0, playing = true; playing; frame++) {
        animate(&giant, frame);
        if (frame == PUNCH_FRAME) {
            check(sp, sp_start_action(sp, giant.id, jab));
        }
        sp_snapshot *pose = SP_WITH(sp_snapshot, .time = (double)frame / HERTZ, .bone_names = BONES,
                                    .bone_count = BONE_COUNT, .positions = giant.bones[0],
                                    .component = &giant.transform);
        sp_locomotion *walk = SP_WITH(sp_locomotion, .speed = giant.speed, .gait = 1);
        check(sp, sp_submit_snapshot(sp, giant.id, pose));
        check(sp, sp_request_play_rate(sp, giant.id, walk));
        check(sp, sp_flush(sp));

        sp_event event;
        while (sp_poll(sp, &event, 1, sizeof event)) {
            playing &= react(&giant, &event);
        }
        wait_for_next_frame();
    }

    printf("walk: play it at rate %.2f\n", giant.play_rate);
    sp_disconnect(sp);
    return EXIT_SUCCESS;
}
