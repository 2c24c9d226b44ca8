#include "client/cli/run/timeline.h"

#include "base/memory.h"
#include "client/cli/run/forecast_score.h"
#include "client/cli/run/hits.h"
#include "client/cli/run/timeline_cell.h"
#include "client/cli/run/timeline_contacts.h"

enum {
    NARROWEST_LABELS = 10, /* columns, with the space after them */
    WIDEST_LABELS = 18,
    MOST_FINE_BLOCKS = 2, /* a run that needs more takes a coarser scale */
};

/* From fine to coarse. A still coarser column would often hold two peaks. */
static const spi_time_scale SCALES[] = {{0.02, 10}, {0.05, 10}, {0.0625, 8}, {0.1, 10}};

/* A row of bars is left out unless one is this high, so that the fast regions stand out. */
static const int LOWEST_SHOWN_LEVEL = 4;

static spi_cell cell_at(const spi_timeline_block *block, const spi_run_region *region,
                        long column) {
    return spi_cell_of(region, spi_block_time(block, column), spi_block_time(block, column + 1));
}

static long divide_up(long dividend, long divisor) {
    return (dividend + divisor - 1) / divisor;
}

/* The first column from this one on that has a time on the axis. */
static long next_tick(const spi_timeline_block *block, long column) {
    return divide_up(column, block->scale.tick_every) * block->scale.tick_every;
}

static int label_width_of(const spi_terminal *terminal, const spi_run *run) {
    int width = spi_hit_label_width(terminal, run) + 1;
    width = width > NARROWEST_LABELS ? width : NARROWEST_LABELS;
    for (size_t i = 0; i < run->region_count + run->foot_count; i++) {
        const char *name =
            i < run->region_count ? run->regions[i].name : run->feet[i - run->region_count].name;
        int needed = spi_name_width(terminal, name) + 1;
        width = needed > width ? needed : width;
    }
    return width < WIDEST_LABELS ? width : WIDEST_LABELS;
}

static float top_strength(const spi_timeline_block *block) {
    return block->ranked_count ? block->ranked[0].peak->strength : 0;
}

static void print_axis(const spi_timeline_block *block) {
    spi_block_print_label(block, SPI_STYLE_FAINT, "seconds");
    long cursor = block->first;
    for (long tick = next_tick(block, cursor); tick < block->end; tick += block->scale.tick_every) {
        char time[32];
        (void)snprintf(time, sizeof time, "%g", spi_block_time(block, tick));
        spi_block_print_at(block, &cursor, tick, SPI_STYLE_FAINT,
                           block->terminal->unicode ? "╷" : "|", time);
    }
    spi_print(block->terminal, "\n");
}

static void print_actions(const spi_timeline_block *block) {
    long cursor = block->first;
    for (size_t i = 0; i < block->run->action_count; i++) {
        const spi_run_action *action = &block->run->actions[i];
        long start = spi_block_column(block, action->start);
        long end = spi_block_column(block, action->end);
        long from = start > cursor ? start : cursor;
        long to = end < block->end ? end : block->end;
        if (from >= to) {
            continue;
        }
        if (cursor == block->first) {
            spi_block_print_label(block, SPI_STYLE_PLAIN, "action");
        }
        spi_print(block->terminal, "%*s%c", (int)(from - cursor), "", from == start ? '[' : ' ');
        if (to - from > 2) {
            spi_print_name(block->terminal, SPI_STYLE_BOLD, action->context, (int)(to - from - 2));
        }
        if (to - from > 1) {
            spi_print(block->terminal, "%c", to == end ? ']' : '>');
        }
        cursor = to;
    }
    if (cursor > block->first) {
        spi_print(block->terminal, "\n");
    }
}

static void print_bars(const spi_timeline_block *block, const spi_run_region *region) {
    float top = top_strength(block);
    bool shown = false;
    long end = block->first;
    for (long column = block->first; column < block->end; column++) {
        int level = spi_bar_level(cell_at(block, region, column), top);
        shown = shown || level >= LOWEST_SHOWN_LEVEL;
        end = level > 0 ? column + 1 : end;
    }
    if (shown) {
        spi_block_print_label(block, SPI_STYLE_PLAIN, "");
        for (long column = block->first; column < end; column++) {
            spi_print_bar(block->terminal, cell_at(block, region, column), top);
        }
        spi_print(block->terminal, "\n");
    }
}

/* From 1, or 0 if no ranked stroke peaks there. */
static size_t rank_at(const spi_timeline_block *block, const spi_run_region *region, long column) {
    for (size_t i = 0; i < block->ranked_count; i++) {
        const spi_run_stroke *stroke = &block->ranked[i];
        if (stroke->region == region && spi_block_column(block, stroke->peak->time) == column) {
            return i + 1;
        }
    }
    return 0;
}

static void print_stages(const spi_timeline_block *block, const spi_run_region *region) {
    spi_block_print_label(block, SPI_STYLE_PLAIN, region->name);
    for (long column = block->first; column < block->end; column++) {
        size_t rank = rank_at(block, region, column);
        if (rank) {
            spi_print_styled(block->terminal, SPI_STYLE_BOLD, "%zu", rank);
        } else {
            spi_print_cell(block->terminal, cell_at(block, region, column), top_strength(block));
        }
    }
    spi_print(block->terminal, "\n");
}

