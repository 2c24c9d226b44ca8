/* Getting at things on the page: by the filter, by keys, in a small window and in many tabs. */
#include "base/memory.h"
#include "tests/client/cli/page/visit.h"
#include "tests/support/test.h"

#define FOCUS_IS(selector) "document.activeElement.matches(`" selector "`)"

static void press(const char *key, int times) {
    for (int i = 0; i < times; i++) {
        browser_press(&browser, key);
    }
}

/* More than the list draws, and all have 999 in their name. */
static void add_crowd(void) {
    for (uint64_t character = 790; character <= 999; character++) {
        scene_add(&scene, character, "extra 999");
    }
    scene_finish_frame(&scene);
    browser_await_text(&browser, "tally", "211");
}

TEST(the_filter_puts_an_exact_id_first_and_enter_opens_it) {
    visit_start();
    add_crowd();
    press("/", 1);
    press("9", 3);
    browser_await(&browser, "document.querySelector('#sessions a').href.endsWith('character=999')");
    press("Enter", 1);
    browser_await_text(&browser, "identity", "character 999 ");
    visit_stop();
}

TEST(keys_alone_pause_step_pan_zoom_and_keep_their_place_in_the_list) {
    visit_start();
    scene_play(&scene, 115, "hand_r", 40);
    scene_add(&scene, 7, "squire");
    scene_finish_frame(&scene);
    browser_await_text(&browser, "facts", "115 accepted");
    browser_await_text(&browser, "sessions", "squire");
    press("Tab", 1);
    browser_await(&browser, FOCUS_IS("#pause"));
    press("Enter", 1);
    browser_await_text(&browser, "pause", "Resume");

    press("ArrowLeft", 3);
    press("ArrowRight", 1);
    browser_await_text(&browser, "moment", "At 1.867 s");
    press("Home", 1);
    press("ArrowDown", 2);
    press("n", 1);
    browser_await_text(&browser, "moment", "arm: ONSET");
    press("End", 1);
    press("p", 1);
    browser_await_text(&browser, "moment", "arm: ACCELERATE");
    press("p", 3);
    browser_await_text(&browser, "moment", "At 1.500 s · arm: PEAK");

    press("End", 1);
    press("+", 3);
    browser_await(&browser, "document.getElementById('span').value === '0.5'");
    press("Shift+ArrowLeft", 8);
    browser_await_text(&browser, "moment", "At 1.400 s");

    press("Tab", 3);
    press("Home", 1);
    browser_await(&browser, FOCUS_IS("[href$='character=7']"));
    scene_add(&scene, 3, "herald");
    scene_finish_frame(&scene);
    browser_await_text(&browser, "sessions", "herald");
    browser_await(&browser, FOCUS_IS("[href$='character=7']"));
    browser_await(&browser, "[...document.links].filter(row => row.tabIndex === 0).length === 1");
    visit_stop();
}

/* Nothing sticks out sideways, and each part can be scrolled to where nothing covers it. */
#define ALL_IS_WITHIN_REACH                                                                        \
    "[...document.querySelectorAll('html, nav, main, #facts, #sessions')]"                         \
    "  .every(part => part.scrollWidth <= part.clientWidth) &&"                                    \
    "[...document.querySelectorAll('button, select, input, canvas, dd, #state, #keys, "            \
    "a:last-of-type')]"                                                                            \
    "  .every(part => {"                                                                           \
    "    part.scrollIntoView({block: 'center'});"                                                  \
    "    const {x, y, width, height} = part.getBoundingClientRect();"                              \
    "    return part.contains(document.elementFromPoint(x + width / 2, y + height / 2));"          \
    "  }) &&"                                                                                      \
    "document.getElementById('timeline').clientWidth >= 600 &&"                                    \
    "document.querySelector('dd').clientWidth >= 140 &&"                                           \
    "document.getElementById('sessions').clientHeight >= 80"

TEST(everything_can_be_reached_in_a_narrow_window_and_in_a_low_one) {
    static const int sizes[][2] = {{683, 768}, {683, 384}, {1024, 600}};
    visit_start();
    scene_play(&scene, 30, "hand_r", 40);
    add_crowd();
    for (size_t i = 0; i < SPI_COUNT(sizes); i++) {
        browser_resize(&browser, sizes[i][0], sizes[i][1]);
        browser_await(&browser, ALL_IS_WITHIN_REACH);
    }
    visit_stop();
}

static void open_tab_of(int character) {
    char text[128];
    (void)snprintf(text, sizeof text, "guard %c", 'A' + character);
    scene_add(&scene, (uint64_t)character, text);
    scene_finish_frame(&scene);
    (void)snprintf(text, sizeof text, "%s&character=%d", SCENE_WORLD_QUERY, character);
    browser_open_tab(&browser, text);
    (void)snprintf(text, sizeof text, "document.title.startsWith('guard %c (%d)')", 'A' + character,
                   character);
    browser_await(&browser, text);
    browser_await_text(&browser, "sessions", SCENE_ID);
}

/* Opens sockets as tabs would, until the server has no room for another watcher. */
#define USE_UP_WATCHERS                                                                            \
    "(async () => {"                                                                               \
    "  for (window.sockets = []; ;) {"                                                             \
    "    const socket = new WebSocket(`ws://${location.host}/api/watch?" SCENE_QUERY "`);"         \
    "    sockets.push(socket);"                                                                    \
    "    const {data} = await new Promise(done => socket.onmessage = done);"                       \
    "    if (JSON.parse(data).end === 'full') return true;"                                        \
    "  }"                                                                                          \
    "})()"

TEST(any_number_of_tabs_work_and_each_is_titled_by_its_character) {
    visit_start();
    test_tab first = browser.tab;
    for (int character = 1; character <= 5; character++) {
        open_tab_of(character);
    }
    scene_play(&scene, 5, "hand_r", 40);
    browser_show_tab(&browser, first);
    browser_await_text(&browser, "facts", "5 accepted");

    browser_await(&browser, USE_UP_WATCHERS);
    open_tab_of(6);
    scene_play(&scene, 5, "hand_r", 40);
    browser_show_tab(&browser, first);
    browser_await_text(&browser, "facts", "10 accepted");
    visit_stop();
}
