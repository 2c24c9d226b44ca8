#include "client/cli/plot/forecast_marks.h"

#include <math.h>

#include "client/cli/run/forecast_score.h"

/* In pixels. */
static const double BAR_HEIGHT = 7;
static const double BAR_LIFT = 8; /* of its top, above the lane */

static void draw_stroke(FILE *svg, spi_box bar, bool withdrawn) {
    spi_svg_rect(svg, withdrawn ? "withdrawn" : "foretold wash", bar);
    if (withdrawn) {
        spi_svg_line(svg, "struck", bar.x, bar.y, bar.x + bar.width, bar.y + bar.height);
        spi_svg_line(svg, "struck", bar.x, bar.y + bar.height, bar.x + bar.width, bar.y);
    }
}

static void draw_peak(FILE *svg, double x, double y, double earliest_x, double latest_x) {
    spi_svg_line(svg, "foretold thick", earliest_x, y, latest_x, y);
    spi_svg_dot(svg, "foretold", x, y, 3);
}

static void begin_tip(FILE *svg, const spi_run_region *region, const spi_run_forecast *forecast) {
    static const char *const fates[] = {[SPI_VERDICT_MISSED] = "did not come",
                                        [SPI_VERDICT_WITHDRAWN] = "was withdrawn",
                                        [SPI_VERDICT_REPLACED] = "was foretold again"};
    spi_forecast_outcome judged = spi_judge_forecast(region, forecast, INFINITY);
    char outcome[64];
    if (judged.verdict == SPI_VERDICT_CAME) {
        (void)snprintf(outcome, sizeof outcome, "it came at %.3f s (%+.0f ms)", judged.peak,
                       1000 * (judged.peak - forecast->peak));
    } else {
        (void)snprintf(outcome, sizeof outcome, "it %s", fates[judged.verdict]);
    }
    spi_svg_begin_tip(svg,
                      "foretold from %.3f to %.3f s, with a peak at %.3f s ± %.0f ms, in %s: %s",
                      forecast->start, forecast->end, forecast->peak, 1000 * forecast->spread,
                      forecast->context, outcome);
}

static void draw_forecast(const spi_chart *lane, const spi_run_forecast *forecast) {
    spi_box bar = spi_chart_band(lane, forecast->start, forecast->end);
    bar.y -= BAR_LIFT;
    bar.height = BAR_HEIGHT;
    draw_stroke(lane->svg, bar, forecast->withdrawn);
    if (!forecast->withdrawn && forecast->peak >= lane->left && forecast->peak <= lane->right) {
        spi_chart_upright(lane, "foretold", forecast->peak);
        draw_peak(lane->svg, spi_chart_x(lane, forecast->peak), bar.y + bar.height / 2,
                  spi_chart_x(lane, forecast->peak - forecast->spread),
                  spi_chart_x(lane, forecast->peak + forecast->spread));
    }
}

void spi_draw_forecasts(const spi_chart *lane, const spi_run_region *region) {
    size_t count = 0;
    const spi_run_forecast *forecasts = spi_run_forecasts(region, &count);
    for (size_t i = 0; i < count; i++) {
        if (forecasts[i].end >= lane->left && forecasts[i].start <= lane->right) {
            begin_tip(lane->svg, region, &forecasts[i]);
            draw_forecast(lane, &forecasts[i]);
            spi_svg_end_tip(lane->svg);
        }
    }
}

void spi_draw_forecast_legend(spi_legend legend) {
    draw_stroke(legend.svg, spi_legend_add(&legend, "a foretold stroke"), false);
    spi_box room = spi_legend_add(&legend, "its peak and spread");
    draw_peak(legend.svg, room.x + room.width / 2, legend.y, room.x, room.x + room.width);
    draw_stroke(legend.svg, spi_legend_add(&legend, "withdrawn"), true);
}
