#include "client/cli/slide/report.h"

#include <math.h>

#include "client/cli/shell/grid.h"

static const char *const NAMES[SPI_METHOD_COUNT] = {
    [SPI_METHOD_ALS] = "stock ALS",
    [SPI_METHOD_CORRECTED] = "published fix",
    [SPI_METHOD_MEASURED] = "measured",
    [SPI_METHOD_TUNED_ALS] = "stock ALS, tuned",
    [SPI_METHOD_TUNED_CORRECTED] = "published fix, tuned",
};

static const spi_grid_column COLUMNS[] = {
    {""}, {"rate", true}, {"stride", true}, {"steps/s", true}, {"slide", true}, {"reported", true},
    {""},
};

static double in_centimeters(const spi_comparison *comparison, double units) {
    return 100 * units * comparison->gait->profile->meters_per_unit;
}

static void add_slide(spi_grid *grid, spi_style style, double centimeters) {
    if (isnan(centimeters)) {
        spi_grid_add(grid, style, "-");
    } else {
        spi_grid_add(grid, style, "%.1f cm/s", fabs(centimeters) < 0.05 ? 0 : centimeters);
    }
}

static void add_row(spi_grid *grid, const spi_comparison *comparison, spi_rate_method method,
                    const spi_comparison_result *result) {
    spi_style style = method == SPI_METHOD_MEASURED ? SPI_STYLE_BOLD : SPI_STYLE_PLAIN;
    spi_grid_add(grid, style, "%s", NAMES[method]);
    if (!result->finished) {
        for (size_t i = 2; i < SPI_COUNT(COLUMNS); i++) {
            spi_grid_add(grid, style, "-");
        }
        spi_grid_add(grid, SPI_STYLE_YELLOW, "too slow");
        return;
    }
    spi_grid_add(grid, style, "%.3f", result->rate);
    spi_grid_add(grid, style, "%.2f", result->stride_blend);
    spi_grid_add(grid, style, "%.2f", result->steps_per_second);
    add_slide(grid, style, in_centimeters(comparison, result->slide));
    add_slide(grid, style, in_centimeters(comparison, result->reported_slide));
    const char *remark = method == SPI_METHOD_MEASURED && !result->measured ? "unmeasured" : "";
    spi_grid_add(grid, SPI_STYLE_YELLOW, "%s", result->clamped ? "clamped" : remark);
}

static void print_assumptions(spi_terminal *terminal, const spi_comparison *comparison) {
    static const char *const gaits[] = {"walk", "run", "sprint"};
    const spi_gait *gait = comparison->gait;
    float authored_speed = 0;
    const char *name = gaits[spi_comparison_gait(gait, &authored_speed) - 1];
    char text[512];
    (void)snprintf(text, sizeof text,
                   "The clip loops from %.2f to %.2f s, at the rate and stride that came back %d "
                   "ticks before. The formulas take it for a %s of %.0f cm/s; tuned, they are told "
                   "its own %.0f cm/s. Slide is the planted feet's mean speed along the travel, "
                   "from the poses and as Sixphase reported it.",
                   gait->loop.start, gait->loop.start + gait->loop.seconds, SPI_COMPARISON_LATENCY,
                   name, in_centimeters(comparison, authored_speed),
                   in_centimeters(comparison, gait->speed));
    spi_print_wrapped(terminal, 0, text);
}

void spi_print_comparison(spi_terminal *terminal, const spi_comparison *comparison,
                          const spi_comparison_result results[SPI_METHOD_COUNT]) {
    spi_print(terminal, "\n");
    spi_print_styled(
        terminal, SPI_STYLE_BOLD, "A game moves it at %g cm/s at scale %g%s",
        round(10 * in_centimeters(comparison, comparison->speed)) / 10, comparison->scale,
        comparison->speed == comparison->gait->speed ? ": the clip's own pace at scale 1" : "");
    spi_print(terminal, "\n\n");
    spi_grid grid = {COLUMNS, SPI_COUNT(COLUMNS)};
    for (int i = 0; i < SPI_METHOD_COUNT; i++) {
        add_row(&grid, comparison, (spi_rate_method)i, &results[i]);
    }
    spi_grid_print(&grid, terminal);
    spi_grid_free(&grid);
    spi_print(terminal, "\n");
    print_assumptions(terminal, comparison);
}
