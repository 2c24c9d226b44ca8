#include <inttypes.h>
#include <stdio.h>

#include "tests/simulation/referee.h"
#include "tests/simulation/run.h"
#include "tests/simulation/verdict.h"
#include "tests/support/test.h"

typedef void judge(const sim_run *run, const sim_game *calm);

static sim_plan rough_plan(int index, unsigned faults) {
    return (sim_plan){{seed_take(index), 15 * FRAME_RATE}, .rough = true, .faults = faults};
}

static void print_faults(const sim_run *run) {
    const size_t *counts = run->faults.counts;
    printf("seed %" PRIu64 ": %zu splits, %zu short stalls, %zu long stalls, %zu resets, "
           "%zu restarts, %zu drains, %" PRIu64 " reconnects\n",
           run->games[0].script.seed, run->network.cuts, counts[SHORT_STALL], counts[LONG_STALL],
           counts[RESET], counts[RESTART] + counts[OUTAGE], counts[DRAIN],
           run->games[0].state.reconnects);
    fflush(stdout);
}

static void compare_with_calm(sim_plan plan, judge *expect_right) {
    sim_run *calm = run_simulation((sim_plan){plan.script});
    sim_run *run = run_simulation(plan);
    print_faults(run);
    expect_right(run, &calm->games[0]);
    run_free(run);
    run_free(calm);
}

TEST(a_calm_run_has_every_kind_of_event_that_the_others_are_judged_by) {
    sim_script script = {seed_take(0), 15 * FRAME_RATE};
    sim_run *run = run_simulation((sim_plan){script});
    const sim_game *game = &run->games[0];
    expect_survival(game, game);
    ck_assert_uint_eq(game->polled.counts[SP_EVENT_PLAY_RATE], (size_t)script.frames);
    ck_assert_uint_ge(game->polled.counts[SP_EVENT_CYCLE_END], 100);
    ck_assert_uint_ge(game->polled.counts[SP_EVENT_FORECAST], 20);
    ck_assert_uint_eq(game->polled.counts[SP_EVENT_CUT_OFF], 0);
    size_t hits[MAX_CHARACTERS] = {0};
    for (const sim_entry *entry = game_log_begin(game); entry < game_log_end(game); entry++) {
        hits[entry->event.character] += entry->event.kind == SP_EVENT_HIT_WINDOW;
    }
    ck_assert(hits[JABBER] >= 20 && hits[BOXER] >= 4);
    run_free(run);
}

static void expect_no_change(const sim_run *run, const sim_game *calm) {
    expect_identical(&run->games[0], calm);
}

TEST_EACH(splits_delays_and_short_stalls_change_no_event, seed_count(2)) {
    compare_with_calm(rough_plan(_i, 1 << SHORT_STALL), expect_no_change);
}

TEST_EACH(in_process_a_world_gives_just_the_events_of_a_remote_one, seed_count(2)) {
    compare_with_calm((sim_plan){{seed_take(_i), 15 * FRAME_RATE}, IN_PROCESS}, expect_no_change);
}

static void expect_an_unnoticed_mirror(const sim_run *run, const sim_game *calm) {
    expect_identical(&run->games[0], calm);
    expect(run->servers[0].past_ticks + run->servers[1].past_ticks > 0, "no server saw the world");
}

TEST_EACH(whatever_befalls_a_mirror_changes_no_event, seed_count(4)) {
    sim_plan plan = rough_plan(_i, (1 << FAULT_KINDS) - 1);
    plan.mode = MIRRORED;
    plan.second_server = plan.script.seed % 2;
    compare_with_calm(plan, expect_an_unnoticed_mirror);
}

static void expect_promises_kept(const sim_run *run, const sim_game *calm) {
    expect_survival(&run->games[0], calm);
}

TEST_EACH(a_game_survives_stalls_resets_restarts_and_drains, seed_count(8)) {
    sim_plan plan = rough_plan(_i, (1 << FAULT_KINDS) - 1);
    plan.second_server = plan.script.seed % 2;
    compare_with_calm(plan, expect_promises_kept);
}

static void expect_a_stand_in(const sim_run *run, const sim_game *calm) {
    expect_survival(&run->games[0], calm);
    expect(run->games[0].stand_in_peaks > 0, "no peak came while the game was cut off");
}

TEST_EACH(a_game_has_its_peaks_through_long_outages, seed_count(2)) {
    compare_with_calm(rough_plan(_i, 1 << OUTAGE), expect_a_stand_in);
}

static void expect_no_loss(const sim_run *run, const sim_game *calm) {
    const sp_state *state = &run->games[0].state;
    uint64_t ran = run->servers[0].past_ticks + run->servers[1].past_ticks;
    expect_survival(&run->games[0], calm);
    expect(state->reconnects > 0, "the world never moved");
    expect(state->ticks_answered == state->ticks_sent && ran >= state->ticks_sent,
           "of %" PRIu64 " ticks, %" PRIu64 " ran and %" PRIu64 " were answered", state->ticks_sent,
           ran, state->ticks_answered);
    expect(state->poses_dropped == 0, "%" PRIu64 " poses were dropped", state->poses_dropped);
}

TEST_EACH(a_drain_loses_no_tick_while_another_server_is_up, seed_count(2)) {
    sim_plan plan = rough_plan(_i, 1 << DRAIN);
    plan.second_server = true;
    compare_with_calm(plan, expect_no_loss);
}

static void expect_a_new_connection(const sim_run *run, const sim_game *calm) {
    expect_survival(&run->games[0], calm);
    expect(run->games[0].state.reconnects > 0, "the client sat out every stall");
}

TEST(a_server_that_is_silent_for_long_is_given_up) {
    compare_with_calm(rough_plan(0, 1 << LONG_STALL), expect_a_new_connection);
}

/* The stall catches the request for the world on its way. */
TEST(a_request_that_was_given_up_and_arrives_late_does_not_end_the_client) {
    sim_plan plan = {{seed_take(0), 6 * FRAME_RATE}, .stall_at_frame = 1};
    compare_with_calm(plan, expect_promises_kept);
}

TEST(the_same_seed_gives_the_same_run) {
    sim_plan plan = rough_plan(0, (1 << FAULT_KINDS) - 1);
    sim_run *first = run_simulation(plan);
    sim_run *second = run_simulation(plan);
    expect_identical(&second->games[0], &first->games[0]);
    ck_assert_uint_eq(second->network.cuts, first->network.cuts);
    run_free(second);
    run_free(first);
}
