/* The page in a real browser. Nothing here is timed: each step waits for what it expects. */
#include "tests/client/cli/page/visit.h"
#include "tests/client/sdk/walker.h"
#include "tests/support/test.h"

#define PEAK "0xFF005ED5"
#define BRAKE "0xFF009FE6"
#define STANCE "0xFFA69D4F"
#define PLANTED "0xFF6BF2B8"
#define FORETOLD "0xFF1C5055"
#define WINDOW "0xFF805A3D"
#define ANY_STAGE(canvas)                                                                          \
    HAS_COLOUR(canvas, PEAK)                                                                       \
    " || " HAS_COLOUR(canvas, BRAKE) " || " HAS_COLOUR(canvas, "0xFF739E00") " || " HAS_COLOUR(    \
        canvas, "0xFFA779CC")

TEST(the_page_draws_motion_as_it_comes_and_holds_still_while_paused) {
    visit_start();
    browser_await(&browser, "!(" ANY_STAGE("timeline") " || " ANY_STAGE("pose") ")");
    ck_assert_int_eq(sp_start_montage(scene.game, SCENE_CHARACTER, 1, NULL), SP_OK);
    scene_play(&scene, 120, "hand_r", 40);
    browser_await_text(&browser, "facts", "120 accepted");
    browser_await(&browser, HAS_COLOUR("timeline", PEAK) " && " HAS_COLOUR("timeline", BRAKE));
    browser_await(&browser, HAS_COLOUR("timeline", WINDOW));
    browser_await(&browser, ANY_STAGE("pose"));

    browser_await(&browser, "document.getElementById('pause').click(), true");
    scene_play(&scene, 30, "hand_r", 40);
    ck_assert_int_eq(sp_close(scene.game, SCENE_CHARACTER), SP_OK);
    ck_assert_int_eq(sp_flush(scene.game), SP_OK);
    browser_await_text(&browser, "state", "Not live");
    browser_await_text(&browser, "facts", "120 accepted");
    browser_await(&browser, "document.getElementById('pause').click(), true");
    browser_await_text(&browser, "facts", "150 accepted");
    visit_stop();
}

TEST(the_page_draws_stances_and_tells_what_was_measured) {
    visit_start();
    sp_profile profile = walker_profile();
    ck_assert_int_eq(sp_define_profile(scene.game, &profile), SP_OK);
    ck_assert_int_eq(sp_open(scene.game, SCENE_CHARACTER, SP_WITH(sp_session, .profile = "walker")),
                     SP_OK);
    browser_await(&browser, "!" HAS_COLOUR("timeline", STANCE));
    for (test_walker walker = {.speed = 180, .rate = 1}; walker.frame < 180;) {
        walker_step(&walker, scene.game, SCENE_CHARACTER);
        scene_finish_frame(&scene);
    }
    browser_await(&browser, HAS_COLOUR("timeline", STANCE));
    browser_await_text(&browser, "facts", "units/s, confidence");
    browser_await_text(&browser, "facts", "Slide");
    browser_await(&browser, HAS_COLOUR("pose", STANCE));
    browser_await(&browser,
                  "!(" HAS_COLOUR("pose", PLANTED) " || " HAS_COLOUR("timeline", PLANTED) ")");
    visit_stop();
}

TEST(the_page_shows_which_foot_is_planted) {
    visit_start();
    sp_profile profile = walker_profile();
    profile.flags |= SP_PROFILE_PLANT_FEET;
    ck_assert_int_eq(sp_define_profile(scene.game, &profile), SP_OK);
    ck_assert_int_eq(sp_open(scene.game, SCENE_CHARACTER, SP_WITH(sp_session, .profile = "walker")),
                     SP_OK);
    for (test_walker walker = {.speed = 140, .rate = 1}; walker.frame < 200;) {
        walker_step(&walker, scene.game, SCENE_CHARACTER);
        scene_finish_frame(&scene);
    }
    browser_await_text(&browser, "facts", "200 accepted");
    browser_await_text(&browser, "facts", "left planted, right lifted");
    browser_await(&browser, HAS_COLOUR("pose", PLANTED) " && " HAS_COLOUR("timeline", PLANTED));
    /* A quarter turn about the toe, and then the offset. */
    browser_await(&browser,
                  "import('/soles.js').then(({placeFoot}) => placeFoot("
                  "  [[0, 0, 5], [20, 0, 0]], [1, 2, 0], [0, 0, Math.SQRT1_2, Math.SQRT1_2])"
                  "  .flat().map(Math.round).join() === '21,-18,5,21,2,0')");
    visit_stop();
}

TEST(the_page_lists_what_was_learned_and_draws_a_strike_before_it_comes) {
    visit_start();
    const sp_action *swing = SP_WITH(sp_action, .context = SCENE_NAME);
    scene_play(&scene, 15, "hand_r", 40);
    ck_assert_int_eq(sp_start_montage(scene.game, SCENE_CHARACTER, 1, swing), SP_OK);
    scene_play(&scene, 45, "hand_r", 40);
    ck_assert_int_eq(sp_end_montage(scene.game, SCENE_CHARACTER, 1), SP_OK);
    scene_play(&scene, 15, "hand_r", 40);
    browser_await_text(&browser, "learned", SCENE_NAME);
    browser_await_text(&browser, "learned", "arm 0.2");
    browser_await_text(&browser, "facts", "75 accepted");
    browser_await(&browser, "!document.querySelector('img') && !" HAS_COLOUR("timeline", FORETOLD));

    ck_assert_int_eq(sp_start_montage(scene.game, SCENE_CHARACTER, 2, swing), SP_OK);
    scene_play(&scene, 1, "hand_r", 40);
    browser_await(&browser, HAS_COLOUR("timeline", FORETOLD));
    visit_stop();
}

static void play_misspelt(void) {
    scene_play(&scene, 6, "hnad_r", 40);
}

static void play_frozen(void) {
    scene_play(&scene, 6, "hand_r", 0);
}

/* Warnings lapse, so the game goes on making its mistake for as long as the browser takes. */
TEST(the_page_reveals_a_misspelt_bone_and_frozen_poses) {
    visit_start();
    browser.meanwhile = play_misspelt;
    browser_await_text(&browser, "warnings", "refusals");
    browser_await_text(&browser, "facts", "missing bone");
    browser_await_text(&browser, "sessions", "refusals");

    browser.meanwhile = play_frozen;
    browser_await_text(&browser, "warnings", "frozen bones");
    browser_await_text(&browser, "sessions", "frozen bones");
    visit_stop();
}

TEST(names_stay_text_and_the_page_says_when_its_server_is_gone) {
    visit_start();
    browser_await_text(&browser, "name", SCENE_NAME);
    browser_await_text(&browser, "sessions", SCENE_NAME);
    browser_await_text(&browser, "worlds", SCENE_WORLD);
    browser_await_text(&browser, "identity", SCENE_WORLD " · character " SCENE_ID);
    browser_await(&browser,
                  "!document.querySelector('img, b') && document.title.startsWith('" SCENE_NAME
                  "')");

    server_kill(&scene.server);
    browser_await_text(&browser, "outage", scene.server.address);
    browser_await_text(&browser, "state", "Not live");
    visit_stop();
}
