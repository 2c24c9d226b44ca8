#include "client/cli/run/timeline.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "client/cli/run/forecast_score.h"
#include "client/cli/run/timeline_cell.h"

enum {
    NARROWEST_LABELS = 10, /* columns, with the space after them */
    WIDEST_LABELS = 18,
    MOST_FINE_BLOCKS = 2, /* a run that needs more takes a coarser scale */
};

typedef struct time_scale {
    double step;     /* seconds a column */
    long tick_every; /* columns from one time on the axis to the next */
} time_scale;

/* From fine to coarse. A still coarser column would often hold two peaks. */
static const time_scale SCALES[] = {{0.02, 10}, {0.05, 10}, {0.0625, 8}, {0.1, 10}};

/* A row of bars is left out unless one is this high, so that the fast regions stand out. */
static const int LOWEST_SHOWN_LEVEL = 4;

/* Columns count from time 0, so that the axis has round numbers. */
typedef struct timeline_block {
    spi_terminal *terminal;
    const spi_run *run;
    int label_width;
    time_scale scale;
    long first;
    long end;
    spi_run_stroke ranked[SPI_RANKED_STROKES];
    size_t ranked_count;
} timeline_block;

static double time_of(const timeline_block *block, long column) {
    return (double)column * block->scale.step;
}

/* Agrees with time_of exactly, so that rounding puts no mark outside the columns. */
static long column_of(const timeline_block *block, double time) {
    long column = lround(time / block->scale.step);
    return column - (time < time_of(block, column));
}

static spi_cell cell_at(const timeline_block *block, const spi_run_region *region, long column) {
    return spi_cell_of(region, time_of(block, column), time_of(block, column + 1));
}

static long divide_up(long dividend, long divisor) {
    return (dividend + divisor - 1) / divisor;
}

/* The first column from this one on that has a time on the axis. */
static long next_tick(const timeline_block *block, long column) {
    return divide_up(column, block->scale.tick_every) * block->scale.tick_every;
}

static int label_width_of(const spi_terminal *terminal, const spi_run *run) {
    int width = NARROWEST_LABELS;
    for (size_t i = 0; i < run->region_count + run->foot_count; i++) {
        const char *name =
            i < run->region_count ? run->regions[i].name : run->feet[i - run->region_count].name;
        int needed = spi_name_width(terminal, name) + 1;
        width = needed > width ? needed : width;
    }
    return width < WIDEST_LABELS ? width : WIDEST_LABELS;
}

static long room_of(const timeline_block *block) {
    int room = block->terminal->width - block->label_width;
    return room > 0 ? room : 1;
}

static float top_strength(const timeline_block *block) {
    return block->ranked_count ? block->ranked[0].peak->strength : 0;
}

static void print_label(const timeline_block *block, spi_style style, const char *label) {
    spi_print_name(block->terminal, style, label, block->label_width - 1);
    spi_print(block->terminal, " ");
}

/* Prints ASCII `text` at `column`, after a mark one column wide or "", if the line has room. */
static void print_at(const timeline_block *block, long *cursor, long column, spi_style style,
                     const char *mark, const char *text) {
    long end = column + (*mark != '\0') + (long)strlen(text);
    if (column >= *cursor && end - block->first <= room_of(block)) {
        spi_print_styled(block->terminal, style, "%*s%s%s", (int)(column - *cursor), "", mark,
                         text);
        *cursor = end;
    }
}

static void print_axis(const timeline_block *block) {
    print_label(block, SPI_STYLE_FAINT, "seconds");
    long cursor = block->first;
    for (long tick = next_tick(block, cursor); tick < block->end; tick += block->scale.tick_every) {
        char time[32];
        (void)snprintf(time, sizeof time, "%g", time_of(block, tick));
        print_at(block, &cursor, tick, SPI_STYLE_FAINT, block->terminal->unicode ? "╷" : "|", time);
    }
    spi_print(block->terminal, "\n");
}

