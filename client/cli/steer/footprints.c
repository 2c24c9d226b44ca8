#include "client/cli/steer/footprints.h"

#include <math.h>

#include "client/cli/plot/output_file.h"
#include "client/cli/plot/svg.h"

/* In pixels. */
static const double WIDTH = 900;
static const double MARGIN = 16;
static const double HEADING = 62;
static const double CAPTION = 24;
static const double PADDING = 12;
static const double TALLEST_PANEL = 170;

typedef struct picture {
    const spi_steered_take *takes;
    const char *title;
} picture;

/* From the ground to a panel: first times `zoom`, which also turns, and then plus `shift`. */
typedef struct view {
    spi_ground zoom;
    spi_ground shift;
    double height; /* of the panel */
} view;

static const spi_take_frame *frames_of(const spi_steered_take *take, size_t *count) {
    *count = take->tour.size / sizeof(spi_take_frame);
    return (const spi_take_frame *)take->tour.bytes;
}

/* One view for all, in which the tour runs from left to right. */
static view fit_view(const spi_steered_take *takes) {
    size_t count = 0;
    const spi_take_frame *frames = frames_of(takes, &count);
    spi_ground turn = cexp(-carg(frames[count - 1].body - frames[0].body) * I);
    double left = INFINITY;
    double right = -INFINITY;
    double top = INFINITY;
    double bottom = -INFINITY;
    for (const spi_steered_take *take = takes; take < takes + SPI_TAKE_METHOD_COUNT; take++) {
        frames = frames_of(take, &count);
        for (const spi_take_frame *frame = frames; frame < frames + count; frame++) {
            for (size_t i = 0; i < take->moves->profile->foot_point_count; i++) {
                spi_ground place = turn * (frame->down[i] ? frame->soles[i] : frame->body);
                left = fmin(left, creal(place));
                right = fmax(right, creal(place));
                top = fmin(top, cimag(place));
                bottom = fmax(bottom, cimag(place));
            }
        }
    }
    double zoom = fmin((WIDTH - 2 * MARGIN - 2 * PADDING) / (right - left),
                       (TALLEST_PANEL - 2 * PADDING) / (bottom - top));
    spi_ground shift = WIDTH / 2 - zoom * (left + right) / 2 + (PADDING - zoom * top) * I;
    return (view){zoom * turn, shift, zoom * (bottom - top) + 2 * PADDING};
}

static void curve_to(FILE *svg, view panel, spi_ground place) {
    spi_ground pixel = panel.zoom * place + panel.shift;
    spi_svg_curve_to(svg, creal(pixel), cimag(pixel));
}

/* A line's round ends make a dot of one that goes nowhere. */
static void draw_prints(FILE *svg, view panel, const spi_steered_take *take, size_t point) {
    size_t count = 0;
    const spi_take_frame *frames = frames_of(take, &count);
    for (size_t i = 0; i < count; i++) {
        if (frames[i].down[point]) {
            spi_svg_begin_curve(svg, "print");
            curve_to(svg, panel, frames[i].soles[point]);
            for (; i < count && frames[i].down[point]; i++) {
                curve_to(svg, panel, frames[i].soles[point]);
            }
            spi_svg_end_curve(svg);
        }
    }
}

static void draw_take(FILE *svg, view panel, const spi_steered_take *take, double top) {
    spi_svg_text(svg, "name", MARGIN, top - CAPTION / 2 + 2, "%s: slides %.1f%% over %d s",
                 spi_take_method_name(take->method), 100 * spi_take_slide(take),
                 SPI_STICK_END - SPI_STICK_WARM_UP_END);
    spi_svg_rect(svg, "panel", (spi_box){MARGIN, top, WIDTH - 2 * MARGIN, panel.height});
    panel.shift += top * I;
    size_t count = 0;
    const spi_take_frame *frames = frames_of(take, &count);
    spi_svg_begin_curve(svg, "trail dashed");
    for (size_t i = 0; i < count; i++) {
        curve_to(svg, panel, frames[i].body);
    }
    spi_svg_end_curve(svg);
    for (size_t i = 0; i < take->moves->profile->foot_point_count; i++) {
        draw_prints(svg, panel, take, i);
    }
}

static void draw(FILE *svg, const void *content) {
    const picture *self = content;
    const spi_steered_take *takes = self->takes;
    view panel = fit_view(takes);
    double pitch = CAPTION + panel.height;
    spi_svg_begin(svg, WIDTH, HEADING + SPI_TAKE_METHOD_COUNT * pitch + MARGIN, self->title);
    spi_svg_text(svg, "title", MARGIN, 24, "%s", self->title);
    spi_svg_text(svg, "faint", MARGIN, 46,
                 "From above, at scale %g: it starts on the left, walks, %s, walks and stops. A "
                 "foot that holds leaves dots, and one that slides leaves smears.",
                 takes->scale, takes->moves->run.clip ? "runs" : "hurries");
    for (int i = 0; i < SPI_TAKE_METHOD_COUNT; i++) {
        draw_take(svg, panel, &takes[i], HEADING + CAPTION + i * pitch);
    }
    spi_svg_end(svg);
}

bool spi_footprints_save(const spi_steered_take takes[SPI_TAKE_METHOD_COUNT], const char *title,
                         const char *path, spi_error *error) {
    return spi_output_file_write(path, draw, &(picture){takes, title}, error);
}
