#include "tests/client/cli/page/visit.h"

test_scene scene;
test_browser browser;

void visit_start(void) {
    scene_start(&scene);
    browser_open(&browser, scene.port);
    browser_await_text(&browser, "facts", "0 accepted");
}

void visit_stop(void) {
    browser_close(&browser);
    scene_stop(&scene);
}
