/* A giant walks and throws three jabs. Sixphase switches its fist's hitbox, sounds its footsteps,
 * and keeps its feet from sliding. The first jab lands and has a hit-stop, the second is
 * interrupted in mid-swing, and the third before it can do harm. This file is both C and C++.
 *
 *     game_loop            in this process
 *     game_loop ADDRESS    on the sixphased that listens there
 */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <threads.h>
#endif

#include <sixphase.h>

/* ---- What an engine would provide ------------------------------------------------------------ */

static const double FRAME_SECONDS = 1.0 / 60;
static const double JAB_SECONDS = 0.6;

enum {
    FRAMES = 180,
    HIT_STOP_FRAMES = 6,
    BONE_COUNT = 7,
    RIGHT_HAND = 4,
    LEFT_FOOT = 5, /* and then the right */
};

static const char *const BONES[BONE_COUNT] = {"pelvis", "spine_03", "head",  "hand_l",
                                              "hand_r", "foot_l",   "foot_r"};

typedef struct character {
    uint64_t id;
    float bones[BONE_COUNT][3]; /* centimetres, in component space */
    sp_component transform;
    float speed; /* centimetres a second */
    float play_rate;
    double strides; /* that it has walked */

    uint64_t montage; /* a new one for each jab */
    bool jabbing;
    double jab_position; /* seconds into its clip */
    int frozen_frames;   /* left of a hit-stop */

    bool hitbox_on;
    bool may_hit; /* its window has hit nobody yet */
    sp_foot_offset feet[2];
    bool was_planted[2]; /* in the last frame */
    double shown_x[2];   /* of each foot in the world, in that frame */
    double posed_x[2];   /* the same, without its offset */
    double shown_slide;
    double posed_slide;
} character;

static void spawn(character *giant) {
    static const float STANDING[BONE_COUNT][3] = {{0, 0, 95},     {0, 0, 140},   {0, 0, 170},
                                                  {20, -20, 135}, {20, 20, 135}, {0, -12, 8},
                                                  {0, 12, 8}};
    static const sp_component THREE_TIMES_THE_SIZE = {{0, 0, 0}, {0, 0, 0, 1}, {3, 3, 3}};
    memset(giant, 0, sizeof *giant);
    memcpy(giant->bones, STANDING, sizeof STANDING);
    giant->id = 7;
    giant->transform = THREE_TIMES_THE_SIZE;
    giant->speed = 300;
    giant->play_rate = 1;
}

static double ease(double progress) {
    progress = fmin(fmax(progress, 0), 1);
    return progress * progress * (3 - 2 * progress);
}

/* The fist goes out from 0.1 to 0.25 s, and comes back from 0.3 s. */
static void animate_jab(character *giant) {
    float *fist = giant->bones[RIGHT_HAND];
    double at = giant->jab_position;
    double reach = 50 * (ease((at - 0.1) / 0.15) - ease((at - 0.3) / 0.3));
    fist[0] = (float)(20 + (giant->jabbing ? reach : 0.8 * (fist[0] - 20)));
}

/* A stride takes a second. Each foot is down for 60% of it, and meanwhile goes back by 70 cm. */
static void animate_walk(character *giant) {
    giant->strides += giant->play_rate * FRAME_SECONDS;
    giant->transform.position[0] += giant->speed * FRAME_SECONDS;
    for (int side = 0; side < 2; side++) {
        float *foot = giant->bones[LEFT_FOOT + side];
        double phase = fmod(giant->strides + 0.5 * side, 1);
        double swing = fmax(phase - 0.6, 0) / 0.4;
        foot[0] = (float)(35 - 70 * phase / 0.6 + 70 / 0.6 * ease(swing));
        foot[2] = (float)(8 + 60 * swing * (1 - swing));
    }
}

static bool fist_touches_foe(const character *giant) {
    return giant->bones[RIGHT_HAND][0] > 60;
}

/* Stands for leg IK, or sp_bend_leg. It only adds up how far the planted feet slide. */
static void place_feet(character *giant) {
    for (int side = 0; side < 2; side++) {
        double scale = giant->transform.scale[0];
        double posed = giant->transform.position[0] + scale * giant->bones[LEFT_FOOT + side][0];
        double shown = posed + scale * giant->feet[side].offset[0];
        if (giant->feet[side].planted && giant->was_planted[side]) {
            giant->shown_slide += fabs(shown - giant->shown_x[side]);
            giant->posed_slide += fabs(posed - giant->posed_x[side]);
        }
        giant->shown_x[side] = shown;
        giant->posed_x[side] = posed;
        giant->was_planted[side] = giant->feet[side].planted;
    }
}

