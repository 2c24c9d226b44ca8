#include "client/cli/plot/run_plot.h"

#include <math.h>

#include "client/cli/plot/forecast_marks.h"
#include "client/cli/plot/hit_marks.h"
#include "client/cli/plot/lanes.h"
#include "client/cli/plot/output_file.h"
#include "client/cli/run/forecast_score.h"
#include "client/cli/run/hits.h"

/* In pixels. */
enum {
    WIDTH = 1120,
    MARGIN = 20,
    LEGEND_TOP = 72,
    LEGEND_PITCH = 20,
    CHART_WIDTH = WIDTH - 2 * MARGIN - SPI_LANE_LABEL_WIDTH,
    ACTION_HEIGHT = 20,
    HIT_HEIGHT = 20,
    HIT_PITCH = 26,
    LANE_HEIGHT = 60,
    LANE_GAP = 18,
    FOOT_HEIGHT = 10,
    FOOT_PITCH = 16,
    AXIS_HEIGHT = 24,
};

/* In seconds. In a longer block, the stages of a quick stroke would be too narrow to see. */
static const double LONGEST_BLOCK = 12;
static const double SHORTEST_BLOCK = 0.1;
static const double MOST_TIMES_ON_AXIS = 16;

static double feet_height(const spi_run *run) {
    return run->foot_count ? (double)(run->foot_count - 1) * FOOT_PITCH + FOOT_HEIGHT + LANE_GAP
                           : 0;
}

static double lanes_height(const spi_run *run) {
    return (run->action_count ? ACTION_HEIGHT + LANE_GAP / 2.0 : 0) +
           (double)spi_run_hitting_regions(run) * HIT_PITCH + feet_height(run) +
           (double)(run->region_count + 1) * (LANE_HEIGHT + LANE_GAP) - LANE_GAP;
}

static void draw_time_axis(const spi_chart *block) {
    double step = spi_round_step((block->right - block->left) / MOST_TIMES_ON_AXIS);
    const double rows[] = {block->box.y - 12, block->box.y + block->box.height + 14};
    for (long tick = lround(ceil(block->left / step - 1e-6));
         (double)tick <= block->right / step + 1e-6; tick++) {
        double time = (double)tick * step;
        spi_chart_upright(block, "grid", time);
        for (int row = 0; row < 2; row++) {
            spi_svg_text(block->svg, "faint middle", spi_chart_x(block, time), rows[row], "%g s",
                         time);
        }
    }
}

static void draw_block(const spi_chart *block, const spi_run *run) {
    draw_time_axis(block);
    spi_chart lane = *block;
    if (run->action_count) {
        lane.box.height = ACTION_HEIGHT;
        spi_draw_action_lane(lane, run);
        lane.box.y += ACTION_HEIGHT + LANE_GAP / 2.0;
    }
    lane.box.height = HIT_HEIGHT;
    for (size_t i = 0; i < run->region_count; i++) {
        if (spi_run_next_hit(run, &run->regions[i], NULL)) {
            spi_draw_hit_lane(lane, run, &run->regions[i]);
            lane.box.y += HIT_PITCH;
        }
    }
    for (size_t i = 0; i < run->foot_count; i++) {
        spi_chart row = lane;
        row.box.y += (double)i * FOOT_PITCH;
        row.box.height = FOOT_HEIGHT;
        spi_draw_foot_lane(row, run, &run->feet[i]);
    }
    lane.box.y += feet_height(run);
    lane.box.height = LANE_HEIGHT;
    for (size_t i = 0; i < run->region_count; i++) {
        spi_draw_region_lane(lane, run, &run->regions[i]);
        lane.box.y += LANE_HEIGHT + LANE_GAP;
    }
    spi_draw_rate_lane(lane, run);
}

static void draw(FILE *svg, const void *content) {
    const spi_run_plot *plot = content;
    const spi_run *run = plot->run;
    double duration = fmax(run->last_time - run->first_time, SHORTEST_BLOCK);
    int blocks = (int)ceil(duration / LONGEST_BLOCK);
    double pitch = lanes_height(run) + 2 * AXIS_HEIGHT + MARGIN;
    bool foretold = spi_run_has_forecasts(run);
    bool hits = run->hits.size > 0;
    double lane_legend = LEGEND_TOP + (hits ? LEGEND_PITCH : 0);
    double heading = lane_legend + (foretold ? 3 : 2) * LEGEND_PITCH;

    spi_svg_begin(svg, WIDTH, heading + blocks * pitch, plot->title);
    spi_svg_text(svg, "title", MARGIN, 26, "%s", plot->title);
    spi_svg_text(svg, "faint", MARGIN, 46, "%s", plot->subtitle);
    if (hits) {
        spi_draw_hit_legend((spi_legend){svg, MARGIN, LEGEND_TOP});
    }
    spi_draw_lane_legend((spi_legend){svg, MARGIN, lane_legend});
    if (foretold) {
        spi_draw_forecast_legend((spi_legend){svg, MARGIN, lane_legend + 2 * LEGEND_PITCH});
    }
    spi_chart block = {.svg = svg,
                       .box = {MARGIN + SPI_LANE_LABEL_WIDTH, heading + AXIS_HEIGHT, CHART_WIDTH,
                               lanes_height(run)},
                       .right = run->first_time};
    for (int i = 1; i <= blocks; i++) {
        block.left = block.right;
        /* A hair more, so that rounding cannot cut off what happens in the last tick. */
        block.right = run->first_time + duration * i / blocks + 1e-9;
        draw_block(&block, run);
        block.box.y += pitch;
    }
    spi_svg_end(svg);
}

bool spi_run_plot_save(const spi_run_plot *plot, const char *path, spi_error *error) {
    return spi_output_file_write(path, draw, plot, error);
}
