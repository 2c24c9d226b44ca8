/* A real server, a real `sixphase inspect` that looks into it, and a game with one character. */
#ifndef TESTS_CLI_PAGE_SCENE_H
#define TESTS_CLI_PAGE_SCENE_H

#include "client/sdk/include/sixphase.h"
#include "tests/client/cli/program.h"
#include "tests/support/server.h"

#define SCENE_WORLD "<b>arena & co"
#define SCENE_NAME "<img src=x onerror=document.title=1>"
/* A double cannot hold it. */
#define SCENE_CHARACTER UINT64_C(18446744073709551557)
#define SCENE_ID "18446744073709551557"
#define SCENE_WORLD_QUERY "world=%3Cb%3Earena+%26+co"
#define SCENE_QUERY SCENE_WORLD_QUERY "&character=" SCENE_ID

/* Too large for the stack. */
typedef struct test_scene {
    test_server server;
    test_program inspect;
    unsigned port; /* the page's */
    sp_client *game;
    int frame;
    const char *const *flags; /* optional, set before the start: the server's */
    float speed;              /* at which it asks for play rates; 120 at the start */
    double delay;             /* optional: seconds by which the swing is late */
    sp_response peak;         /* the last that the game was told; its strings are gone */
} test_scene;

/* The character is open when it returns. Its region "arm" follows the bone "hand_r". */
void scene_start(test_scene *scene);

/* Opens another character like that one. */
void scene_add(test_scene *scene, uint64_t character, const char *name);

/* Stops whatever still runs, and asserts that `sixphase inspect` ends well. */
void scene_stop(test_scene *scene);

/* Ends a frame with a question, whose answer shows that the server has had all of it. */
void scene_finish_frame(test_scene *scene);

/* Plays frames at 60 Hz of game time, in which a bone swings by `reach` units, once a second. Each
 * has been answered when it returns. */
void scene_play(test_scene *scene, int frames, const char *bone, float reach);

#endif
