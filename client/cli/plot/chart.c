#include "client/cli/plot/chart.h"

#include <math.h>
#include <string.h>

/* The viewer chooses the font, so this is a generous mean. */
static const double LETTER_WIDTH = 6.2;

static double share_of(double value, double from, double to) {
    return fmin(fmax((value - from) / (to - from), 0), 1);
}

double spi_chart_x(const spi_chart *chart, double value) {
    return chart->box.x + chart->box.width * share_of(value, chart->left, chart->right);
}

double spi_chart_y(const spi_chart *chart, double value) {
    return chart->box.y + chart->box.height * (1 - share_of(value, chart->bottom, chart->top));
}

spi_box spi_chart_band(const spi_chart *chart, double from, double to) {
    double x = spi_chart_x(chart, from);
    return (spi_box){x, chart->box.y, fmax(spi_chart_x(chart, to) - x, 0), chart->box.height};
}

void spi_chart_upright(const spi_chart *chart, const char *style, double value) {
    double x = spi_chart_x(chart, value);
    spi_svg_line(chart->svg, style, x, chart->box.y, x, chart->box.y + chart->box.height);
}

void spi_chart_level(const spi_chart *chart, double value, double label) {
    double y = spi_chart_y(chart, value);
    spi_svg_line(chart->svg, "grid", chart->box.x, y, chart->box.x + chart->box.width, y);
    spi_svg_text(chart->svg, "small faint end", chart->box.x - 6, y, "%g", label);
}

double spi_round_step(double least) {
    double power = pow(10, floor(log10(least)));
    if (least <= 2 * power) {
        return least <= power ? power : 2 * power;
    }
    return least <= 5 * power ? 5 * power : 10 * power;
}

spi_box spi_legend_add(spi_legend *legend, const char *label) {
    spi_box sample = {legend->x, legend->y - 5, 20, 10};
    spi_svg_text(legend->svg, "", sample.x + sample.width + 5, legend->y, "%s", label);
    legend->x += sample.width + 24 + LETTER_WIDTH * (double)strlen(label);
    return sample;
}

void spi_legend_add_line(spi_legend *legend, const char *style, const char *label) {
    spi_box sample = spi_legend_add(legend, label);
    spi_svg_line(legend->svg, style, sample.x, legend->y, sample.x + sample.width, legend->y);
}

void spi_legend_add_patch(spi_legend *legend, const char *style, const char *label) {
    spi_svg_rect(legend->svg, style, spi_legend_add(legend, label));
}
