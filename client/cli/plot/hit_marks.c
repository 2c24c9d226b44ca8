#include "client/cli/plot/hit_marks.h"

#include <inttypes.h>
#include <math.h>

#include "client/cli/plot/lanes.h"
#include "client/cli/run/hits.h"

/* In pixels. */
static const double NARROWEST_BAR = 2;
static const double CAPTION_GAP = 6;
static const double LETTER_WIDTH = 6.5; /* on average, and no less */

static bool shows(const spi_chart *lane, const spi_run *run, const spi_run_hit *hit) {
    return hit->open <= lane->right && spi_run_hit_end(run, hit) >= lane->left;
}

static spi_box band_of(const spi_chart *lane, const spi_run *run, const spi_run_hit *hit) {
    spi_box band = spi_chart_band(lane, hit->open, spi_run_hit_end(run, hit));
    band.width = fmax(band.width, NARROWEST_BAR);
    return band;
}

static void draw_bar(FILE *svg, spi_box bar, bool cut_short) {
    spi_svg_rect(svg, "hit", bar);
    if (cut_short) {
        double x = bar.x + bar.width;
        spi_svg_line(svg, "thick", x - 3, bar.y + bar.height + 2, x + 3, bar.y - 2);
    }
}

/* As much as there is room for: its number and times, or its number alone. */
static void draw_caption(const spi_chart *lane, const spi_run *run, const spi_run_hit *hit,
                         double x, double room) {
    char whole[96];
    int size = snprintf(whole, sizeof whole, "%" PRIu32 ": %.2f-%.2f s", hit->number, hit->open,
                        spi_run_hit_end(run, hit));
    double y = lane->box.y + lane->box.height / 2;
    if (room >= size * LETTER_WIDTH) {
        spi_svg_text(lane->svg, "ink", x, y, "%s", whole);
    } else if (room >= 2 * LETTER_WIDTH) {
        spi_svg_text(lane->svg, "ink", x, y, "%" PRIu32, hit->number);
    }
}

static void draw_hit(const spi_chart *lane, const spi_run *run, const spi_run_hit *hit,
                     const spi_run_hit *next) {
    char lap[32] = "";
    if (hit->lap > 0) {
        (void)snprintf(lap, sizeof lap, ", lap %" PRIu32, hit->lap);
    }
    spi_box bar = band_of(lane, run, hit);
    double x = bar.x + bar.width + CAPTION_GAP;
    spi_svg_begin_tip(lane->svg,
                      "hit %" PRIu32 "%s: open from %.3f to %.3f s%s, %.2f heights/s, in %s",
                      hit->number, lap, hit->open, spi_run_hit_end(run, hit),
                      hit->cut_short ? ", cut short" : "", hit->strength, hit->context);
    draw_bar(lane->svg, bar, hit->cut_short);
    draw_caption(lane, run, hit, x, spi_chart_x(lane, next ? next->open : lane->right) - x);
    spi_svg_end_tip(lane->svg);
}

void spi_draw_hit_lane(spi_chart lane, const spi_run *run, const spi_run_region *region) {
    spi_svg_text(lane.svg, "name", lane.box.x - SPI_LANE_LABEL_WIDTH,
                 lane.box.y + lane.box.height / 2, "hit %s", region->name);
    spi_svg_rect(lane.svg, "panel", lane.box);
    for (const spi_run_hit *hit = spi_run_next_hit(run, region, NULL); hit;) {
        const spi_run_hit *next = spi_run_next_hit(run, region, hit);
        if (shows(&lane, run, hit)) {
            draw_hit(&lane, run, hit, next);
        }
        hit = next;
    }
}

void spi_draw_hit_frames(const spi_chart *lane, const spi_run *run, const spi_run_region *region) {
    for (const spi_run_hit *hit = NULL; (hit = spi_run_next_hit(run, region, hit));) {
        if (shows(lane, run, hit)) {
            spi_svg_rect(lane->svg, "hit frame", band_of(lane, run, hit));
        }
    }
}

void spi_draw_hit_legend(spi_legend legend) {
    draw_bar(legend.svg, spi_legend_add(&legend, "a hit window, with its number"), false);
    draw_bar(legend.svg, spi_legend_add(&legend, "cut short"), true);
    spi_legend_add_patch(&legend, "hit frame", "the same window, on its region's speed");
}
