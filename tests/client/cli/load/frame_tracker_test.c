#include "client/cli/load/frame_tracker.h"

#include <math.h>

#include "client/cli/load/outcome.h"
#include "tests/support/test.h"

static spi_frame_tracker tracker = {.first_due = 100, .period = 0.25, .window = 3};
static spi_outcome outcome = {.workload.hertz = 4};

TEST(latency_counts_from_when_each_tick_of_a_frame_was_due) {
    spi_frame_tracker_send(&tracker, 2);
    spi_frame_tracker_send(&tracker, 1);
    for (int i = 0; i < 3; i++) {
        spi_frame_tracker_answer(&tracker, 101, &outcome.latency);
    }
    assert_near(spi_histogram_percentile(&outcome.latency, 33), 0.75, 0.01);
    ck_assert_double_eq(spi_histogram_percentile(&outcome.latency, 50), 1);
    ck_assert_uint_eq(spi_frame_tracker_lost(&tracker, 2), 0);
}

TEST(a_full_window_holds_frames_back_and_their_latency_goes_on_counting) {
    for (int i = 0; i < 3; i++) {
        ck_assert_double_eq(spi_frame_tracker_next_send(&tracker), 100 + 0.25 * i);
        spi_frame_tracker_send(&tracker, 1);
    }
    ck_assert(isinf(spi_frame_tracker_next_send(&tracker)));
    for (int i = 0; i < 3; i++) {
        spi_frame_tracker_answer(&tracker, 102, &outcome.latency);
    }
    ck_assert_double_eq(spi_frame_tracker_next_send(&tracker), 102);
    spi_frame_tracker_send(&tracker, 1);
    spi_frame_tracker_answer(&tracker, 105, &outcome.latency);
    ck_assert_double_eq(outcome.latency.max, 4.25);
}

TEST(a_tick_that_was_due_and_never_answered_is_lost_whether_sent_or_not) {
    ck_assert_uint_eq(spi_frame_tracker_lost(&tracker, 5), 5);
    spi_frame_tracker_send(&tracker, 2);
    spi_frame_tracker_answer(&tracker, 100, &outcome.latency);
    ck_assert_uint_eq(spi_frame_tracker_lost(&tracker, 1), 1);
    ck_assert_uint_eq(spi_frame_tracker_lost(&tracker, 5), 1 + 4 * 2);
}

TEST(a_stall_that_never_ends_shows_in_the_latency) {
    spi_frame_tracker_send(&tracker, 2);
    spi_frame_tracker_give_up(&tracker, 5, 110, &outcome.latency);
    ck_assert_uint_eq(outcome.latency.count, 10);
    assert_near(spi_histogram_percentile(&outcome.latency, 1), 9, 0.09);
    ck_assert_double_eq(outcome.latency.max, 10);
}

TEST(a_busy_tool_that_keeps_up_is_no_bottleneck) {
    spi_histogram_add(&outcome.latency, 0.01);
    outcome.cpu_share = 0.95;
    ck_assert(!spi_outcome_tool_bound(&outcome));
}

TEST(a_lost_tick_fails_the_run) {
    spi_error error;
    ck_assert(spi_outcome_check(&outcome, &error) && spi_outcome_kept_up(&outcome));
    outcome.ticks_lost = 2;
    ck_assert(!spi_outcome_check(&outcome, &error) && !spi_outcome_kept_up(&outcome));
    ck_assert_str_eq(error.message,
                     "2 ticks were due and never answered; the server did not keep up");
}

TEST(the_tool_is_the_bottleneck_if_it_is_busy_or_causes_most_of_a_delay) {
    spi_histogram_add(&outcome.latency, 0.1);
    spi_histogram_add(&outcome.lateness, 0.1);
    ck_assert(!spi_outcome_tool_bound(&outcome));
    spi_histogram_add(&outcome.latency, 1);
    spi_histogram_add(&outcome.lateness, 0.9);
    ck_assert(spi_outcome_tool_bound(&outcome));
    spi_histogram_add(&outcome.latency, 3);
    ck_assert(!spi_outcome_tool_bound(&outcome));
    outcome.cpu_share = 0.95;
    ck_assert(spi_outcome_tool_bound(&outcome));
}