static void wait_for_next_frame(void) {
#ifdef _WIN32
    Sleep((DWORD)(FRAME_SECONDS * 1e3));
#else
    struct timespec frame = {0, (long)(FRAME_SECONDS * 1e9)};
    thrd_sleep(&frame, NULL);
#endif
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

/* A humanoid needs no setup beyond its bone names. The jab's hit is pinned, as `sixphase calibrate`
 * pins those of your clips. Otherwise it would be learned, and the first jab would have none. */
static void open_humanoid(sp_client *sp, const character *giant) {
    sp_hit hit = SP_DEFAULT(sp_hit);
    hit.region = "right_arm";
    hit.open = 0.13f;
    hit.close = 0.26f;
    hit.strength = 2.8f;

    sp_pinned_action jab = SP_DEFAULT(sp_pinned_action);
    jab.context = "jab";
    jab.hits = &hit;
    jab.hit_count = 1;

    sp_profile profile = SP_DEFAULT(sp_profile);
    profile.name = "humanoid";
    profile.flags = SP_PROFILE_PLANT_FEET;
    profile.skeleton = BONES;
    profile.skeleton_count = BONE_COUNT;
    profile.actions = &jab;
    profile.action_count = 1;
    check(sp, sp_define_profile(sp, &profile));

    sp_session session = SP_DEFAULT(sp_session);
    session.profile = profile.name;
    check(sp, sp_open(sp, giant->id, &session));
}

static void start_jab(sp_client *sp, character *giant) {
    giant->jabbing = true;
    giant->jab_position = 0;
    sp_action jab = SP_DEFAULT(sp_action);
    jab.context = "jab";
    check(sp, sp_start_montage(sp, giant->id, ++giant->montage, &jab));
}

/* The hitbox is left alone here: if its window is open, an event will close it. */
static void interrupt_jab(sp_client *sp, character *giant) {
    giant->jabbing = false;
    check(sp, sp_interrupt_montage(sp, giant->id, giant->montage));
}

/* Sixphase is told what the montage does, before the pose that shows it. */
static void advance_jab(sp_client *sp, character *giant) {
    if (giant->frozen_frames > 0 && --giant->frozen_frames == 0) {
        check(sp, sp_set_montage_rate(sp, giant->id, giant->montage, 1));
    }
    if (giant->frozen_frames == 0) {
        giant->jab_position += FRAME_SECONDS;
    }
    if (giant->jab_position >= JAB_SECONDS) {
        giant->jabbing = false;
        check(sp, sp_end_montage(sp, giant->id, giant->montage));
    }
}

/* What the player and the foe do. */
static void play(sp_client *sp, character *giant, int frame) {
    if (frame == 10 || frame == 70 || frame == 130) {
        start_jab(sp, giant);
    } else if (frame == 81 || frame == 135) {
        interrupt_jab(sp, giant);
    } else if (giant->jabbing) {
        advance_jab(sp, giant);
    }
}

static void submit_frame(sp_client *sp, const character *giant, double time) {
    sp_snapshot pose = SP_DEFAULT(sp_snapshot);
    pose.time = time;
    pose.bone_names = BONES;
    pose.bone_count = BONE_COUNT;
    pose.positions = giant->bones[0];
    pose.component = &giant->transform;
    pose.applied_rate = giant->play_rate;
    check(sp, sp_submit_snapshot(sp, giant->id, &pose));

    sp_locomotion walk = SP_DEFAULT(sp_locomotion);
    walk.speed = giant->speed;
    walk.gait = 1;
    check(sp, sp_request_play_rate(sp, giant->id, &walk));
}

/* With several hits at once, as of two fists, keep a hitbox for each `montage` and `hit`. */
static void switch_hitbox(character *giant, const sp_hit_window *window) {
    giant->hitbox_on = window->open;
    if (window->open || window->cut_short) {
        giant->may_hit = window->open;
    }
    printf("%.2f s  %s %d: %s's hitbox %s%s\n", window->time, window->context, (int)window->montage,
           window->region, window->open ? "on" : "off", window->cut_short ? ", cut short" : "");
}

/* After the frame's events. A window that has closed in this frame gets one last test, since in a
 * slow frame it may also have opened in it. */
static void deal_damage(sp_client *sp, character *giant, double time) {
    if (giant->may_hit && fist_touches_foe(giant)) {
        giant->may_hit = false;
        giant->frozen_frames = HIT_STOP_FRAMES + 1;
        check(sp, sp_set_montage_rate(sp, giant->id, giant->montage, 0));
        printf("%.2f s  jab %d: it lands, with a hit-stop\n", time, (int)giant->montage);
    }
    giant->may_hit &= giant->hitbox_on;
}

static void react(character *giant, const sp_event *event) {
    switch (event->kind) {
    case SP_EVENT_HIT_WINDOW:
        switch_hitbox(giant, &event->hit_window);
        break;
    case SP_EVENT_FOOTFALL:
        if (event->footfall.down) {
            printf("%.2f s  footstep: %s\n", event->footfall.time, event->footfall.foot);
        }
        break;
    case SP_EVENT_FOOT_OFFSET: /* from a server it is a frame late, and some slide remains */
        giant->feet[event->foot_offset.index] = event->foot_offset;
        break;
    case SP_EVENT_PLAY_RATE:
        giant->play_rate = event->play_rate.rate;
        break;
    case SP_EVENT_CUT_OFF: /* the SDK answers in the server's place, so just play on */
        fprintf(stderr, "game_loop: %s\n", event->problem.message);
        break;
    case SP_EVENT_REFUSAL:
    case SP_EVENT_DISCONNECTED:
        fail(event->problem.message);
        break;
    default:
        break;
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

    character giant;
    spawn(&giant);
    open_humanoid(sp, &giant);

    for (int frame = 0; frame < FRAMES; frame++) {
        double time = frame * FRAME_SECONDS;
        play(sp, &giant, frame);
        animate_walk(&giant);
        animate_jab(&giant);
        submit_frame(sp, &giant, time);
        check(sp, sp_flush(sp));

        sp_event event;
        while (sp_poll(sp, &event, 1, sizeof event)) {
            react(&giant, &event);
        }
        deal_damage(sp, &giant, time);
        place_feet(&giant);
        if (options.address) { /* in process, there is nothing to wait for */
            wait_for_next_frame();
        }
    }

    printf("walk: play it at rate %.2f\n", giant.play_rate);
    printf("feet: they slid %.0f cm, and would have slid %.0f cm unplanted\n", giant.shown_slide,
           giant.posed_slide);
    sp_disconnect(sp);
    return EXIT_SUCCESS;
}
