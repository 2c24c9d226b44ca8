#include "client/cli/plot/svg.h"

#include <string.h>

#include "base/text.h"

/* The stages' colours are Okabe and Ito's, which people with any colour blindness can tell apart.
 * There are no CSS variables, because many programs that are not browsers ignore them. */
static const char STYLE_SHEET[] =
    "svg{color:#1f2328;font-family:'Segoe UI',Helvetica,Arial,sans-serif;font-size:12px}\n"
    "text,.ink{fill:currentColor} line,polyline{fill:none;stroke:currentColor}\n"
    "polyline{stroke-width:1.2;stroke-linejoin:round}\n"
    ".paper{fill:#fff} .panel{fill:currentColor;opacity:.04} .grid{opacity:.13}\n"
    ".title{font-size:17px;font-weight:600} .name{font-weight:600} .small{font-size:10px}\n"
    ".faint{opacity:.7} .middle{text-anchor:middle} .end{text-anchor:end}\n"
    ".onset{fill:#56B4E9} .accelerate{fill:#009E73} .peak{fill:#D55E00}\n"
    ".brake{fill:#E69F00} .reverse{fill:#CC79A7} .settle{fill:#999999}\n"
    ".wash{opacity:.3} .outlined{stroke:currentColor;stroke-width:.8} .thick{stroke-width:2}\n"
    ".dashed{stroke-dasharray:3 3} .action{fill:currentColor;opacity:.14}\n"
    ".rate{color:#0072B2;stroke-width:2.2} .als{stroke-width:1.5;stroke-dasharray:5 4}\n"
    ".clamped{fill:#D55E00} .light{opacity:.15} .stance{fill:currentColor;opacity:.6}\n"
    ".foretold{color:#0072B2;fill:currentColor} .struck{stroke-width:1.2}\n"
    ".withdrawn{fill:none;stroke:currentColor;opacity:.5}\n"
    ".hit{color:#C2185B;fill:currentColor} .frame{fill:none;stroke:currentColor;stroke-width:1.5}\n"
    ".print{color:#D55E00;stroke-width:5;stroke-linecap:round} .trail{opacity:.3}\n"
    "@media (prefers-color-scheme:dark){\n"
    "svg{color:#e6edf3} .paper{fill:#0d1117} .wash{opacity:.4} .rate,.foretold{color:#58a6ff}\n"
    ".hit{color:#ff4d79}}\n";

SPI_PRINTF(2, 3) static void put(FILE *svg, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(svg, format, arguments);
    va_end(arguments);
}

/* U+FFFE and U+FFFF are UTF-8, and yet not XML. */
static bool is_noncharacter(const char *text) {
    return strncmp(text, "\xEF\xBF\xBE", 3) == 0 || strncmp(text, "\xEF\xBF\xBF", 3) == 0;
}

SPI_PRINTF(2, 0) static void put_escaped(FILE *svg, const char *format, va_list arguments) {
    char text[501];
    (void)vsnprintf(text, sizeof text, format, arguments);
    spi_text_make_printable(text);
    for (char *next = text; *next; next++) {
        if (is_noncharacter(next)) {
            memset(next, '?', 3);
        }
        if (strchr("<>&", *next)) {
            put(svg, "&#%d;", *next);
        } else {
            (void)fputc(*next, svg);
        }
    }
}

void spi_svg_words(FILE *svg, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_escaped(svg, format, arguments);
    va_end(arguments);
}

void spi_svg_begin(FILE *svg, double width, double height, const char *title) {
    put(svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"%.0f\" height=\"%.0f\" "
        "viewBox=\"0 0 %.0f %.0f\">\n<title>",
        width, height, width, height);
    spi_svg_words(svg, "%s", title);
    put(svg, "</title>\n<style>\n%s</style>\n", STYLE_SHEET);
    spi_svg_rect(svg, "paper", (spi_box){0, 0, width, height});
}

void spi_svg_end(FILE *svg) {
    put(svg, "</svg>\n");
}

void spi_svg_rect(FILE *svg, const char *style, spi_box box) {
    put(svg, "<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"/>\n", style,
        box.x, box.y, box.width, box.height);
}

void spi_svg_line(FILE *svg, const char *style, double x1, double y1, double x2, double y2) {
    put(svg, "<line class=\"%s\" x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\"/>\n", style, x1,
        y1, x2, y2);
}

void spi_svg_dot(FILE *svg, const char *style, double x, double y, double radius) {
    put(svg, "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"%g\"/>\n", style, x, y, radius);
}

void spi_svg_diamond(FILE *svg, const char *style, double x, double y, double radius) {
    put(svg, "<path class=\"%s\" d=\"M%.1f %.1fl%g %g %g %g %g %gz\"/>\n", style, x - radius, y,
        radius, -radius, radius, radius, -radius, radius);
}

void spi_svg_text(FILE *svg, const char *style, double x, double y, const char *format, ...) {
    put(svg, "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\" dy=\".35em\">", style, x, y);
    va_list arguments;
    va_start(arguments, format);
    put_escaped(svg, format, arguments);
    va_end(arguments);
    put(svg, "</text>\n");
}

void spi_svg_begin_curve(FILE *svg, const char *style) {
    put(svg, "<polyline class=\"%s\" points=\"", style);
}

void spi_svg_curve_to(FILE *svg, double x, double y) {
    put(svg, "%.1f,%.1f ", x, y);
}

void spi_svg_end_curve(FILE *svg) {
    put(svg, "\"/>\n");
}

void spi_svg_begin_tip(FILE *svg, const char *format, ...) {
    put(svg, "<g><title>");
    va_list arguments;
    va_start(arguments, format);
    put_escaped(svg, format, arguments);
    va_end(arguments);
    put(svg, "</title>\n");
}

void spi_svg_end_tip(FILE *svg) {
    put(svg, "</g>\n");
}
