/* What the page says of characters, servers and recordings that are no longer there. */
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/client/cli/page/visit.h"
#include "tests/support/test.h"

/* Leaves the server with no session, and then with only the next. */
static void replace_character(uint64_t old, uint64_t next, const char *name) {
    ck_assert_int_eq(sp_close(scene.game, old), SP_OK);
    ck_assert_int_eq(sp_flush(scene.game), SP_OK);
    browser_await_text(&browser, "state", "this character is gone");
    browser_await_text(&browser, "worlds", "0 sessions");
    scene_add(&scene, next, name);
    ck_assert_int_eq(sp_flush(scene.game), SP_OK);
    browser_await_text(&browser, "sessions", name);
}

TEST(a_bookmark_says_that_its_character_is_gone_and_opens_no_other) {
    visit_start();
    /* What the page chose by itself does give way. */
    replace_character(SCENE_CHARACTER, 8, "squire");
    browser_await_text(&browser, "name", "squire");

    browser_open_tab(&browser, "world=yesterday&character=7");
    browser_await_text(&browser, "state", "this character is gone");
    browser_await_text(&browser, "sessions", "squire");
    replace_character(8, 9, "herald");
    browser_await(&browser, "location.hash === '#world=yesterday&character=7'");
    browser_await_text(&browser, "name", "Character 7");
    visit_stop();
}

/* Notes the status 2 s after the last message. The page's timers run in order however slow the
 * machine is, so one that is set for less has run by then. */
#define NOTE_STATUS_AFTER_SILENCE                                                                  \
    "new Promise(done => {"                                                                        \
    "  let timer;"                                                                                 \
    "  const wait = () => {"                                                                       \
    "    clearTimeout(timer);"                                                                     \
    "    timer = setTimeout(() => done(window.noted = "                                            \
    "document.getElementById('state').innerText), 2000);"                                          \
    "  };"                                                                                         \
    "  const parse = JSON.parse;"                                                                  \
    "  JSON.parse = text => (queueMicrotask(wait), parse(text));"                                  \
    "  wait();"                                                                                    \
    "}).then(() => true)"

TEST(a_stopped_server_shows_within_2_s_and_no_reason_outlasts_its_cause) {
    visit_start();
    server_signal(&scene.server, SIGSTOP);
    browser_await(&browser, NOTE_STATUS_AFTER_SILENCE);
    browser_await(&browser, "noted === 'Not live: the server does not answer'");
    browser_await_text(&browser, "outage", "the server does not answer");

    server_signal(&scene.server, SIGCONT);
    browser_await(&browser, "!/does not answer/.test(document.body.innerText)");
    sp_disconnect(scene.game);
    scene.game = NULL;
    browser_await_text(&browser, "state", "this character is gone");
    server_kill(&scene.server);
    browser_await_text(&browser, "state", scene.server.address);
    scene_stop(&scene);
    browser_await_text(&browser, "state", "sixphase inspect does not answer");
    browser_await_text(&browser, "outage", "sixphase inspect does not answer");
    browser_close(&browser);
}

TEST(a_recording_that_has_ended_is_shown_with_its_world) {
    char folder[] = "/tmp/sixphase-page-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(folder));
    char path[64];
    (void)snprintf(path, sizeof path, "%s/full.sixrec", folder);
    FILE *full = fopen(path, "w");
    ck_assert(full && ftruncate(fileno(full), 1 << 20) == 0 && fclose(full) == 0);

    scene.flags = ARGUMENTS("--record", folder, "--record-total-mib", "1");
    visit_start();
    browser_await_text(&browser, "worlds", "recording ended after");
    browser_await_text(&browser, "facts", "recording ended after");
    visit_stop();
    ck_assert(unlink(path) == 0 && rmdir(folder) == 0);
}
