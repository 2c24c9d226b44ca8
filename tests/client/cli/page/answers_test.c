/* What an animator asks of the page: when a peak came, whether it was foretold, whether feet slide.
 */
#include "tests/client/cli/page/visit.h"
#include "tests/client/sdk/walker.h"
#include "tests/support/test.h"

/* Points along the arm's lane until it reads that peak, with the digits of `sixphase watch`. */
static void point_at_peak(sp_response peak, const char *foresight) {
    char expression[1024];
    (void)snprintf(expression, sizeof expression,
                   POINTING_TELLS(110, "'peak at %.3f s', '%.2f heights/s'"), peak.time,
                   (double)peak.strength);
    browser_await(&browser, expression);
    char line[128];
    (void)snprintf(line, sizeof line, "At %.3f s · arm: PEAK, %.2f heights/s, %s", peak.time,
                   (double)peak.strength, foresight);
    browser_await_text(&browser, "moment", line);
}

/* The swing is fastest at 0.51 s, which lies between two frames. */
TEST(a_peak_is_read_at_its_own_time_and_speed) {
    visit_start();
    scene.delay = 0.01;
    scene_play(&scene, 50, "hand_r", 40);
    assert_near(scene.peak.time, 0.51, 0.004);
    browser_await_text(&browser, "facts", "50 accepted");
    browser_press(&browser, " ");
    browser_await_text(&browser, "pause", "Resume");
    point_at_peak(scene.peak, "");
    visit_stop();
}

static sp_response play_swing(uint64_t montage, float reach) {
    const sp_action *swing = SP_WITH(sp_action, .context = "swing");
    scene_play(&scene, 15, "hand_r", reach);
    ck_assert_int_eq(sp_start_montage(scene.game, SCENE_CHARACTER, montage, swing), SP_OK);
    scene_play(&scene, 30, "hand_r", reach);
    sp_response strike = scene.peak;
    scene_play(&scene, 15, "hand_r", reach);
    ck_assert_int_eq(sp_end_montage(scene.game, SCENE_CHARACTER, montage), SP_OK);
    return strike;
}

/* The third swing peaks on time, but too weakly to be the strike that was foretold. */
TEST(a_peak_says_whether_it_was_foretold_as_the_terminal_judges_it) {
    visit_start();
    sp_response first = play_swing(1, 40);
    sp_response foretold = play_swing(2, 40);
    sp_response weak = play_swing(3, 16);
    browser_await_text(&browser, "facts", "180 accepted");
    point_at_peak(foretold, "foretold, ");
    point_at_peak(weak, "not foretold");
    browser_await(&browser, POINTING_TELLS(110, "'missed'"));
    point_at_peak(first, "not foretold");
    visit_stop();
}

static void walk(test_walker *walker, float speed, float rate) {
    walker->speed = speed;
    scene.speed = speed;
    walker->rate = rate;
    for (int i = 0; i < 150; i++) {
        walker_step(walker, scene.game, SCENE_CHARACTER);
        scene_finish_frame(&scene);
    }
}

/* At rate 1 the walker's feet cover 120 cm/s. */
TEST(a_slide_is_told_with_its_size_way_and_verdict_beside_both_rates) {
    visit_start();
    sp_profile profile = walker_profile();
    ck_assert_int_eq(sp_define_profile(scene.game, &profile), SP_OK);
    ck_assert_int_eq(sp_open(scene.game, SCENE_CHARACTER, SP_WITH(sp_session, .profile = "walker")),
                     SP_OK);
    test_walker walker = {0};
    walk(&walker, 180, 1);
    browser_await_text(&browser, "facts",
                       "bad: 60.0 cm/s forwards, 33% of body speed. The clip plays too slowly.");
    browser_await_text(&browser, "facts",
                       "1.00 applied, 1.50 advised: the game plays another rate");
    browser_await(&browser,
                  POINTING_TELLS(0, "'bad', '60.0 cm/s forwards', '1.00 applied', '1.50 advised'"));
    walk(&walker, 110, 1);
    browser_await_text(&browser, "facts",
                       "slight: 10.0 cm/s backwards, 9% of body speed. The clip plays too fast.");
    walk(&walker, 180, 1.5f);
    browser_await_text(&browser, "facts", "fine: 0.");
    browser_await_text(&browser, "facts", "1.50 applied, 1.50 advised\\n");
    visit_stop();
}
