#include <stdio.h>

#include "tests/simulation/referee.h"
#include "tests/simulation/run.h"
#include "tests/simulation/verdict.h"
#include "tests/support/test.h"

typedef void judge(const sim_run *run, const sim_game *calm);

/* A sweep is hundreds of runs, so it takes one seed for each hundred that are asked for. */
static size_t sweep_count(void) {
    return (seed_count(1) + 99) / 100;
}

/* `fail_at` is a field of `plan`, and `count` is how many allocations a sound run makes there. */
static void fail_each(sim_plan *plan, size_t *fail_at, size_t count, judge *expect_right) {
    sim_run *calm = run_simulation((sim_plan){plan->script});
    for (*fail_at = 1; *fail_at <= count; ++*fail_at) {
        verdict_name_allocation(*fail_at);
        sim_run *run = run_simulation(*plan);
        expect(heap_failed(&run->servers[0].heap) || heap_failed(&run->games[0].heap),
               "no allocation failed");
        expect_right(run, &calm->games[0]);
        run_free(run);
    }
    run_free(calm);
    printf("%zu allocations failed in turn\n", count);
    fflush(stdout);
}

static void expect_at_most_one_hurt(const sim_run *run, const sim_game *calm) {
    bool arena_is_hurt = !is_identical(&run->games[0], calm);
    if (arena_is_hurt || run->tool.failures > 0) {
        expect_identical(&run->games[1], calm);
    }
    expect_survival(&run->games[0], calm);
    expect_survival(&run->games[1], calm);
}

TEST_EACH(any_allocation_of_a_server_may_fail_and_hurts_at_most_one_world, sweep_count()) {
    sim_plan plan = {{seed_take(_i), 72}, .second_game = true, .tool = true};
    sim_run *sound = run_simulation(plan);
    ck_assert_uint_eq(sound->tool.failures, 0);
    fail_each(&plan, &plan.server_fails_at, sound->servers[0].heap.allocations,
              expect_at_most_one_hurt);
    run_free(sound);
}

static void expect_the_game_to_survive(const sim_run *run, const sim_game *calm) {
    expect_survival(&run->games[0], calm);
}

TEST_EACH(any_allocation_of_a_client_may_fail_even_while_it_reconnects, sweep_count()) {
    sim_plan plan = {{seed_take(_i), 130},
                     .second_server = true,
                     .faults = 1 << RESET | 1 << RESTART | 1 << DRAIN};
    sim_run *sound = run_simulation(plan);
    expect(sound->games[0].state.reconnects > 0, "the client never reconnected");
    fail_each(&plan, &plan.client_fails_at, sound->games[0].heap.allocations,
              expect_the_game_to_survive);
    run_free(sound);
}

TEST_EACH(any_allocation_may_fail_while_a_server_has_too_few_sessions, 2 * sweep_count()) {
    sim_plan plan = {{seed_take(_i / 2), 130}, .max_sessions = 3, .faults = 1 << RESET};
    sim_run *sound = run_simulation(plan);
    expect(sound->games[0].polled.counts[SP_EVENT_REFUSAL] > 0, "the server had room for all");
    fail_each(&plan, _i % 2 ? &plan.client_fails_at : &plan.server_fails_at,
              _i % 2 ? sound->games[0].heap.allocations : sound->servers[0].heap.allocations,
              expect_the_game_to_survive);
    run_free(sound);
}

/* A play that has no memory learns less, so learned forecasts may differ. */
TEST_EACH(any_allocation_may_fail_in_process_too, 2 * sweep_count()) {
    sim_plan plan = {
        {seed_take(_i / 2), 130}, _i % 2 ? MIRRORED : IN_PROCESS, .faults = 1 << RESET};
    plan.faults *= plan.mode == MIRRORED;
    sim_run *sound = run_simulation(plan);
    fail_each(&plan, &plan.client_fails_at, sound->games[0].heap.allocations,
              expect_the_game_to_survive);
    run_free(sound);
}
