/* The cycles that a game has seen begin. */
#include "client/sdk/cycles.h"
#include "tests/support/test.h"

static void begin(spi_cycles *cycles, uint64_t character, const char *region,
                  spi_cycle_hint *hint) {
    sp_event event = {SP_EVENT_RESPONSE, character, .response = {.region = region, .context = ""}};
    ck_assert(spi_cycles_follow(cycles, &event, hint));
}

static void assert_abandons(spi_cycles *cycles, uint64_t character, const char *region) {
    sp_event event;
    ck_assert(spi_cycles_abandon_one(cycles, &event));
    ck_assert_uint_eq(event.character, character);
    ck_assert_str_eq(event.cycle_end.region, region);
}

TEST(a_hint_at_an_ended_cycle_or_at_another_one_is_passed_over) {
    spi_cycles cycles;
    spi_cycles_init(&cycles, NULL);
    spi_cycle_hint hint = {0};
    begin(&cycles, 1, "arm", &hint);
    assert_abandons(&cycles, 1, "arm");
    begin(&cycles, 1, "arm", &hint);
    begin(&cycles, 1, "arm", &hint);
    begin(&cycles, 2, "arm", &hint);
    begin(&cycles, 2, "leg", &hint);
    assert_abandons(&cycles, 1, "arm");
    assert_abandons(&cycles, 2, "arm");
    assert_abandons(&cycles, 2, "leg");
    ck_assert(!spi_cycles_any_open(&cycles));
    spi_cycles_free(&cycles);
}
