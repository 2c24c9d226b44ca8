#include "tests/client/cli/page/visit.h"

test_scene scene;
test_browser browser;

/* A server ends the world of a game that it does not hear from. */
static void keep_game_alive(void) {
    for (sp_event event; scene.game && sp_poll(scene.game, &event, 1, sizeof event) > 0;) {
    }
}

void visit_start(void) {
    scene_start(&scene);
    browser_open(&browser, scene.port);
    browser.meanwhile = keep_game_alive;
    browser_await_text(&browser, "facts", "0 accepted");
}

void visit_stop(void) {
    browser_close(&browser);
    scene_stop(&scene);
}
