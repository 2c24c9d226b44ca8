#include "client/cli/profile/pinned_actions.h"

#include <inttypes.h>

#include "base/memory.h"
#include "client/cli/profile/strike_grid.h"

enum {
    ACTION_CELLS = 2 /* with which an action's first row begins */
};

static const spi_grid_column HIT_COLUMNS[] = {
    {"action"},     {"sure", true},  {"region"},          {"hit", true},
    {"open", true}, {"close", true}, {"heights/s", true},
};

/* In the order of their numbers, which need not be the file's. */
static void add_hits(spi_grid *grid, const spi_profile *profile, const spi_action *action) {
    spi_grid_add(grid, SPI_STYLE_BOLD, "%s", action->context);
    if (action->confidence > 0) {
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%.0f%%", 100.0 * action->confidence);
    } else {
        spi_grid_skip(grid, 1);
    }
    for (uint32_t i = 0; i < action->hit_count; i++) {
        const spi_hit *hit = &action->hits[i];
        spi_grid_skip(grid, i > 0 ? ACTION_CELLS : 0);
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%s", profile->regions[hit->region].name);
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%" PRIu32, i + 1);
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%.3f", hit->open);
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%.3f", hit->close);
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%.2f", hit->strength);
    }
    if (action->hit_count == 0) {
        spi_grid_add(grid, SPI_STYLE_FAINT, "%s",
                     action->no_attack ? "no attack" : "hits are learned");
        spi_grid_end_row(grid);
    }
}

static void add_strikes(spi_grid *grid, const sp_pinned_action *action) {
    for (uint32_t i = 0; i < action->strike_count; i++) {
        spi_strike_grid_add(grid, i == 0 ? action->context : "", &action->strikes[i]);
    }
    if (action->strike_count == 0) {
        spi_strike_grid_add(grid, action->context, NULL);
    }
}

void spi_print_pinned_actions(spi_terminal *terminal, const spi_profile *profile) {
    if (profile->action_count == 0) {
        spi_print(terminal, "  none, so each is learned from its first play\n");
        return;
    }
    spi_grid hits = {HIT_COLUMNS, SPI_COUNT(HIT_COLUMNS)};
    spi_grid strikes = spi_strike_grid();
    for (uint32_t i = 0; i < profile->action_count; i++) {
        const sp_pinned_action *action = &profile->spec.actions[i];
        add_hits(&hits, profile, spi_profile_find_action(profile, action->context));
        add_strikes(&strikes, action);
    }
    spi_grid_print(&hits, terminal);
    spi_print(terminal, "\n");
    spi_grid_print(&strikes, terminal);
    spi_grid_free(&hits);
    spi_grid_free(&strikes);
}
