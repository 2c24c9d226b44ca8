#include "client/cli/plot/rate_plot.h"

#include <math.h>

#include "base/memory.h"
#include "client/cli/plot/chart.h"
#include "client/cli/plot/output_file.h"

/* In pixels. A curve has a point in each. */
enum {
    WIDTH = 840,
    MARGIN = 20,
    HEADING_HEIGHT = 122,
    CHART_X = 62,
    CHART_WIDTH = WIDTH - CHART_X - 30,
    RATE_HEIGHT = 220,
    STRIDE_HEIGHT = 130,
    PANEL_GAP = 62,
};

typedef enum quantity {
    RATE,
    CROUCH_RATE,
    STRIDE_BLEND,
} quantity;

/* One quantity's chart. Its x axis is the scale's logarithm, and so is the y axis of a rate. */
typedef struct rate_panel {
    spi_chart chart;
    const spi_rate_plot *plot;
    quantity shown;
} rate_panel;

static const char *const NAMES[] = {"Play rate", "Crouch rate", "Stride blend"};
static const sp_rate_mode MODES[] = {SP_RATE_MODE_SCALE_CORRECTED, SP_RATE_MODE_ALS};
static const double LOWEST_RATE = 1e-4; /* a logarithmic axis has no 0 */

static float value_at(const rate_panel *panel, sp_rate_mode mode, double log_scale) {
    spi_locomotion_settings settings = *panel->plot->settings;
    spi_locomotion request = panel->plot->request;
    settings.mode = mode;
    request.scale = (float)pow(10, log_scale);
    sp_play_rate answer = spi_play_rate_for(&settings, &request, 1, NULL);
    const float values[] = {answer.rate, answer.crouch_rate, answer.stride_blend};
    return values[panel->shown];
}

static double y_of(const rate_panel *panel, double value) {
    return spi_chart_y(&panel->chart, panel->shown == STRIDE_BLEND ? value : log10(value));
}

static double log_scale_at(const spi_chart *chart, int pixel) {
    return chart->left + (chart->right - chart->left) * pixel / CHART_WIDTH;
}

/* Writes the round numbers whose logarithms lie in a range, and returns how many. */
static size_t round_numbers(double low, double high, double numbers[static 16]) {
    static const double digits[] = {1, 2, 5};
    size_t digit_count = high - low > 4 ? 1 : SPI_COUNT(digits);
    size_t count = 0;
    for (int power = (int)floor(low); power <= (int)ceil(high); power++) {
        for (size_t i = 0; i < digit_count && count < 16; i++) {
            double place = power + log10(digits[i]);
            if (place > low - 1e-6 && place < high + 1e-6) {
                numbers[count++] = digits[i] * pow(10, power);
            }
        }
    }
    return count;
}

static void draw_scale_axis(const spi_chart *chart) {
    double scales[16];
    size_t count = round_numbers(chart->left, chart->right, scales);
    for (size_t i = 0; i < count; i++) {
        spi_chart_upright(chart, "grid", log10(scales[i]));
        spi_svg_text(chart->svg, "faint middle", spi_chart_x(chart, log10(scales[i])),
                     chart->box.y + chart->box.height + 14, "%g", scales[i]);
    }
}

/* Shades the scales at which a mode is at the limit: darker where both are. */
static void draw_clamp(const rate_panel *panel, float limit) {
    const spi_chart *chart = &panel->chart;
    for (size_t m = 0; m < SPI_COUNT(MODES); m++) {
        for (int first = 0, end = 0; first < CHART_WIDTH; first = end + 1) {
            end = first;
            while (end < CHART_WIDTH &&
                   value_at(panel, MODES[m], log_scale_at(chart, end)) >= limit) {
                end++;
            }
            if (end > first) {
                spi_svg_rect(
                    chart->svg, "clamped light",
                    spi_chart_band(chart, log_scale_at(chart, first), log_scale_at(chart, end)));
            }
        }
    }
    double y = y_of(panel, limit);
    spi_svg_line(chart->svg, "dashed faint", CHART_X, y, CHART_X + CHART_WIDTH, y);
    spi_svg_text(chart->svg, "small faint", CHART_X + 6, y - 9, "the limit, %g", limit);
}

static void draw_rate_axis(rate_panel *panel) {
    spi_chart *chart = &panel->chart;
    const spi_locomotion_settings *settings = panel->plot->settings;
    float limit = panel->shown == RATE ? settings->max_rate : settings->max_crouch_rate;
    double lowest =
        fminf(value_at(panel, MODES[0], chart->right), value_at(panel, MODES[1], chart->right));
    chart->bottom = log10(fmin(fmax(lowest * 0.8, LOWEST_RATE), 0.1));
    chart->top = log10f(limit) + (log10f(limit) - chart->bottom) / 10;
    double rates[16];
    size_t count = round_numbers(chart->bottom, chart->top, rates);
    for (size_t i = 0; i < count; i++) {
        spi_chart_level(chart, log10(rates[i]), rates[i]);
    }
    draw_clamp(panel, limit);
}

