#include "client/cli/shell/grid.h"
#include "client/cli/tools/update_printer.h"
#include "tests/client/cli/screen.h"
#include "tests/support/test.h"

static test_screen screen;

TEST(a_grid_stays_aligned_whatever_its_names_hold) {
    static const spi_grid_column columns[] = {{"Name"}, {"Unused"}, {"N", true}};
    static const char *const names[] = {"기사님", "🐉", "e\xCC\x81", "\033[2J", "a\xE2\x80\xA8"};
    spi_terminal *terminal = screen_open(&screen);
    terminal->unicode = true;
    spi_grid grid = {columns, SPI_COUNT(columns)};
    for (size_t i = 0; i < SPI_COUNT(names); i++) {
        spi_grid_add(&grid, SPI_STYLE_RED, "%s", names[i]);
        spi_grid_add(&grid, SPI_STYLE_PLAIN, "%s", "");
        spi_grid_add(&grid, SPI_STYLE_PLAIN, "%zu", 3 * i);
    }
    spi_grid_print(&grid, terminal);
    spi_grid_free(&grid);
    ck_assert_str_eq(screen_close(&screen), "Name     N\n기사님   0\n🐉       3\n"
                                            "e\xCC\x81        6\n?[2J     9\na?      12\n");
}

TEST(a_feed_tells_changes_and_losses_but_not_every_tick) {
    Sixphase__V1__PlayRate rate = SIXPHASE__V1__PLAY_RATE__INIT;
    Sixphase__V1__Warning warning = SIXPHASE__V1__WARNING__INIT;
    warning.code = SIXPHASE__V1__WARNING_CODE__WARNING_CODE_FROZEN_BONES;
    Sixphase__V1__Refusal refusal = SIXPHASE__V1__REFUSAL__INIT;
    refusal.code = SIXPHASE__V1__REFUSAL_CODE__REFUSAL_CODE_STALE_TIME;
    Sixphase__V1__TickReply reply = SIXPHASE__V1__TICK_REPLY__INIT;
    reply.refusals = (Sixphase__V1__Refusal *[]){&refusal};
    Sixphase__V1__Session session = SIXPHASE__V1__SESSION__INIT;
    session.warnings = (Sixphase__V1__Warning *[]){&warning};
    session.last_play_rate = &rate;
    Sixphase__V1__SessionUpdate update = SIXPHASE__V1__SESSION_UPDATE__INIT;
    update.session = &session;
    update.reply = &reply;
    spi_update_printer printer = {.terminal = screen_open(&screen)};
    for (int tick = 0; tick < 200; tick++) {
        rate.rate = tick < 100 ? 1 + 0.001F * (float)(tick % 2) : 2;
        session.n_warnings = reply.n_refusals = tick < 50;
        update.dropped = tick == 150 ? 12 : 0;
        spi_print_update(&printer, &update);
    }
    const char *text = screen_close(&screen);
    ck_assert_int_eq(count_of(text, "play rate"), 2);
    ck_assert_int_eq(count_of(text, "warning     frozen bones"), 1);
    ck_assert_int_eq(count_of(text, "cleared     frozen bones"), 1);
    ck_assert_int_eq(count_of(text, "refused"), 2);
    assert_contains(text, "stale time: 49 more times");
    assert_contains(text, "lost        12 updates");
}