/* A row under the region's own, if anything was foretold of it in this block. */
static void print_forecasts(const spi_timeline_block *block, const spi_run_region *region) {
    static const char MARKS[] = {[SPI_SHOWN_WITHDRAWN] = 'x',
                                 [SPI_SHOWN_STROKE] = '-',
                                 [SPI_SHOWN_SPREAD] = '~',
                                 [SPI_SHOWN_PEAK] = '*'};
    long cursor = block->first;
    for (long column = block->first; column < block->end; column++) {
        spi_forecast_shown part = spi_forecast_shown_between(region, spi_block_time(block, column),
                                                             spi_block_time(block, column + 1));
        if (part == SPI_SHOWN_NOTHING) {
            continue;
        }
        if (cursor == block->first) {
            spi_block_print_label(block, SPI_STYLE_FAINT, " foretold");
        }
        const char mark[] = {MARKS[part], '\0'};
        spi_block_print_at(block, &cursor, column, SPI_STYLE_CYAN, mark, "");
    }
    if (cursor > block->first) {
        spi_print(block->terminal, "\n");
    }
}

static void print_rates(const spi_timeline_block *block) {
    spi_block_print_label(block, SPI_STYLE_PLAIN, "play rate");
    long cursor = block->first;
    for (long tick = next_tick(block, cursor); tick < block->end; tick += block->scale.tick_every) {
        const spi_run_rate *rate = spi_run_rate_at(block->run, spi_block_time(block, tick));
        if (rate) {
            char text[48];
            (void)snprintf(text, sizeof text, "%.2f", rate->answer.rate);
            spi_block_print_at(block, &cursor, tick, SPI_STYLE_PLAIN, "", text);
        }
    }
    spi_print(block->terminal, "\n");
}

static void print_block(const spi_timeline_block *block) {
    print_axis(block);
    print_actions(block);
    spi_print_hit_rows(block);
    spi_print_foot_rows(block);
    if (block->run->region_count > 0) {
        spi_print_styled(block->terminal, SPI_STYLE_FAINT, "stages");
        spi_print(block->terminal, "\n");
    }
    for (size_t i = 0; i < block->run->region_count; i++) {
        print_bars(block, &block->run->regions[i]);
        print_stages(block, &block->run->regions[i]);
        print_forecasts(block, &block->run->regions[i]);
    }
    print_rates(block);
    spi_print(block->terminal, "\n");
}

static void print_legend(const spi_timeline_block *block) {
    spi_print_contact_legend(block);
    spi_print_stage_legend(block->terminal);
    if (block->ranked_count) {
        spi_print_wrapped(
            block->terminal, 0,
            "Bars show the speed of the region below; digits rank the strongest peaks.");
    }
    if (spi_run_has_forecasts(block->run)) {
        spi_print_wrapped(block->terminal, 0,
                          "Foretold of the region above: - stroke, * peak, ~ spread, x withdrawn.");
    }
}

void spi_print_timeline(spi_terminal *terminal, const spi_run *run) {
    spi_timeline_block block = {terminal, run, label_width_of(terminal, run)};
    block.ranked_count = spi_run_strongest(run, block.ranked, SPI_RANKED_STROKES);
    long room = spi_block_room(&block);
    long end = 0;
    for (size_t i = 0; i < SPI_COUNT(SCALES); i++) {
        block.scale = SCALES[i];
        block.first = spi_block_column(&block, run->first_time);
        end = spi_block_column(&block, run->last_time) + 1;
        if (end - block.first <= MOST_FINE_BLOCKS * room) {
            break;
        }
    }
    /* Blocks of even length, so that the last is no stub, and of whole ticks where they fit. */
    long blocks = divide_up(end - block.first, room);
    long width = next_tick(&block, divide_up(end - block.first, blocks));
    width = width < room ? width : room;
    for (; block.first < end && !terminal->failure; block.first += width) {
        block.end = block.first + width < end ? block.first + width : end;
        print_block(&block);
    }
    print_legend(&block);
}

int spi_print_live_timeline(spi_terminal *terminal, const spi_run *run) {
    spi_timeline_block block = {terminal, run, label_width_of(terminal, run), SCALES[1]};
    int lines = (int)(spi_run_hitting_regions(run) + run->foot_count + run->region_count) + 2;
    if (lines >= terminal->height || terminal->width <= block.label_width) {
        return 0;
    }
    block.end = spi_block_column(&block, run->last_time) + 1;
    block.first = block.end > spi_block_room(&block) ? block.end - spi_block_room(&block) : 0;
    print_axis(&block);
    spi_print_hit_rows(&block);
    spi_print_foot_rows(&block);
    for (size_t i = 0; i < run->region_count; i++) {
        print_stages(&block, &run->regions[i]);
    }
    print_rates(&block);
    return lines;
}
