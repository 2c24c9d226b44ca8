#include "client/cli/run/summary.h"

#include <inttypes.h>
#include <math.h>

#include "base/memory.h"
#include "client/cli/run/forecast_score.h"
#include "client/cli/run/hits.h"
#include "client/cli/run/timeline.h"
#include "client/cli/shell/grid.h"

/* Of the top speed. Slower ticks are a start, a stop or a sway, and would blur the mean. */
static const float TRAVEL_SHARE = 0.5f;
static const double STANDING_RATE = 0.05;

static const spi_grid_column HIT_COLUMNS[] = {
    {"Hit windows"}, {"region"},          {"hit", true}, {"open", true},
    {"close", true}, {"heights/s", true}, {""},
};

void spi_print_hits(spi_terminal *terminal, const spi_run *run) {
    size_t count = 0;
    const spi_run_hit *hits = spi_run_hits(run, &count);
    spi_grid grid = {HIT_COLUMNS, SPI_COUNT(HIT_COLUMNS)};
    for (size_t i = 0; i < count; i++) {
        const spi_run_hit *hit = &hits[i];
        spi_grid_add(&grid, SPI_STYLE_PLAIN, "%s", hit->context);
        spi_grid_add(&grid, SPI_STYLE_PLAIN, "%s", hit->region);
        spi_grid_add(&grid, SPI_STYLE_PLAIN, "%" PRIu32, hit->number);
        spi_grid_add(&grid, SPI_STYLE_BOLD, "%.3f s", hit->open);
        spi_grid_add(&grid, SPI_STYLE_BOLD, "%.3f s", spi_run_hit_end(run, hit));
        spi_grid_add(&grid, SPI_STYLE_PLAIN, "%.2f", hit->strength);
        spi_grid_add(&grid, SPI_STYLE_YELLOW, "%s", hit->cut_short ? "cut short" : "");
    }
    if (count > 0) {
        spi_grid_print(&grid, terminal);
    }
    spi_grid_free(&grid);
}

static size_t count_landings(const spi_run *run) {
    size_t landings = 0;
    for (size_t i = 0; i < run->foot_count; i++) {
        size_t count = 0;
        const spi_run_stance *stances = spi_run_stances(&run->feet[i], &count);
        landings += count - (count > 0 && stances[0].start == -INFINITY);
    }
    return landings;
}

void spi_print_foot_summary(spi_terminal *terminal, const spi_run *run, double scale) {
    if (run->foot_count == 0) {
        return;
    }
    size_t landings = count_landings(run);
    spi_print(terminal, "%zu footstep%s.", landings, landings == 1 ? "" : "s");
    if (run->plants_feet) {
        spi_print(terminal, " The feet were planted, by offsets of up to %.1f cm.",
                  100 * scale * run->largest_offset);
    }
    spi_print(terminal, "\n");
}

void spi_print_strongest(spi_terminal *terminal, const spi_run *run) {
    spi_run_stroke strokes[SPI_RANKED_STROKES];
    size_t count = spi_run_strongest(run, strokes, SPI_RANKED_STROKES);
    if (count == 0) {
        spi_print(terminal, "No region made a stroke.\n");
        return;
    }
    bool any_context = false;
    for (size_t i = 0; i < count; i++) {
        any_context = any_context || *strokes[i].peak->context;
    }
    spi_print_styled(terminal, SPI_STYLE_BOLD, "%-17s %9s %11s %16s%s", "Strongest strokes", "peak",
                     "speed", "strength", any_context ? "  context" : "");
    spi_print(terminal, "\n");
    for (size_t i = 0; i < count; i++) {
        const spi_run_mark *peak = strokes[i].peak;
        spi_print(terminal, "%3zu  ", i + 1);
        spi_print_name(terminal, SPI_STYLE_PLAIN, strokes[i].region->name, 12);
        spi_print(terminal, " %7.2f s %7.2f m/s %6.2f heights/s%s", peak->time, peak->speed,
                  peak->strength, *peak->context ? "  " : "");
        spi_print_name(terminal, SPI_STYLE_PLAIN, peak->context, 0);
        spi_print(terminal, "\n");
    }
}

void spi_print_forecast_summary(spi_terminal *terminal, const spi_run *run) {
    spi_forecast_score score = spi_score_forecasts(run);
    if (score.came == 1) {
        spi_print(terminal, "1 foretold strike came, %.0f ms off.\n", 1000 * score.worst_error);
    } else if (score.came > 1) {
        spi_print(terminal,
                  "%zu foretold strikes came, %.0f ms off on average and %.0f at worst.\n",
                  score.came, 1000 * score.mean_error, 1000 * score.worst_error);
    }
    if (score.missed > 0) {
        spi_print(terminal, "%zu foretold strike%s did not come.\n", score.missed,
                  score.missed == 1 ? "" : "s");
    }
    if (score.withdrawn > 0) {
        spi_print(terminal, "%zu forecast%s withdrawn.\n", score.withdrawn,
                  score.withdrawn == 1 ? " was" : "s were");
    }
}

typedef struct rate_totals {
    double speed;
    double rate;
    double als_rate;
    double clamped;
    double ticks;
} rate_totals;

static rate_totals add_up_travel(const spi_run *run) {
    size_t count = 0;
    const spi_run_rate *rates = spi_run_rates(run, &count);
    float top = 0;
    for (size_t i = 0; i < count; i++) {
        top = fmaxf(top, rates[i].speed);
    }
    rate_totals totals = {0};
    for (size_t i = 0; i < count; i++) {
        if (rates[i].speed > TRAVEL_SHARE * top) {
            totals.speed += rates[i].speed;
            totals.rate += rates[i].answer.rate;
            totals.als_rate += rates[i].answer.als_rate;
            totals.clamped += rates[i].answer.clamped;
            totals.ticks++;
        }
    }
    return totals;
}

void spi_print_rate_summary(spi_terminal *terminal, const spi_run *run) {
    rate_totals totals = add_up_travel(run);
    char text[256] = "Play rate near 0: the character stays on its spot.";
    if (totals.rate > STANDING_RATE * totals.ticks) {
        (void)snprintf(text, sizeof text,
                       "Play rate %.2f while travelling at %.2f m/s; stock ALS would play %.2f.",
                       totals.rate / totals.ticks, totals.speed / totals.ticks,
                       totals.als_rate / totals.ticks);
    }
    spi_print_wrapped(terminal, 0, text);
    if (totals.clamped > 0) {
        (void)snprintf(text, sizeof text,
                       "It was clamped for %.0f%% of that time, in which the feet would slide.",
                       ceil(100 * totals.clamped / totals.ticks));
        spi_print_wrapped(terminal, 0, text);
    }
}

void spi_print_ground_speed(spi_terminal *terminal, const spi_run *run) {
    size_t count = 0;
    const spi_run_rate *rates = spi_run_rates(run, &count);
    sp_play_rate surest = {0};
    for (size_t i = 0; i < count; i++) {
        if (rates[i].answer.ground_speed > 0 && rates[i].answer.confidence >= surest.confidence) {
            surest = rates[i].answer;
        }
    }
    if (surest.ground_speed > 0) {
        spi_print(terminal,
                  "Measured ground speed %.2f m/s at rate 1 and scale 1, with confidence %.2f.\n",
                  surest.ground_speed * run->meters_per_unit, surest.confidence);
    }
}
