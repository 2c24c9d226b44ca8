#include "client/cli/review/card.h"

#include "client/cli/plot/svg.h"
#include "client/cli/review/figure.h"
#include "client/cli/review/timeline.h"

enum {
    STRIP_POSES = 6,
    MOST_UNFOLDED = 12, /* landings */
};

static const double FASTEST_REACH = 0.1; /* seconds of path on either side of the fastest moment */
static const float LEAST_MOTION = 0.5f;  /* heights a second */
static const float LEAST_SURE = 0.75f;   /* a confidence below it stands out */

typedef struct card {
    FILE *page;
    const spi_marks *marks;
    const spi_actor *actor;
    spi_speeds speeds;
} card;

static void put(const card *self, const char *markup) {
    (void)fputs(markup, self->page);
}

static void put_element(const card *self, const char *tag, const char *text) {
    (void)fprintf(self->page, "<%s>", tag);
    spi_svg_words(self->page, "%s", text);
    (void)fprintf(self->page, "</%s>", tag);
}

/* Ends a figure. */
static void put_caption(const card *self, const char *label, long frame, double time) {
    put(self, "<figcaption>");
    if (label) {
        put_element(self, "b", label);
    }
    (void)fprintf(self->page, " <span>frame %ld</span> <span>%.3f s</span></figcaption></figure>\n",
                  frame, time);
}

static void write_verdict(const card *self) {
    const spi_marks *marks = self->marks;
    put(self, "<p class=\"verdict\"><b>");
    if (marks->verdict == SPI_ATTACK) {
        (void)fprintf(self->page, "%zu hit%s", marks->hit_count, marks->hit_count > 1 ? "s" : "");
    } else {
        put(self, marks->verdict == SPI_NO_ATTACK ? "No attack" : "Left for the game to learn");
    }
    put(self, "</b> ");
    if (marks->corrected) {
        put(self, "<span class=\"by-hand\">corrected by hand</span>");
    } else {
        (void)fprintf(self->page, "<span class=\"%s\">%.0f%% sure</span>",
                      marks->confidence < LEAST_SURE ? "unsure" : "sure", 100 * marks->confidence);
    }
    put(self, marks->left_out ? " <span class=\"unsure\">not in the profile</span></p>" : "</p>");
}

static void write_header(const card *self) {
    const spi_calibrated_clip *clip = self->marks->clip;
    put(self, "<header>");
    put_element(self, "h2", clip->name);
    write_verdict(self);
    (void)fprintf(self->page, "<p class=\"facts\">%.2f s at %.4g frames a second · ", clip->seconds,
                  clip->footfalls.frame_rate);
    spi_svg_words(self->page, "%s", clip->path);
    put(self, "</p></header>\n");
}

static void write_both_views(const card *self, spi_shot shot, const char *label, long frame,
                             double time) {
    put(self, "<figure>");
    spi_figure_draw(self->page, self->actor, shot, time, false);
    spi_figure_draw(self->page, self->actor, shot, time, true);
    put_caption(self, label, frame, time);
}

static void write_hit(const card *self, size_t index) {
    const sp_hit *hit = &self->marks->hits[index];
    spi_shot shot = {hit->open, hit->close, spi_actor_striker(self->actor, hit->region)};
    spi_frames frames = spi_marks_window(self->marks, hit);
    (void)fprintf(self->page, "<h3>Hit %zu: ", index + 1);
    put_element(self, "code", hit->region);
    (void)fprintf(self->page, ", frames %ld to %ld", frames.open, frames.close);
    if (frames.close > spi_marks_frame(self->marks, self->actor->end) + 1) {
        put(self, " <span class=\"unsure\">past the clip's end</span>");
    }
    put(self, "</h3><div class=\"hit\">");
    write_both_views(self, shot, "Opens", frames.open, hit->open);
    write_both_views(self, shot, "Closes", frames.close, hit->close);
    put(self, "</div>\n");
}

static void write_pose(const card *self, spi_shot shot, const char *label, long frame,
                       double time) {
    put(self, "<figure>");
    spi_figure_draw(self->page, self->actor, shot, time, false);
    put_caption(self, label, frame, time);
}

/* If it is an attack after all, the hit is most likely at its fastest moment. */
static void write_strip(const card *self) {
    const spi_speeds *speeds = &self->speeds;
    int count = speeds->count > 0 ? STRIP_POSES : 1;
    double step = self->actor->end / (STRIP_POSES - 1);
    long fastest = speeds->top > LEAST_MOTION ? lround(speeds->top_time / step) : -1;
    put(self, "<div class=\"poses\">");
    for (int i = 0; i < count; i++) {
        double time = i == fastest ? speeds->top_time : i * step;
        long frame = spi_marks_frame(self->marks, time);
        time = spi_marks_time(self->marks, frame);
        spi_shot shot = {time, time};
        if (i == fastest) {
            shot = (spi_shot){time - FASTEST_REACH, time + FASTEST_REACH,
                              &self->actor->regions[speeds->top_region]};
        }
        write_pose(self, shot, shot.part ? "Fastest" : NULL, frame, time);
    }
    put(self, "</div>\n");
}

static void write_landings(const card *self) {
    const spi_clip_footfalls *footfalls = &self->marks->clip->footfalls;
    size_t count = 0;
    for (size_t i = 0; i < footfalls->count; i++) {
        count += footfalls->items[i].down;
    }
    if (count == 0) {
        return;
    }
    (void)fprintf(self->page, "<details%s><summary>%zu footfall%s</summary><div class=\"feet\">",
                  count <= MOST_UNFOLDED ? " open" : "", count, count > 1 ? "s" : "");
    for (size_t i = 0; i < footfalls->count; i++) {
        const spi_clip_footfall *each = &footfalls->items[i];
        if (each->down) {
            spi_shot shot = {each->time, each->time, spi_actor_foot(self->actor, each->foot)};
            write_pose(self, shot, each->foot, each->frame, each->time);
        }
    }
    put(self, "</div></details>\n");
}

void spi_card_write(FILE *page, const spi_marks *marks, const spi_actor *actor) {
    card self = {page, marks, actor, spi_speeds_measure(actor)};
    (void)fprintf(page, "<section class=\"%s%s\">",
                  marks->verdict == SPI_ATTACK ? "attack" : "other",
                  marks->corrected ? " corrected" : "");
    write_header(&self);
    if (self.speeds.count > 0) {
        spi_review_timeline_draw(page, marks, actor, &self.speeds);
    }
    for (size_t i = 0; i < marks->hit_count; i++) {
        write_hit(&self, i);
    }
    if (marks->hit_count == 0) {
        write_strip(&self);
    }
    write_landings(&self);
    put(&self, "</section>\n");
}
