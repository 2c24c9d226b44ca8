#include "client/cli/plot/lanes.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "client/cli/plot/forecast_marks.h"
#include "client/cli/plot/hit_marks.h"

/* Each is also a style. */
static const char *const STAGES[] = {
    [SP_STAGE_ONSET] = "onset", [SP_STAGE_ACCELERATE] = "accelerate", [SP_STAGE_PEAK] = "peak",
    [SP_STAGE_BRAKE] = "brake", [SP_STAGE_REVERSE] = "reverse",       [SP_STAGE_SETTLE] = "settle",
};

static const char *const END_REASONS[] = {
    [SP_END_SETTLED] = "settled",
    [SP_END_NEW_ACTION] = "a new action began",
    [SP_END_CANCELLED] = "cancelled",
    [SP_END_WINDOW_CLOSED] = "the window closed",
    [SP_END_RESET] = "reset",
    [SP_END_CLOSED] = "the session closed",
    [SP_END_DISCONNECTED] = "the stream ended",
};

static const double STRIP_HEIGHT = 6;
static const double NARROWEST_STAGE = 2; /* pixels */
/* No axis ends lower, so that a still region's noise does not look like motion. */
static const double LOWEST_TOP = 1;

static bool shows(const spi_chart *lane, double time) {
    return time >= lane->left && time <= lane->right;
}

static void draw_frame(spi_chart *lane, const char *name, const char *unit, double highest) {
    double step = spi_round_step(fmax(highest, LOWEST_TOP) / 5);
    lane->top = step * ceil(fmax(highest, LOWEST_TOP) / step);
    double x = lane->box.x - SPI_LANE_LABEL_WIDTH;
    double y = lane->box.y + lane->box.height / 2;
    spi_svg_text(lane->svg, "name", x, y - 7, "%s", name);
    spi_svg_text(lane->svg, "small faint", x, y + 8, "%s", unit);
    spi_svg_rect(lane->svg, "panel", lane->box);
    for (int half = 0; half <= 2; half++) {
        spi_chart_level(lane, lane->top * half / 2, lane->top * half / 2);
    }
}

void spi_draw_action_lane(spi_chart lane, const spi_run *run) {
    double y = lane.box.y + lane.box.height / 2;
    spi_svg_text(lane.svg, "name", lane.box.x - SPI_LANE_LABEL_WIDTH, y, "actions");
    for (size_t i = 0; i < run->action_count; i++) {
        const spi_run_action *action = &run->actions[i];
        spi_box band = spi_chart_band(&lane, action->start, fmin(action->end, run->last_time));
        if (band.width > 0) {
            spi_svg_begin_tip(lane.svg, "%s: from %.3f to %.3f s, in %s", action->context,
                              action->start, action->end,
                              action->region ? action->region : "every region");
            spi_svg_rect(lane.svg, "action", band);
            spi_svg_text(lane.svg, "middle", band.x + band.width / 2, y, "%s", action->context);
            spi_svg_end_tip(lane.svg);
        }
    }
}

static void draw_boundaries(const spi_chart *lane, const spi_run *run, const char *region) {
    for (size_t i = 0; i < run->action_count; i++) {
        const spi_run_action *action = &run->actions[i];
        const double times[] = {action->start, action->end};
        bool touches = !action->region || strcmp(action->region, region) == 0;
        for (size_t t = 0; touches && t < SPI_COUNT(times); t++) {
            if (shows(lane, times[t]) && times[t] <= run->last_time) {
                spi_chart_upright(lane, "dashed faint", times[t]);
            }
        }
    }
}

/* The strip shows even a stage that takes no time, by pushing the next one's start aside. */
static void draw_stages(const spi_chart *lane, const spi_run_region *region, double last_time) {
    size_t count = 0;
    const spi_run_mark *marks = spi_run_marks(region, &count);
    double free_from = lane->box.x;
    for (size_t i = 0; i < count && marks[i].time <= lane->right; i++) {
        const char *stage = STAGES[marks[i].stage];
        double end = i + 1 < count ? marks[i + 1].time : last_time;
        if (!stage || end < lane->left) {
            continue;
        }
        spi_box band = spi_chart_band(lane, marks[i].time, end);
        spi_box strip = {fmax(band.x, free_from), band.y + band.height, 0, STRIP_HEIGHT};
        free_from = fmax(band.x + band.width, band.x + NARROWEST_STAGE);
        strip.width = fmax(free_from - strip.x, 0);
        char wash[32];
        (void)snprintf(wash, sizeof wash, "%s wash", stage);
        spi_svg_begin_tip(lane->svg, "%s at %.3f s", stage, marks[i].time);
        spi_svg_rect(lane->svg, wash, band);
        spi_svg_rect(lane->svg, stage, strip);
        spi_svg_end_tip(lane->svg);
    }
}

