/* Writes SVG to a stream, whose owner checks it for errors.
 *
 * Lengths are pixels from the top left. A `style` is a list of the classes in svg.c's style sheet,
 * or in that of the page around it, and is never a user's text. Formatted text may hold any bytes:
 * it is escaped, what XML cannot hold becomes '?', and it is cut at 500 bytes. */
#ifndef SPI_CLI_SVG_H
#define SPI_CLI_SVG_H

#include <stdio.h>

#include "base/error.h"

typedef struct spi_box {
    double x;
    double y;
    double width;
    double height;
} spi_box;

/* The picture brings its own background, which is dark where the viewer asks for that. */
void spi_svg_begin(FILE *svg, double width, double height, const char *title);
void spi_svg_end(FILE *svg);

void spi_svg_rect(FILE *svg, const char *style, spi_box box);
void spi_svg_line(FILE *svg, const char *style, double x1, double y1, double x2, double y2);
void spi_svg_dot(FILE *svg, const char *style, double x, double y, double radius);
void spi_svg_diamond(FILE *svg, const char *style, double x, double y, double radius);

/* Text alone, as the content of an element of SVG or HTML. It is not fit for an attribute. */
void spi_svg_words(FILE *svg, const char *format, ...) SPI_PRINTF(2, 3);

/* `y` is the middle of the line of text. */
void spi_svg_text(FILE *svg, const char *style, double x, double y, const char *format, ...)
    SPI_PRINTF(5, 6);

void spi_svg_begin_curve(FILE *svg, const char *style);
void spi_svg_curve_to(FILE *svg, double x, double y);
void spi_svg_end_curve(FILE *svg);

/* The shapes between these two show the text when they are pointed at. */
void spi_svg_begin_tip(FILE *svg, const char *format, ...) SPI_PRINTF(2, 3);
void spi_svg_end_tip(FILE *svg);

#endif
