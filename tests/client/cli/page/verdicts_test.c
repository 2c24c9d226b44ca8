/* The verdicts that the page is sent. */
#include "client/cli/page/verdicts.h"

#include <stdio.h>
#include <stdlib.h>

#include "tests/support/test.h"

static spi_run recent;
static char verdicts[1024];

static void update(double time, Sixphase__V1__TickReply reply, uint64_t dropped) {
    Sixphase__V1__Snapshot pose = {.time = time};
    Sixphase__V1__Session session = {.last_pose = &pose};
    char *json = spi_page_verdicts(
        &recent,
        &(Sixphase__V1__SessionUpdate){.session = &session, .reply = &reply, .dropped = dropped});
    (void)snprintf(verdicts, sizeof verdicts, "%s", json);
    free(json);
}

static void wait_until(double time) {
    update(time, (Sixphase__V1__TickReply){0}, 0);
}

static void foretell(double time, double peak, bool withdrawn) {
    Sixphase__V1__Forecast forecast = {.region = "arm",
                                       .context = "jab",
                                       .strike = 1,
                                       .strength = 4,
                                       .stroke_start = peak - 0.125,
                                       .peak_time = peak,
                                       .stroke_end = peak + 0.125,
                                       .withdrawn = withdrawn};
    Sixphase__V1__Forecast *all[] = {&forecast};
    update(time, (Sixphase__V1__TickReply){.n_forecasts = 1, .forecasts = all}, 0);
}

static void peak(double time, const char *region, float strength) {
    Sixphase__V1__PhaseResponse response = {.region = (char *)region,
                                            .stage = SIXPHASE__V1__STAGE__STAGE_PEAK,
                                            .time = time,
                                            .strength = strength};
    Sixphase__V1__PhaseResponse *all[] = {&response};
    update(time, (Sixphase__V1__TickReply){.n_responses = 1, .responses = all}, 0);
}

TEST(a_forecast_is_awaited_until_a_strong_peak_of_its_region_comes_and_is_then_forgotten) {
    foretell(0, 2, false);
    peak(2, "leg", 4);
    peak(2, "arm", 1);
    assert_contains(verdicts, "\"awaited\"");
    peak(2.125, "arm", 3);
    assert_contains(verdicts, "\"outcome\":\"came\",\"came\":2.125");
    wait_until(4);
    wait_until(5);
    ck_assert_str_eq(verdicts, "[]");
    ck_assert_uint_eq(recent.regions[0].marks.size, 0);
    spi_run_free(&recent);
}

TEST(a_forecast_is_replaced_withdrawn_or_missed) {
    foretell(0, 2, false);
    foretell(1, 3, false);
    assert_contains(verdicts, "\"end\":2.125,\"spread\":0.0,\"outcome\":\"replaced\"");
    foretell(2, 3, true);
    assert_contains(verdicts, "\"withdrawn\"");
    foretell(5, 6, false);
    wait_until(6.5);
    assert_contains(verdicts, "\"missed\"");
    spi_run_free(&recent);
}

TEST(no_forecast_is_called_missed_over_lost_updates) {
    foretell(0, 2, false);
    update(2.5, (Sixphase__V1__TickReply){0}, 100);
    ck_assert_str_eq(verdicts, "[]");
    spi_run_free(&recent);
}
