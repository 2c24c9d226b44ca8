#include "client/cli/run/forecast_score.h"

#include <math.h>

static const double FURTHEST_PEAK = 0.25; /* seconds */
static const float WEAKEST_SHARE = 0.5f;

bool spi_run_has_forecasts(const spi_run *run) {
    for (size_t i = 0; i < run->region_count; i++) {
        if (run->regions[i].forecasts.size > 0) {
            return true;
        }
    }
    return false;
}

static const spi_run_mark *nearest_peak(const spi_run_region *region,
                                        const spi_run_forecast *forecast) {
    size_t count = 0;
    const spi_run_mark *marks = spi_run_marks(region, &count);
    const spi_run_mark *nearest = NULL;
    double least = FURTHEST_PEAK;
    for (size_t i = spi_run_marks_before(region, forecast->peak - least);
         i < count && marks[i].time <= forecast->peak + least; i++) {
        if (marks[i].stage == SP_STAGE_PEAK &&
            marks[i].strength >= WEAKEST_SHARE * forecast->strength) {
            nearest = &marks[i];
            least = fabs(nearest->time - forecast->peak);
        }
    }
    return nearest;
}

spi_forecast_outcome spi_judge_forecast(const spi_run_region *region,
                                        const spi_run_forecast *forecast, double until) {
    if (forecast->withdrawn || forecast->replaced) {
        return (spi_forecast_outcome){forecast->withdrawn ? SPI_VERDICT_WITHDRAWN
                                                          : SPI_VERDICT_REPLACED};
    }
    const spi_run_mark *peak = nearest_peak(region, forecast);
    if (peak) {
        return (spi_forecast_outcome){SPI_VERDICT_CAME, peak->time};
    }
    return (spi_forecast_outcome){forecast->peak <= until ? SPI_VERDICT_MISSED
                                                          : SPI_VERDICT_AWAITED};
}

spi_forecast_score spi_score_forecasts(const spi_run *run) {
    spi_forecast_score score = {0};
    for (size_t r = 0; r < run->region_count; r++) {
        size_t count = 0;
        const spi_run_forecast *forecasts = spi_run_forecasts(&run->regions[r], &count);
        for (size_t i = 0; i < count; i++) {
            spi_forecast_outcome outcome =
                spi_judge_forecast(&run->regions[r], &forecasts[i], run->last_time);
            if (outcome.verdict == SPI_VERDICT_CAME) {
                double error = fabs(outcome.peak - forecasts[i].peak);
                score.mean_error += (error - score.mean_error) / (double)++score.came;
                score.worst_error = fmax(score.worst_error, error);
            }
            score.withdrawn += outcome.verdict == SPI_VERDICT_WITHDRAWN;
            score.missed += outcome.verdict == SPI_VERDICT_MISSED;
        }
    }
    return score;
}

static spi_forecast_shown part_between(const spi_run_forecast *forecast, double start, double end) {
    bool in_stroke = forecast->start < end && forecast->end >= start;
    if (forecast->withdrawn) {
        return in_stroke ? SPI_SHOWN_WITHDRAWN : SPI_SHOWN_NOTHING;
    }
    if (forecast->peak >= start && forecast->peak < end) {
        return SPI_SHOWN_PEAK;
    }
    if (fabs((start + end) / 2 - forecast->peak) <= forecast->spread) {
        return SPI_SHOWN_SPREAD;
    }
    return in_stroke ? SPI_SHOWN_STROKE : SPI_SHOWN_NOTHING;
}

spi_forecast_shown spi_forecast_shown_between(const spi_run_region *region, double start,
                                              double end) {
    size_t count = 0;
    const spi_run_forecast *forecasts = spi_run_forecasts(region, &count);
    spi_forecast_shown most = SPI_SHOWN_NOTHING;
    for (size_t i = 0; i < count; i++) {
        spi_forecast_shown part = part_between(&forecasts[i], start, end);
        most = part > most ? part : most;
    }
    return most;
}
