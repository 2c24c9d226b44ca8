/* What the page makes of updates that are given to its modules. The checks share one browser,
 * which takes longer to start than they do to run. */
#include "tests/client/cli/page/visit.h"
#include "tests/support/test.h"

static void a_stage_is_dated_by_when_it_happened_and_a_reset_clears_the_past(void) {
    browser_await(
        &browser,
        "import('/history.js').then(({History}) => {"
        "  const history = new History();"
        "  const add = (time, stage, responses) => history.add({reply: {responses},"
        "    session: {profile: 'p', last_pose: {time}, regions: [{name: 'arm', stage}]}},"
        "    false, 0);"
        "  add(1, 'accelerate', []);"
        "  add(2, 'peak', [{region: 'arm', stage: 'peak', time: 1.5, cycle: 1}]);"
        "  add(3, 'brake', []);"
        "  const stages = [1.4, 1.6, 2.9, 3].map(time => history.stageAt('arm', time));"
        "  add(0, 'onset', []);"
        "  return `${stages} ${history.samples.length}` === 'accelerate,peak,peak,brake 1';"
        "})");
}

static void a_stance_is_not_drawn_on_through_lost_updates(void) {
    browser_await(&browser,
                  "import('/history.js').then(({History}) => {"
                  "  const history = new History();"
                  "  const add = (time, footfalls, lost) =>"
                  "    history.add({reply: {footfalls}, "
                  "      session: {profile: 'p', last_pose: {time}}}, lost, 0);"
                  "  add(1, [{foot: 'paw', down: true, time: 0.9}], false);"
                  "  add(5, [{foot: 'paw', down: true, time: 4.9}], true);"
                  "  return `${history.feet.get('paw').map(mark => [mark.time, mark.down])}`"
                  "    === '0.9,true,1,,4.9,true';"
                  "})");
}

static void a_foot_that_is_down_already_has_its_stance_without_a_footfall(void) {
    browser_await(&browser,
                  "Promise.all([import('/history.js'), import('/feet.js')])"
                  ".then(([{History}, {feetLanes}]) => {"
                  "  const history = new History();"
                  "  const feet = [{name: 'paw', down: true}, {name: 'hoof', down: false}];"
                  "  history.add({session: {profile: 'p', last_pose: {time: 1}, feet}}, false, 0);"
                  "  const lanes = feetLanes({history, samples: [], start: 0, end: 1, pointed: 1});"
                  "  return `${lanes.map(lane => [lane.title, lane.read(history.samples[0])])}`"
                  "    === 'paw,down,hoof,lifted';"
                  "})");
}

static void a_hit_is_not_drawn_through_lost_updates_but_is_found_open_after_them(void) {
    browser_await(&browser,
                  "import('/history.js').then(({History}) => {"
                  "  const history = new History();"
                  "  const add = (time, hit_windows, open_hits, lost) => history.add("
                  "    {reply: {hit_windows}, session: {profile: 'p', last_pose: {time}, "
                  "open_hits}}, lost, 0);"
                  "  const open = number => [{number, hit: {region: 'arm'}}];"
                  "  add(1, [{region: 'arm', hit: 1, open: true, time: 0.9}], open(1), false);"
                  "  add(5, [], open(2), true);"
                  "  add(6, [{region: 'arm', hit: 2, open: false, time: 5.5}], [], false);"
                  "  return `${[0.95, 3, 5.2, 5.8].map(time => history.hitAt('arm', time)?.hit)}`"
                  "    === '1,,2,' && history.hits.length === 2;"
                  "})");
}

TEST(the_history_dates_events_and_draws_nothing_through_a_gap) {
    visit_start();
    a_stage_is_dated_by_when_it_happened_and_a_reset_clears_the_past();
    a_stance_is_not_drawn_on_through_lost_updates();
    a_foot_that_is_down_already_has_its_stance_without_a_footfall();
    a_hit_is_not_drawn_through_lost_updates_but_is_found_open_after_them();
    visit_stop();
}
