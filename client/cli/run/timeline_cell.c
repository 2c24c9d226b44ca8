#include "client/cli/run/timeline_cell.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

typedef struct stage_look {
    const char *name;
    const char *unicode;
    const char *ascii;
    spi_style style;
    int priority; /* among the stages that begin in one cell */
} stage_look;

static const stage_look LOOKS[] = {
    [SPI_STAGE_REST] = {"rest", "·", ".", SPI_STYLE_FAINT, 0},
    [SP_STAGE_ONSET] = {"onset", "o", "o", SPI_STYLE_CYAN, 4},
    [SP_STAGE_ACCELERATE] = {"accelerate", "/", "/", SPI_STYLE_GREEN, 1},
    [SP_STAGE_PEAK] = {"peak", "▲", "A", SPI_STYLE_ALERT, 6},
    [SP_STAGE_BRAKE] = {"brake", "\\", "\\", SPI_STYLE_YELLOW, 2},
    [SP_STAGE_REVERSE] = {"reverse", "<", "<", SPI_STYLE_MAGENTA, 5},
    [SP_STAGE_SETTLE] = {"settle", "_", "_", SPI_STYLE_BLUE, 3},
};
static const stage_look WEAK_PEAK = {"weak", "^", "^", SPI_STYLE_RED};
static const stage_look HELD_PEAK = {"held", "─", "-", SPI_STYLE_RED};

/* Of the strongest stroke. */
static const float WEAK_SHARE = 0.4f;

static const char *const BARS[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
static const char *const ASCII_BARS[] = {" ", " ", ".", ".", ":", ":", "|", "|", "#"};

spi_cell spi_cell_of(const spi_run_region *region, double start, double end) {
    size_t count = 0;
    const spi_run_mark *marks = spi_run_marks(region, &count);
    size_t first = spi_run_marks_before(region, start);
    spi_cell cell = {.stage = first > 0 ? marks[first - 1].stage : SPI_STAGE_REST,
                     .held = true,
                     .strength = spi_run_top_strength(region, start, end)};
    for (size_t i = first; i < count && marks[i].time < end; i++) {
        if (cell.held || LOOKS[marks[i].stage].priority > LOOKS[cell.stage].priority) {
            cell.stage = marks[i].stage;
            cell.held = false;
        }
        if (marks[i].stage == SP_STAGE_PEAK) {
            cell.strength = fmaxf(cell.strength, marks[i].strength);
        }
    }
    return cell;
}

static void print_look(spi_terminal *terminal, const stage_look *look) {
    spi_print_styled(terminal, look->style, "%s", terminal->unicode ? look->unicode : look->ascii);
}

void spi_print_cell(spi_terminal *terminal, spi_cell cell, float top) {
    const stage_look *look = &LOOKS[cell.stage];
    if (cell.stage == SP_STAGE_PEAK && cell.held) {
        look = &HELD_PEAK;
    } else if (cell.stage == SP_STAGE_PEAK && cell.strength < WEAK_SHARE * top) {
        look = &WEAK_PEAK;
    }
    print_look(terminal, look);
}

int spi_bar_level(spi_cell cell, float top) {
    return top > 0 ? (int)lroundf(8 * fminf(fmaxf(cell.strength / top, 0), 1)) : 0;
}

void spi_print_bar(spi_terminal *terminal, spi_cell cell, float top) {
    const char *bar = (terminal->unicode ? BARS : ASCII_BARS)[spi_bar_level(cell, top)];
    spi_print_styled(terminal, LOOKS[cell.stage].style, "%s", bar);
}

void spi_print_stage_legend(spi_terminal *terminal) {
    static const stage_look *const entries[] = {
        &LOOKS[SP_STAGE_ONSET],
        &LOOKS[SP_STAGE_ACCELERATE],
        &LOOKS[SP_STAGE_PEAK],
        &WEAK_PEAK,
        &HELD_PEAK,
        &LOOKS[SP_STAGE_BRAKE],
        &LOOKS[SP_STAGE_REVERSE],
        &LOOKS[SP_STAGE_SETTLE],
    };
    int column = 0;
    for (size_t i = 0; i < SPI_COUNT(entries); i++) {
        int size = 2 + (int)strlen(entries[i]->name);
        if (column > 0) {
            bool fits = column + 2 + size <= terminal->width;
            spi_print(terminal, "%s", fits ? "  " : "\n");
            column = fits ? column + 2 : 0;
        }
        print_look(terminal, entries[i]);
        spi_print(terminal, " %s", entries[i]->name);
        column += size;
    }
    spi_print(terminal, "\n");
}