static void print_actions(const timeline_block *block) {
    long cursor = block->first;
    for (size_t i = 0; i < block->run->action_count; i++) {
        const spi_run_action *action = &block->run->actions[i];
        long start = column_of(block, action->start);
        long end = column_of(block, action->end);
        long from = start > cursor ? start : cursor;
        long to = end < block->end ? end : block->end;
        if (from >= to) {
            continue;
        }
        if (cursor == block->first) {
            print_label(block, SPI_STYLE_PLAIN, "action");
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

static void print_bars(const timeline_block *block, const spi_run_region *region) {
    float top = top_strength(block);
    bool shown = false;
    long end = block->first;
    for (long column = block->first; column < block->end; column++) {
        int level = spi_bar_level(cell_at(block, region, column), top);
        shown = shown || level >= LOWEST_SHOWN_LEVEL;
        end = level > 0 ? column + 1 : end;
    }
    if (shown) {
        print_label(block, SPI_STYLE_PLAIN, "");
        for (long column = block->first; column < end; column++) {
            spi_print_bar(block->terminal, cell_at(block, region, column), top);
        }
        spi_print(block->terminal, "\n");
    }
}

/* From 1, or 0 if no ranked stroke peaks there. */
static size_t rank_at(const timeline_block *block, const spi_run_region *region, long column) {
    for (size_t i = 0; i < block->ranked_count; i++) {
        const spi_run_stroke *stroke = &block->ranked[i];
        if (stroke->region == region && column_of(block, stroke->peak->time) == column) {
            return i + 1;
        }
    }
    return 0;
}

static void print_stages(const timeline_block *block, const spi_run_region *region) {
    print_label(block, SPI_STYLE_PLAIN, region->name);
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
static void print_forecasts(const timeline_block *block, const spi_run_region *region) {
    static const char MARKS[] = {[SPI_SHOWN_WITHDRAWN] = 'x',
                                 [SPI_SHOWN_STROKE] = '-',
                                 [SPI_SHOWN_SPREAD] = '~',
                                 [SPI_SHOWN_PEAK] = '*'};
    long cursor = block->first;
    for (long column = block->first; column < block->end; column++) {
        spi_forecast_shown part =
            spi_forecast_shown_between(region, time_of(block, column), time_of(block, column + 1));
        if (part == SPI_SHOWN_NOTHING) {
            continue;
        }
        if (cursor == block->first) {
            print_label(block, SPI_STYLE_FAINT, " foretold");
        }
        const char mark[] = {MARKS[part], '\0'};
        print_at(block, &cursor, column, SPI_STYLE_CYAN, mark, "");
    }
    if (cursor > block->first) {
        spi_print(block->terminal, "\n");
    }
}

static const char *stance_mark(const spi_terminal *terminal) {
    return terminal->unicode ? "━" : "=";
}

/* A foot that has had no footfall may be anywhere, and a blank row would say that it is aloft. */
static void print_feet(const timeline_block *block) {
    for (size_t i = 0; i < block->run->foot_count; i++) {
        const spi_run_foot *foot = &block->run->feet[i];
        print_label(block, SPI_STYLE_PLAIN, foot->name);
        if (foot->stances.size == 0) {
            spi_print_styled(block->terminal, SPI_STYLE_FAINT, "never lands or lifts");
        }
        int gap = 0;
        for (long column = block->first; column < block->end; column++) {
            if (spi_run_is_planted(foot, time_of(block, column) + block->scale.step / 2)) {
                spi_print(block->terminal, "%*s%s", gap, "", stance_mark(block->terminal));
                gap = 0;
            } else {
                gap++;
            }
        }
        spi_print(block->terminal, "\n");
    }
}

static void print_rates(const timeline_block *block) {
    print_label(block, SPI_STYLE_PLAIN, "play rate");
    long cursor = block->first;
    for (long tick = next_tick(block, cursor); tick < block->end; tick += block->scale.tick_every) {
        const spi_run_rate *rate = spi_run_rate_at(block->run, time_of(block, tick));
        if (rate) {
            char text[48];
            (void)snprintf(text, sizeof text, "%.2f", rate->answer.rate);
            print_at(block, &cursor, tick, SPI_STYLE_PLAIN, "", text);
        }
    }
    spi_print(block->terminal, "\n");
}

static void print_block(const timeline_block *block) {
    print_axis(block);
    print_actions(block);
    for (size_t i = 0; i < block->run->region_count; i++) {
        print_bars(block, &block->run->regions[i]);
        print_stages(block, &block->run->regions[i]);
        print_forecasts(block, &block->run->regions[i]);
    }
    print_feet(block);
    print_rates(block);
    spi_print(block->terminal, "\n");
}

static void print_legend(const timeline_block *block) {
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
    if (block->run->foot_count) {
        spi_print(block->terminal, "%s on the ground\n", stance_mark(block->terminal));
    }
}

void spi_print_timeline(spi_terminal *terminal, const spi_run *run) {
    timeline_block block = {terminal, run, label_width_of(terminal, run)};
    block.ranked_count = spi_run_strongest(run, block.ranked, SPI_RANKED_STROKES);
    long room = room_of(&block);
    long end = 0;
    for (size_t i = 0; i < SPI_COUNT(SCALES); i++) {
        block.scale = SCALES[i];
        block.first = column_of(&block, run->first_time);
        end = column_of(&block, run->last_time) + 1;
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
    timeline_block block = {terminal, run, label_width_of(terminal, run), SCALES[1]};
    int lines = (int)(run->region_count + run->foot_count) + 2;
    if (lines >= terminal->height || terminal->width <= block.label_width) {
        return 0;
    }
    block.end = column_of(&block, run->last_time) + 1;
    block.first = block.end > room_of(&block) ? block.end - room_of(&block) : 0;
    print_axis(&block);
    for (size_t i = 0; i < run->region_count; i++) {
        print_stages(&block, &run->regions[i]);
    }
    print_feet(&block);
    print_rates(&block);
    return lines;
}