static void draw_speed(const spi_chart *lane, const spi_run_region *region) {
    size_t count = 0;
    const spi_run_speed *speeds = spi_run_speeds(region, &count);
    spi_svg_begin_curve(lane->svg, "speed");
    for (size_t i = spi_run_speeds_before(region, lane->left);
         i < count && speeds[i].time <= lane->right; i++) {
        spi_svg_curve_to(lane->svg, spi_chart_x(lane, speeds[i].time),
                         spi_chart_y(lane, speeds[i].strength));
    }
    spi_svg_end_curve(lane->svg);
}

static void draw_peak_symbol(FILE *svg, double x, double y, double detected_x, bool main_stroke) {
    if (detected_x > x) {
        spi_svg_line(svg, "delay", x, y, detected_x, y);
        spi_svg_line(svg, "delay", detected_x, y - 3, detected_x, y + 3);
    }
    if (main_stroke) {
        spi_svg_diamond(svg, "ink", x, y, 5);
    } else {
        spi_svg_dot(svg, "peak outlined", x, y, 2.3);
    }
}

static void draw_peak(const spi_chart *lane, const spi_run_mark *peak) {
    spi_svg_begin_tip(lane->svg,
                      "%s at %.3f s, detected %.0f ms later: %.2f heights/s, %.2f m/s%s%s",
                      peak->main_stroke ? "the main stroke's peak" : "a peak", peak->time,
                      1000 * (peak->detected_at - peak->time), peak->strength, peak->speed,
                      *peak->context ? ", in " : "", peak->context);
    draw_peak_symbol(lane->svg, spi_chart_x(lane, peak->time), spi_chart_y(lane, peak->strength),
                     spi_chart_x(lane, peak->detected_at), peak->main_stroke);
    spi_svg_end_tip(lane->svg);
}

static void draw_cycle_end(const spi_chart *lane, const spi_run_mark *end) {
    const char *reason = end->reason < SPI_COUNT(END_REASONS) ? END_REASONS[end->reason] : NULL;
    double x = spi_chart_x(lane, end->time);
    double y = lane->box.y + lane->box.height;
    spi_svg_begin_tip(lane->svg, "the cycle ended at %.3f s: %s", end->time,
                      reason ? reason : "for an unknown reason");
    spi_svg_line(lane->svg, "thick", x, y - STRIP_HEIGHT, x, y + STRIP_HEIGHT + 1);
    spi_svg_end_tip(lane->svg);
}

static double top_strength(const spi_run_region *region) {
    float top = 0;
    size_t count = 0;
    const spi_run_speed *speeds = spi_run_speeds(region, &count);
    for (size_t i = 0; i < count; i++) {
        top = fmaxf(top, speeds[i].strength);
    }
    const spi_run_mark *marks = spi_run_marks(region, &count);
    for (size_t i = 0; i < count; i++) {
        top = fmaxf(top, marks[i].strength);
    }
    return top;
}

void spi_draw_region_lane(spi_chart lane, const spi_run *run, const spi_run_region *region) {
    draw_frame(&lane, region->name, "heights/s", top_strength(region));
    draw_stages(&lane, region, run->last_time);
    draw_boundaries(&lane, run, region->name);
    spi_draw_forecasts(&lane, region);
    spi_draw_hit_frames(&lane, run, region);
    draw_speed(&lane, region);
    size_t count = 0;
    const spi_run_mark *marks = spi_run_marks(region, &count);
    for (size_t i = 0; i < count; i++) {
        if (marks[i].stage == SP_STAGE_PEAK && shows(&lane, marks[i].time)) {
            draw_peak(&lane, &marks[i]);
        } else if (marks[i].stage == SPI_STAGE_REST && shows(&lane, marks[i].time)) {
            draw_cycle_end(&lane, &marks[i]);
        }
    }
}

