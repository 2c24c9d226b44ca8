/* A giant walks and throws one punch. Sixphase says when the fist is fastest, and how fast to play
 * the walk so that the feet do not slide. This file is both C and C++.
 *
 *     game_loop            in this process
 *     game_loop ADDRESS    on the sixphased that listens there
 */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <threads.h>

#include <sixphase.h>

/* ---- What an engine would provide ------------------------------------------------------------ */

static const double FRAME_SECONDS = 1.0 / 60;
static const double PUNCH_SECONDS = 0.4;

enum {
    PUNCH_FRAME = 15,
    BONE_COUNT = 7,
    RIGHT_HAND = 4
};

static const char *const BONES[BONE_COUNT] = {"pelvis", "spine_03", "head",  "hand_l",
                                              "hand_r", "foot_l",   "foot_r"};

typedef struct character {
    uint64_t id;
    float bones[BONE_COUNT][3]; /* centimetres, in component space */
    sp_component transform;
    float speed; /* centimetres a second */
    float play_rate;
} character;

static const character GIANT = {
    7,
    {{0, 0, 95}, {0, 0, 140}, {0, 0, 170}, {20, -20, 135}, {20, 20, 135}, {0, -12, 8}, {0, 12, 8}},
    {{0, 0, 0}, {0, 0, 0, 1}, {3, 3, 3}}, /* three times a person's size */
    300,
    1,
};

static void animate(character *giant, int frame) {
    double progress = fmin(fmax((frame - PUNCH_FRAME) * FRAME_SECONDS / PUNCH_SECONDS, 0), 1);
    giant->bones[RIGHT_HAND][0] = (float)(20 + 50 * progress * progress * (3 - 2 * progress));
    giant->transform.position[0] += giant->speed * FRAME_SECONDS;
}

static void wait_for_next_frame(void) {
    struct timespec frame = {0, (long)(FRAME_SECONDS * 1e9)};
    thrd_sleep(&frame, NULL);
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

/* A humanoid needs no setup beyond its bone names. */
static void open_humanoid(sp_client *sp, const character *giant) {
    sp_profile profile = SP_DEFAULT(sp_profile);
    profile.name = "humanoid";
    profile.skeleton = BONES;
    profile.skeleton_count = BONE_COUNT;
    check(sp, sp_define_profile(sp, &profile));

    sp_session session = SP_DEFAULT(sp_session);
    session.profile = profile.name;
    check(sp, sp_open(sp, giant->id, &session));
}

static void start_jab(sp_client *sp, const character *giant) {
    const char *arm = "right_arm";
    sp_action jab = SP_DEFAULT(sp_action);
    jab.context = "jab";
    jab.regions = &arm;
    jab.region_count = 1;
    check(sp, sp_start_action(sp, giant->id, &jab));
}

static void submit_frame(sp_client *sp, const character *giant, double time) {
    sp_snapshot pose = SP_DEFAULT(sp_snapshot);
    pose.time = time;
    pose.bone_names = BONES;
    pose.bone_count = BONE_COUNT;
    pose.positions = giant->bones[0];
    pose.component = &giant->transform;
    check(sp, sp_submit_snapshot(sp, giant->id, &pose));

    sp_locomotion walk = SP_DEFAULT(sp_locomotion);
    walk.speed = giant->speed;
    walk.gait = 1;
    check(sp, sp_request_play_rate(sp, giant->id, &walk));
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
    case SP_EVENT_CUT_OFF: /* a game would play on; this one says that its server is not there */
    case SP_EVENT_REFUSAL:
    case SP_EVENT_DISCONNECTED:
        fail(event->problem.message);
        return false;
    default:
        return true;
    }
}

int main(int argc, char **argv) {
    sp_options options = SP_DEFAULT(sp_options);
    options.flags = SP_CONNECT_IN_PROCESS;
    if (argc > 1) {
        options.flags = 0;
        options.address = argv[1];
    }
    sp_client *sp = sp_connect(&options);

    character giant = GIANT;
    open_humanoid(sp, &giant);

    bool playing = true;
    for (int frame = 0; playing; frame++) {
        animate(&giant, frame);
        if (frame == PUNCH_FRAME) {
            start_jab(sp, &giant);
        }
        submit_frame(sp, &giant, frame * FRAME_SECONDS);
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
