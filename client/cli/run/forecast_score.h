/* A run's forecasts beside what happened. The terminal, the plots and the page all judge here. */
#ifndef SPI_CLI_FORECAST_SCORE_H
#define SPI_CLI_FORECAST_SCORE_H

#include "client/cli/run/run.h"

bool spi_run_has_forecasts(const spi_run *run);

typedef enum spi_verdict {
    SPI_VERDICT_AWAITED,
    SPI_VERDICT_CAME,
    SPI_VERDICT_MISSED,
    SPI_VERDICT_WITHDRAWN,
    SPI_VERDICT_REPLACED,
} spi_verdict;

typedef struct spi_forecast_outcome {
    spi_verdict verdict;
    double peak; /* when the strike came, if it did */
} spi_forecast_outcome;

/* A forecast is borne out by the nearest peak within a quarter of a second that has at least half
 * the strength foretold. With none, it is missed if it was due by `until`. */
spi_forecast_outcome spi_judge_forecast(const spi_run_region *region,
                                        const spi_run_forecast *forecast, double until);

typedef struct spi_forecast_score {
    size_t came;
    size_t missed; /* not counting those that the run ended too soon for */
    size_t withdrawn;
    double mean_error; /* seconds between the peak foretold and the one that came */
    double worst_error;
} spi_forecast_score;

spi_forecast_score spi_score_forecasts(const spi_run *run);

/* What was foretold from `start` until just before `end`. The later of these tells more. */
typedef enum spi_forecast_shown {
    SPI_SHOWN_NOTHING,
    SPI_SHOWN_WITHDRAWN,
    SPI_SHOWN_STROKE,
    SPI_SHOWN_SPREAD,
    SPI_SHOWN_PEAK,
} spi_forecast_shown;

spi_forecast_shown spi_forecast_shown_between(const spi_run_region *region, double start,
                                              double end);

#endif
