#include "tests/client/cli/page/scene.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>

#include "client/sdk/hooks.h"
#include "tests/support/test.h"

void scene_finish_frame(test_scene *scene) {
    const sp_locomotion *walk = SP_WITH(sp_locomotion, .speed = scene->speed, .gait = 1);
    ck_assert_int_eq(sp_request_play_rate(scene->game, SCENE_CHARACTER, walk), SP_OK);
    ck_assert_int_eq(sp_flush(scene->game), SP_OK);
    for (sp_event event = {0}; event.kind != SP_EVENT_PLAY_RATE;) {
        if (sp_poll(scene->game, &event, 1, sizeof event) == 0) {
            poll(NULL, 0, 1);
        } else if (event.kind == SP_EVENT_RESPONSE && event.response.stage == SP_STAGE_PEAK) {
            scene->peak = event.response;
        }
        ck_assert_int_ne(event.kind, SP_EVENT_DISCONNECTED);
    }
}

void scene_add(test_scene *scene, uint64_t character, const char *name) {
    const sp_session *session = SP_WITH(sp_session, .profile = "knight", .name = name);
    ck_assert_int_eq(sp_open(scene->game, character, session), SP_OK);
}

static void open_character(test_scene *scene) {
    /* However slow the server is, the SDK must not answer in its place. */
    scene->game = spi_client_connect(
        SP_WITH(sp_options, .address = scene->server.address, .world = SCENE_WORLD),
        &(spi_client_hooks){.never_reconnect = true, .server_only = true});
    const sp_region *arm =
        SP_WITH(sp_region, .name = "arm", .points = &(sp_point){"hand_r"}, .point_count = 1);
    const sp_profile *profile =
        SP_WITH(sp_profile, .name = "knight", .regions = arm, .region_count = 1);
    ck_assert_int_eq(sp_define_profile(scene->game, profile), SP_OK);
    scene_add(scene, SCENE_CHARACTER, SCENE_NAME);
    scene_finish_frame(scene);
}

void scene_start(test_scene *scene) {
    static const char origin[] = "http://127.0.0.1:";
    server_start(&scene->server, scene->flags);
    program_start(&scene->inspect,
                  ARGUMENTS("inspect", "--server", scene->server.address, "--port", "0"));
    program_await(&scene->inspect, origin);
    scene->port =
        (unsigned)strtoul(strstr(scene->inspect.output, origin) + strlen(origin), NULL, 10);
    scene->speed = 120;
    open_character(scene);
}

void scene_stop(test_scene *scene) {
    kill(scene->inspect.pid, SIGINT);
    ck_assert_int_eq(program_finish(&scene->inspect), 0);
    sp_disconnect(scene->game);
    scene->game = NULL;
    if (scene->server.pid > 0) {
        server_stop(&scene->server);
    }
}

void scene_play(test_scene *scene, int frames, const char *bone, float reach) {
    for (int i = 0; i < frames; i++) {
        double time = scene->frame++ / 60.0;
        const float position[] = {10 + reach * (float)sin(2 * M_PI * (time - scene->delay)), 20,
                                  120};
        /* As in a careless game, a refusal goes unnoticed. */
        (void)sp_submit_snapshot(scene->game, SCENE_CHARACTER,
                                 SP_WITH(sp_snapshot, .time = time, .bone_count = 1,
                                         .bone_names = &bone, .positions = position));
        scene_finish_frame(scene);
    }
}
