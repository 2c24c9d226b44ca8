/* What the pictures share: a box with a range on each axis, round numbers and a legend. */
#ifndef SPI_CLI_CHART_H
#define SPI_CLI_CHART_H

#include "client/cli/plot/svg.h"

/* Each range must have some length. */
typedef struct spi_chart {
    FILE *svg;
    spi_box box;
    double left; /* the values at the box's edges */
    double right;
    double bottom;
    double top;
} spi_chart;

/* A value's place in pixels. One that is out of range, or NaN, is put on an edge. */
double spi_chart_x(const spi_chart *chart, double value);
double spi_chart_y(const spi_chart *chart, double value);

/* The chart's whole height between two values. */
spi_box spi_chart_band(const spi_chart *chart, double from, double to);

/* A line across the chart at a value on the x axis. */
void spi_chart_upright(const spi_chart *chart, const char *style, double value);

/* A line across the chart at a value on the y axis, with a label to its left. */
void spi_chart_level(const spi_chart *chart, double value, double label);

/* The least of 1, 2 and 5 times a power of ten that is at least `least`, which is positive. */
double spi_round_step(double least);

/* The place of a legend's next entry. */
typedef struct spi_legend {
    FILE *svg;
    double x;
    double y;
} spi_legend;

/* Writes an ASCII label and returns the room before it, in which the caller draws a sample. */
spi_box spi_legend_add(spi_legend *legend, const char *label);
void spi_legend_add_line(spi_legend *legend, const char *style, const char *label);
void spi_legend_add_patch(spi_legend *legend, const char *style, const char *label);

#endif
