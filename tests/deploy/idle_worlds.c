/* Game servers that play on when they are cut off, which `sixphase load` does not. Each has one
 * character, whose id is 1. It runs until it is killed, or until a client ends for good.
 *
 *     game ADDRESS WORLD...
 *
 * GAME_CA_PEM turns on TLS, and SIXPHASE_TOKEN is the token.
 */
#include <stdio.h>
#include <stdlib.h>
#include <threads.h>

#include <sixphase.h>

enum {
    CHARACTER = 1,
    HERTZ = 20,
    MAX_WORLDS = 64,
    BONE_COUNT = 7
};

static const char *const BONES[BONE_COUNT] = {"pelvis", "spine_03", "head",  "hand_l",
                                              "hand_r", "foot_l",   "foot_r"};
static const float POSE[BONE_COUNT][3] = {{0, 0, 95},    {0, 0, 140}, {0, 0, 170}, {20, -20, 135},
                                          {20, 20, 135}, {0, -12, 8}, {0, 12, 8}};

static void check(const sp_client *client, sp_status status) {
    if (status != SP_OK) {
        fprintf(stderr, "game: %s\n", sp_last_error(client));
        exit(EXIT_FAILURE);
    }
}

static sp_client *join(const char *address, const char *world) {
    const char *ca_pem = getenv("GAME_CA_PEM");
    sp_client *client = sp_connect(SP_WITH(sp_options, .address = address, .world = world,
                                           .ca_pem = ca_pem, .token = getenv("SIXPHASE_TOKEN"),
                                           .flags = ca_pem ? SP_CONNECT_TLS : 0));
    check(client,
          sp_define_profile(client, SP_WITH(sp_profile, .name = "humanoid", .skeleton = BONES,
                                            .skeleton_count = BONE_COUNT)));
    check(client, sp_open(client, CHARACTER, SP_WITH(sp_session, .profile = "humanoid")));
    return client;
}

static void play_frame(sp_client *client, double time) {
    check(client, sp_submit_snapshot(client, CHARACTER,
                                     SP_WITH(sp_snapshot, .time = time, .bone_names = BONES,
                                             .bone_count = BONE_COUNT, .positions = POSE[0])));
    check(client, sp_flush(client));
    sp_event event;
    while (sp_poll(client, &event, 1, sizeof event)) {
        if (event.kind == SP_EVENT_CUT_OFF || event.kind == SP_EVENT_DISCONNECTED) {
            fprintf(stderr, "game: %s\n", event.problem.message);
        }
    }
}

int main(int argc, char **argv) {
    int count = argc - 2;
    if (count < 1 || count > MAX_WORLDS) {
        fprintf(stderr, "usage: game ADDRESS WORLD..., with up to %d worlds\n", MAX_WORLDS);
        return EXIT_FAILURE;
    }
    sp_client *clients[MAX_WORLDS];
    for (int i = 0; i < count; i++) {
        clients[i] = join(argv[1], argv[2 + i]);
    }
    for (long frame = 0;; frame++) {
        for (int i = 0; i < count; i++) {
            play_frame(clients[i], (double)frame / HERTZ);
        }
        thrd_sleep(&(struct timespec){.tv_nsec = 1000000000 / HERTZ}, NULL);
    }
}
