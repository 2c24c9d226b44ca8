#include <inttypes.h>
#include <stdio.h>

#include "tests/simulation/feet.h"
#include "tests/simulation/moments.h"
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
    ck_assert_uint_ge(game->polled.counts[SP_EVENT_FOOTFALL], 50);
    size_t hits[MAX_CHARACTERS] = {0};
    size_t planted = 0;
    size_t cancelled = 0;
    size_t cut_short = 0;
    size_t later_laps = 0;
    for (const sim_entry *entry = game_log_begin(game); entry < game_log_end(game); entry++) {
        const sp_event *event = &entry->event;
        bool is_feint = event->kind == SP_EVENT_HIT_WINDOW && event->character == FEINTER;
        hits[event->character] += event->kind == SP_EVENT_HIT_WINDOW;
        planted += event->kind == SP_EVENT_FOOT_OFFSET && event->foot_offset.planted;
        cancelled +=
            event->kind == SP_EVENT_CYCLE_END && event->cycle_end.reason == SP_END_CANCELLED;
        cut_short += is_feint && event->hit_window.cut_short;
        later_laps += is_feint && event->hit_window.lap > 0;
    }
    ck_assert(hits[JABBER] >= 20 && hits[BOXER] >= 4);
    ck_assert(cancelled >= 4 && cut_short >= 4 && later_laps >= 4);
    ck_assert_uint_ge(planted, (size_t)script.frames / 2);
    run_free(run);
}

static void expect_no_change(const sim_run *run, const sim_game *calm) {
    expect_identical(&run->games[0], calm);
}

/* Once in some hundred seeds, they add up to a silence for which the server is left. */
static void expect_no_change_unless_slow(const sim_run *run, const sim_game *calm) {
    const sim_game *game = &run->games[0];
    if (game->state.reconnects > 0 && longest_wait(game) >= 0.2) {
        expect_survival(game, calm);
    } else {
        expect_identical(game, calm);
    }
}

TEST_EACH(splits_delays_and_short_stalls_change_no_event, seed_count(2)) {
    compare_with_calm(rough_plan(_i, 1 << SHORT_STALL), expect_no_change_unless_slow);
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
}

TEST_EACH(a_drain_loses_no_tick_while_another_server_is_near, seed_count(2)) {
    sim_plan plan = {{seed_take(_i), 15 * FRAME_RATE}, .second_server = true, .faults = 1 << DRAIN};
    compare_with_calm(plan, expect_no_loss);
}

static void expect_a_short_wait(const sim_run *run, const sim_game *calm) {
    double wait = longest_wait(&run->games[0]);
    expect_survival(&run->games[0], calm);
    expect(run->games[0].polled.counts[SP_EVENT_CUT_OFF] > 0, "the game was never cut off");
    expect(wait <= 0.25, "a pose waited %.3f s for its answer", wait);
}

TEST_EACH(no_pose_waits_long_when_the_only_server_drains, seed_count(2)) {
    compare_with_calm((sim_plan){{seed_take(_i), 15 * FRAME_RATE}, .faults = 1 << DRAIN},
                      expect_a_short_wait);
}

TEST_EACH(no_pose_waits_long_when_the_server_hangs, seed_count(2)) {
    sim_script script = {seed_take(_i), 6 * FRAME_RATE};
    compare_with_calm((sim_plan){script, .stall_at_frame = 30 + (int)(script.seed * 37 % 200)},
                      expect_a_short_wait);
}

static void expect_an_admission(const sim_run *run, const sim_game *calm) {
    expect_survival(&run->games[0], calm);
    expect_the_same_hits(&run->games[0], calm);
    expect(run->games[0].seams.admissions > 0, "nobody moved to the server when it had room");
    expect(run->games[0].state.reconnects == 0, "the game left its server");
}

TEST_EACH(a_server_with_too_few_sessions_costs_no_character_its_events, seed_count(4)) {
    sim_script script = {seed_take(_i), 15 * FRAME_RATE};
    compare_with_calm((sim_plan){script, .max_sessions = 2 + script.seed % 5}, expect_an_admission);
}

static void expect_all_to_survive(const sim_run *run, const sim_game *calm) {
    for (size_t i = 0; i < run->game_count; i++) {
        expect_survival(&run->games[i], calm);
    }
}

TEST_EACH(nor_does_one_that_also_stalls_restarts_and_drains, seed_count(8)) {
    sim_plan plan = rough_plan(_i, (1 << FAULT_KINDS) - 1);
    plan.second_server = plan.script.seed % 2;
    plan.second_game = plan.script.seed % 4 == 3;
    plan.max_sessions = 1 + plan.script.seed % 9;
    compare_with_calm(plan, expect_all_to_survive);
}

static void expect_the_first_to_keep_its_world(const sim_run *run, const sim_game *calm) {
    bool second_won = run->games[0].state.connection == SP_CONNECTION_CUT_OFF;
    expect_identical(&run->games[second_won], calm);
    expect_survival(&run->games[!second_won], calm);
    expect(run->games[!second_won].state.ticks_answered == 0, "both games had the world");
}

TEST(of_two_games_with_one_name_one_keeps_the_server_and_the_other_plays_alone) {
    sim_plan plan = {{seed_take(0), 15 * FRAME_RATE}, .second_game = true, .namesakes = true};
    compare_with_calm(plan, expect_the_first_to_keep_its_world);
}

TEST_EACH(two_games_with_one_name_both_play_on_whatever_happens, seed_count(2)) {
    sim_plan plan = rough_plan(_i, (1 << FAULT_KINDS) - 1);
    plan.second_server = plan.script.seed % 2;
    plan.second_game = plan.namesakes = true;
    compare_with_calm(plan, expect_all_to_survive);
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
