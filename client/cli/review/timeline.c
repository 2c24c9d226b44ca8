#include "client/cli/review/timeline.h"

#include <string.h>

#include "client/cli/plot/svg.h"

/* In pixels. Across, places are percentages, so that text keeps its size at any width. */
enum {
    CURVE_HEIGHT = 40,
    FOOT_HEIGHT = 8,
    RULER_HEIGHT = 18,
    MOST_TICKS = 10,
};

static const float LEAST_TOP = 6; /* heights a second; a slower clip does not fill the height */

typedef struct timeline {
    FILE *page;
    const spi_marks *marks;
    double end;
} timeline;

static double across(const timeline *self, double time) {
    return 100 * fmin(time / self->end, 1);
}

static void bar(const timeline *self, const char *style, double from, double to, int y,
                int height) {
    (void)fprintf(self->page,
                  "<rect class=\"%s\" x=\"%.1f%%\" width=\"%.2f%%\" y=\"%d\" height=\"%d\"/>",
                  style, across(self, from), across(self, to) - across(self, from), y, height);
}

static void tick(const timeline *self, const char *style, double time, int y, int height) {
    double x = across(self, time);
    (void)fprintf(self->page,
                  "<line class=\"%s\" x1=\"%.1f%%\" x2=\"%.1f%%\" y1=\"%d\" y2=\"%d\"/>", style, x,
                  x, y, y + height);
}

static void draw_speeds(FILE *page, const spi_speeds *speeds) {
    (void)fprintf(page,
                  "<svg height=\"%d\" viewBox=\"0 0 %zu 99\" preserveAspectRatio=\"none\">"
                  "<path class=\"speed\" d=\"M0 99",
                  CURVE_HEIGHT, 2 * speeds->count);
    for (size_t i = 0; i < speeds->count; i++) {
        (void)fprintf(page, " %zu %.0f", 2 * i + 1,
                      99 * (1 - speeds->values[i] / fmaxf(speeds->top, LEAST_TOP)));
    }
    (void)fputs("h1V99\"/></svg>", page);
}

static void draw_windows(const timeline *self) {
    const spi_marks *marks = self->marks;
    const spi_clip_hits *found = &marks->clip->hits;
    for (size_t i = 0; i < marks->hit_count; i++) {
        const sp_hit *hit = &marks->hits[i];
        spi_svg_begin_tip(self->page, "Hit %zu, %s", i + 1, hit->region);
        bar(self, "window", hit->open, hit->close, 0, CURVE_HEIGHT);
        spi_svg_end_tip(self->page);
    }
    for (size_t i = 0; marks->corrected && i < found->count; i++) {
        bar(self, "found", found->items[i].open, found->items[i].close, 0, CURVE_HEIGHT);
    }
}

static void draw_foot(const timeline *self, const char *foot, int y) {
    const spi_clip_footfalls *footfalls = &self->marks->clip->footfalls;
    double since = 0;
    bool down = false;
    spi_svg_begin_tip(self->page, "%s", foot);
    for (size_t i = 0; i < footfalls->count; i++) {
        const spi_clip_footfall *each = &footfalls->items[i];
        if (strcmp(each->foot, foot) != 0) {
            continue;
        }
        double time = each->time;
        if (each->down) {
            tick(self, "landing", time, y + 1, FOOT_HEIGHT - 1);
        } else {
            bar(self, "stance", since, time, y + 3, FOOT_HEIGHT - 4);
        }
        since = time;
        down = each->down;
    }
    if (down) {
        bar(self, "stance", since, self->end, y + 3, FOOT_HEIGHT - 4);
    }
    spi_svg_end_tip(self->page);
}

/* In frames, at steps of 1, 2, 5, 10 and so on. */
static void draw_ruler(const timeline *self, int y) {
    long first = spi_marks_frame(self->marks, 0);
    long last = spi_marks_frame(self->marks, self->end);
    long step = 1;
    for (int i = 0; (last - first) / step > MOST_TICKS; i++) {
        step = i % 3 == 1 ? step * 5 / 2 : step * 2;
    }
    for (long frame = (first + step - 1) / step * step; frame <= last; frame += step) {
        double time = spi_marks_time(self->marks, frame);
        tick(self, "rule", time, y + 1, 4);
        (void)fprintf(self->page, "<text x=\"%.1f%%\" y=\"%d\">%ld</text>", across(self, time),
                      y + RULER_HEIGHT - 2, frame);
    }
}

void spi_review_timeline_draw(FILE *page, const spi_marks *marks, const spi_actor *actor,
                              const spi_speeds *speeds) {
    timeline self = {page, marks, actor->end};
    int lanes = marks->clip->footfalls.count > 0 ? (int)actor->profile->foot_count : 0;
    int ruler = CURVE_HEIGHT + lanes * FOOT_HEIGHT;
    (void)fprintf(page, "<svg class=\"timeline\" height=\"%d\">", ruler + RULER_HEIGHT);
    bar(&self, "ground", 0, self.end, 0, CURVE_HEIGHT);
    draw_speeds(page, speeds);
    draw_windows(&self);
    for (int i = 0; i < lanes; i++) {
        draw_foot(&self, actor->profile->feet[i].name, CURVE_HEIGHT + i * FOOT_HEIGHT);
    }
    draw_ruler(&self, ruler);
    (void)fputs("</svg>\n", page);
}