static void draw_stride_axis(spi_chart *chart) {
    chart->top = 1.1;
    for (int quarter = 0; quarter <= 4; quarter++) {
        spi_chart_level(chart, quarter / 4.0, quarter / 4.0);
    }
}

static void draw_curve(const rate_panel *panel, sp_rate_mode mode, const char *style) {
    FILE *svg = panel->chart.svg;
    spi_svg_begin_curve(svg, style);
    for (int pixel = 0; pixel <= CHART_WIDTH; pixel += 2) {
        float value = value_at(panel, mode, log_scale_at(&panel->chart, pixel));
        spi_svg_curve_to(svg, CHART_X + pixel, y_of(panel, value));
    }
    spi_svg_end_curve(svg);
}

static void mark_asked_scale(const rate_panel *panel) {
    const spi_chart *chart = &panel->chart;
    double scale = panel->plot->request.scale;
    float corrected = value_at(panel, SP_RATE_MODE_SCALE_CORRECTED, log10(scale));
    float als = value_at(panel, SP_RATE_MODE_ALS, log10(scale));
    double x = spi_chart_x(chart, log10(scale));
    spi_chart_upright(chart, "faint", log10(scale));
    spi_svg_dot(chart->svg, "ink rate", x, y_of(panel, corrected), 5);
    spi_svg_dot(chart->svg, "ink", x, y_of(panel, als), 3.5);
    spi_svg_text(chart->svg, "end", CHART_X + CHART_WIDTH, chart->box.y - 13,
                 "at scale %g: stock ALS %.3f, corrected %.3f", scale, als, corrected);
}

/* Returns where the next panel goes. */
static double draw_panel(FILE *svg, const spi_rate_plot *plot, quantity shown, double y) {
    double scale = plot->request.scale;
    double height = shown == STRIDE_BLEND ? STRIDE_HEIGHT : RATE_HEIGHT;
    rate_panel panel = {.chart = {.svg = svg,
                                  .box = {CHART_X, y, CHART_WIDTH, height},
                                  .left = log10(fmin(0.1, scale / 2)),
                                  .right = log10(fmax(20, scale * 2))},
                        .plot = plot,
                        .shown = shown};
    spi_svg_text(svg, "name", CHART_X, y - 13, "%s, × authored", NAMES[shown]);
    spi_svg_rect(svg, "panel", panel.chart.box);
    draw_scale_axis(&panel.chart);
    if (shown == STRIDE_BLEND) {
        draw_stride_axis(&panel.chart);
    } else {
        draw_rate_axis(&panel);
    }
    draw_curve(&panel, SP_RATE_MODE_SCALE_CORRECTED, "rate");
    draw_curve(&panel, SP_RATE_MODE_ALS, "als");
    mark_asked_scale(&panel);
    return y + height + PANEL_GAP;
}

static void draw(FILE *svg, const void *content) {
    static const char title[] = "Stock ALS and the corrected play rate, across scales";
    const spi_rate_plot *plot = content;
    bool crouches = plot->request.crouch > 0;
    int height =
        HEADING_HEIGHT + (1 + crouches) * (RATE_HEIGHT + PANEL_GAP) + STRIDE_HEIGHT + PANEL_GAP;
    spi_svg_begin(svg, WIDTH, height, title);
    spi_svg_text(svg, "title", MARGIN, 26, "%s", title);
    spi_svg_text(svg, "faint", MARGIN, 46, "%s", plot->subtitle);
    spi_legend legend = {svg, MARGIN, 72};
    spi_legend_add_line(&legend, "als", "stock ALS");
    spi_legend_add_line(&legend, "rate", "corrected");
    spi_legend_add_patch(&legend, "clamped light",
                         "clamped, so the feet slide (darker where both are)");

    double y = draw_panel(svg, plot, RATE, HEADING_HEIGHT);
    if (crouches) {
        y = draw_panel(svg, plot, CROUCH_RATE, y);
    }
    draw_panel(svg, plot, STRIDE_BLEND, y);
    spi_svg_text(svg, "middle", CHART_X + CHART_WIDTH / 2.0, height - 26, "the character's scale");
    spi_svg_end(svg);
}

bool spi_rate_plot_save(const spi_rate_plot *plot, const char *path, spi_error *error) {
    return spi_output_file_write(path, draw, plot, error);
}
