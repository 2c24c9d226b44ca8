#include "client/cli/tools/action_tables.h"

#include <inttypes.h>

#include "base/memory.h"

enum {
    ACTION_CELLS = 4 /* with which each table's first row of an action begins */
};

static const spi_grid_column HIT_COLUMNS[] = {
    {"Profile"},   {"Action"},     {"Plays", true}, {"Sure", true},      {"Region"},
    {"Hit", true}, {"Open", true}, {"Close", true}, {"Heights/s", true},
};

static const spi_grid_column STRIKE_COLUMNS[] = {
    {"Profile"},     {"Action"},     {"Plays", true}, {"Spread", true},    {"Region"},
    {"Start", true}, {"Peak", true}, {"End", true},   {"Heights/s", true},
};

spi_action_tables spi_action_tables_make(void) {
    return (spi_action_tables){{HIT_COLUMNS, SPI_COUNT(HIT_COLUMNS)},
                               {STRIKE_COLUMNS, SPI_COUNT(STRIKE_COLUMNS)}};
}

static void begin_action(spi_grid *grid, const Sixphase__V1__LearnedAction *learned) {
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%s", learned->profile);
    spi_grid_add(grid, SPI_STYLE_BOLD, "%s", learned->action->context);
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%" PRIu64, learned->plays);
}

static void add_hits(spi_grid *grid, const Sixphase__V1__LearnedAction *learned) {
    const Sixphase__V1__Action *action = learned->action;
    begin_action(grid, learned);
    if (action->confidence > 0) {
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%.0f%%", 100.0 * action->confidence);
    } else {
        spi_grid_skip(grid, 1);
    }
    for (size_t i = 0; i < action->n_hits; i++) {
        const Sixphase__V1__Hit *hit = action->hits[i];
        spi_grid_skip(grid, i > 0 ? ACTION_CELLS : 0);
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%s", hit->region);
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%zu", i + 1);
        spi_grid_add(grid, SPI_STYLE_BOLD, "%.3f", (double)hit->open);
        spi_grid_add(grid, SPI_STYLE_BOLD, "%.3f", (double)hit->close);
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%.2f", (double)hit->strength);
    }
    if (action->n_hits == 0) {
        spi_grid_add(grid, SPI_STYLE_FAINT, "%s", action->no_attack ? "no attack" : "no hit yet");
        spi_grid_end_row(grid);
    }
}

static void add_strikes(spi_grid *grid, const Sixphase__V1__LearnedAction *learned) {
    const Sixphase__V1__Action *action = learned->action;
    begin_action(grid, learned);
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%.3f", (double)learned->spread);
    for (size_t i = 0; i < action->n_strikes; i++) {
        const Sixphase__V1__Strike *strike = action->strikes[i];
        spi_grid_skip(grid, i > 0 ? ACTION_CELLS : 0);
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%s", strike->region);
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%.3f", (double)strike->start);
        spi_grid_add(grid, SPI_STYLE_BOLD, "%.3f", (double)strike->peak);
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%.3f", (double)strike->end);
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%.2f", (double)strike->strength);
    }
    if (action->n_strikes == 0) {
        spi_grid_add(grid, SPI_STYLE_FAINT, "no strike");
        spi_grid_end_row(grid);
    }
}

static bool are_whole(const spi_action_tables *tables) {
    return !tables->hits.out_of_memory && !tables->strikes.out_of_memory;
}

bool spi_action_tables_add(spi_action_tables *tables, const Sixphase__V1__LearnedAction *learned) {
    add_hits(&tables->hits, learned);
    add_strikes(&tables->strikes, learned);
    return are_whole(tables);
}

void spi_action_tables_print(const spi_action_tables *tables, spi_terminal *terminal) {
    if (tables->hits.cell_count == 0 && are_whole(tables)) {
        spi_print(terminal, "Nothing is learned yet. A world learns an action that has a context, "
                            "when a play of it ends.\n");
        return;
    }
    spi_print(terminal, "Hit windows\n");
    spi_grid_print(&tables->hits, terminal);
    spi_print(terminal, "\nStrikes to foretell\n");
    spi_grid_print(&tables->strikes, terminal);
    spi_print(terminal, "\nTimes are seconds into the action, at play rate 1.\n");
}

void spi_action_tables_free(spi_action_tables *tables) {
    spi_grid_free(&tables->hits);
    spi_grid_free(&tables->strikes);
}
