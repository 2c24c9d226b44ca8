/* Hit windows on the page, in a real browser. */
#include "tests/client/cli/page/visit.h"
#include "tests/support/test.h"

#define HIT "0xFF794DFF"

/* The scene's arm, with a jab whose one hit is open from 0.2 to 0.5 s. */
static void start_pinned_jab(void) {
    const sp_region *arm =
        SP_WITH(sp_region, .name = "arm", .points = &(sp_point){"hand_r"}, .point_count = 1);
    const sp_hit *hit =
        SP_WITH(sp_hit, .region = "arm", .open = 0.2f, .close = 0.5f, .strength = 3);
    const sp_pinned_action *jab =
        SP_WITH(sp_pinned_action, .context = "jab", .hits = hit, .hit_count = 1);
    const sp_profile *profile = SP_WITH(sp_profile, .name = "boxer", .regions = arm,
                                        .region_count = 1, .actions = jab, .action_count = 1);
    ck_assert_int_eq(sp_define_profile(scene.game, profile), SP_OK);
    ck_assert_int_eq(sp_open(scene.game, SCENE_CHARACTER, SP_WITH(sp_session, .profile = "boxer")),
                     SP_OK);
    ck_assert_int_eq(
        sp_start_montage(scene.game, SCENE_CHARACTER, 1, SP_WITH(sp_action, .context = "jab")),
        SP_OK);
}

TEST(a_hit_is_drawn_in_its_lane_and_marks_the_pose_while_it_is_open) {
    visit_start();
    start_pinned_jab();
    scene_play(&scene, 10, "hand_r", 40);
    browser_await_text(&browser, "facts", "10 accepted");
    browser_await(&browser, "!(" HAS_COLOUR("timeline", HIT) " || " HAS_COLOUR("pose", HIT) ")");
    scene_play(&scene, 10, "hand_r", 40);
    browser_await(&browser, HAS_COLOUR("timeline", HIT) " && " HAS_COLOUR("pose", HIT));
    scene_play(&scene, 30, "hand_r", 40);
    browser_await_text(&browser, "facts", "50 accepted");
    browser_await(&browser, HAS_COLOUR("timeline", HIT) " && !" HAS_COLOUR("pose", HIT));
    browser_await(&browser,
                  POINTING_TELLS(0, "'opened 0.200 s', 'closed 0.500 s', 'top 3.00 heights/s'"));
    visit_stop();
}

TEST(a_hit_that_was_interrupted_says_so) {
    visit_start();
    start_pinned_jab();
    scene_play(&scene, 19, "hand_r", 40);
    ck_assert_int_eq(sp_interrupt_montage(scene.game, SCENE_CHARACTER, 1), SP_OK);
    scene_play(&scene, 11, "hand_r", 40);
    browser_await_text(&browser, "facts", "30 accepted");
    browser_await(&browser, POINTING_TELLS(0, "'hit 1, cut short', 'closed 0.300 s'"));
    visit_stop();
}

TEST(the_list_of_learned_actions_gives_their_hits) {
    visit_start();
    ck_assert_int_eq(
        sp_start_montage(scene.game, SCENE_CHARACTER, 1, SP_WITH(sp_action, .context = "stand")),
        SP_OK);
    scene_play(&scene, 60, "hand_r", 0);
    ck_assert_int_eq(sp_end_montage(scene.game, SCENE_CHARACTER, 1), SP_OK);
    scene_play(&scene, 1, "hand_r", 0);
    browser_await_text(&browser, "learned", "no attack");
    browser_await(
        &browser,
        "import('/learned.js').then(({rowOf}) => rowOf({plays: '1', spread: 0, profile: 'p',"
        "  action: {context: 'jab', hits: [{region: '<b>arm', open: 0.2, close: 0.5}]}})"
        "  .textContent.includes('<b>arm 0.200 to 0.500'))");
    visit_stop();
}