void spi_draw_foot_lane(spi_chart lane, const spi_run *run, const spi_run_foot *foot) {
    spi_svg_text(lane.svg, "name", lane.box.x - SPI_LANE_LABEL_WIDTH,
                 lane.box.y + lane.box.height / 2, "%s", foot->name);
    spi_svg_rect(lane.svg, "panel", lane.box);
    size_t count = 0;
    const spi_run_stance *stances = spi_run_stances(foot, &count);
    if (count == 0) {
        spi_svg_text(lane.svg, "small faint", lane.box.x + 6, lane.box.y + lane.box.height / 2,
                     "never lands or lifts");
    }
    for (size_t i = 0; i < count; i++) {
        double start = fmax(stances[i].start, run->first_time);
        double end = fmin(stances[i].end, run->last_time);
        spi_box band = spi_chart_band(&lane, start, end);
        if (band.width > 0) {
            spi_svg_begin_tip(lane.svg, "on the ground from %.3f to %.3f s", start, end);
            spi_svg_rect(lane.svg, "stance", band);
            spi_svg_end_tip(lane.svg);
        }
    }
}

static void draw_clamps(const spi_chart *lane, const spi_run_rate *rates, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end + 1) {
        for (end = first; end < count && rates[end].answer.clamped;) {
            end++;
        }
        spi_box band = spi_chart_band(lane, rates[first].time, rates[end - (end == count)].time);
        if (band.width > 0) {
            spi_svg_rect(lane->svg, "clamped wash", band);
        }
    }
}

static void draw_rates(const spi_chart *lane, const spi_run_rate *rates, size_t count, bool als) {
    spi_svg_begin_curve(lane->svg, als ? "als" : "rate");
    for (size_t i = 0; i < count; i++) {
        if (shows(lane, rates[i].time)) {
            float rate = als ? rates[i].answer.als_rate : rates[i].answer.rate;
            spi_svg_curve_to(lane->svg, spi_chart_x(lane, rates[i].time), spi_chart_y(lane, rate));
        }
    }
    spi_svg_end_curve(lane->svg);
}

void spi_draw_rate_lane(spi_chart lane, const spi_run *run) {
    size_t count = 0;
    const spi_run_rate *rates = spi_run_rates(run, &count);
    float top = 0;
    for (size_t i = 0; i < count; i++) {
        top = fmaxf(top, fmaxf(rates[i].answer.rate, rates[i].answer.als_rate));
    }
    draw_frame(&lane, "play rate", "× authored", top);
    draw_clamps(&lane, rates, count);
    draw_rates(&lane, rates, count, false);
    draw_rates(&lane, rates, count, true);
}

void spi_draw_lane_legend(spi_legend legend) {
    FILE *svg = legend.svg;
    spi_legend marks = {svg, legend.x, legend.y + 20};
    for (int stage = SP_STAGE_ONSET; stage <= SP_STAGE_SETTLE; stage++) {
        spi_legend_add_patch(&legend, STAGES[stage], STAGES[stage]);
    }
    spi_legend_add_patch(&legend, "stance", "on the ground");
    spi_legend_add_line(&legend, "rate", "play rate");
    spi_legend_add_line(&legend, "als", "stock ALS");
    spi_legend_add_patch(&legend, "clamped wash", "rate clamped");

    spi_legend_add_line(&marks, "speed", "speed at each tick");
    spi_box room = spi_legend_add(&marks, "a peak, and when it was detected");
    draw_peak_symbol(svg, room.x + 3, marks.y, room.x + room.width - 1, false);
    room = spi_legend_add(&marks, "a cycle's main stroke");
    draw_peak_symbol(svg, room.x + 14, marks.y, 0, true);
    room = spi_legend_add(&marks, "a cycle's end");
    spi_svg_line(svg, "thick", room.x + 16, marks.y - 6, room.x + 16, marks.y + 6);
    room = spi_legend_add(&marks, "an action's start or end");
    spi_svg_line(svg, "dashed faint", room.x + 16, marks.y - 7, room.x + 16, marks.y + 8);
}
