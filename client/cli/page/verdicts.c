#include "client/cli/page/verdicts.h"

#include <inttypes.h>
#include <jansson.h>

#include "client/cli/run/forecast_score.h"

/* A strike is not called missed while its peak may only be late, or not yet told. */
static const double GRACE_SECONDS = 0.35;
/* After this long, no peak or withdrawal changes a verdict. */
static const double SETTLED_SECONDS = 1;

static const char *const NAMES[] = {
    [SPI_VERDICT_AWAITED] = "awaited",   [SPI_VERDICT_CAME] = "came",
    [SPI_VERDICT_MISSED] = "missed",     [SPI_VERDICT_WITHDRAWN] = "withdrawn",
    [SPI_VERDICT_REPLACED] = "replaced",
};

static bool add_forecast(spi_run *recent, const Sixphase__V1__Forecast *told) {
    sp_event event = {SP_EVENT_FORECAST, .forecast = {.region = told->region,
                                                      .context = told->context,
                                                      .montage = told->montage,
                                                      .stroke_start = told->stroke_start,
                                                      .peak_time = told->peak_time,
                                                      .stroke_end = told->stroke_end,
                                                      .strength = told->strength,
                                                      .spread = told->spread,
                                                      .strike = told->strike,
                                                      .withdrawn = told->withdrawn != 0}};
    return spi_run_add_event(recent, &event);
}

static bool add_peak(spi_run *recent, const Sixphase__V1__PhaseResponse *told) {
    sp_event event = {SP_EVENT_RESPONSE, .response = {.region = told->region,
                                                      .context = "",
                                                      .time = told->time,
                                                      .stage = SP_STAGE_PEAK,
                                                      .strength = told->strength}};
    return spi_run_add_event(recent, &event);
}

static bool add_reply(spi_run *recent, const Sixphase__V1__TickReply *reply) {
    bool kept = true;
    for (size_t i = 0; kept && i < reply->n_forecasts; i++) {
        kept = add_forecast(recent, reply->forecasts[i]);
    }
    for (size_t i = 0; kept && i < reply->n_responses; i++) {
        kept = reply->responses[i]->stage != SIXPHASE__V1__STAGE__STAGE_PEAK ||
               add_peak(recent, reply->responses[i]);
    }
    return kept;
}

/* NULL if memory ran out, or a time is not finite. */
static json_t *describe(const spi_run_region *region, const spi_run_forecast *forecast,
                        double now) {
    spi_forecast_outcome outcome = spi_judge_forecast(region, forecast, now - GRACE_SECONDS);
    json_t *strike = json_sprintf("%" PRIu32 " of %" PRIu64 " %s", forecast->strike,
                                  forecast->montage, forecast->context);
    return json_pack("{s:s,s:o,s:f,s:f,s:f,s:f,s:s,s:o*}", "region", region->name, "strike", strike,
                     "start", forecast->start, "peak", forecast->peak, "end", forecast->end,
                     "spread", (double)forecast->spread, "outcome", NAMES[outcome.verdict], "came",
                     outcome.verdict == SPI_VERDICT_CAME ? json_real(outcome.peak) : NULL);
}

/* Appends each forecast's verdict, and then forgets those that are final. */
static void judge_region(spi_run_region *region, double now, json_t *verdicts) {
    spi_run_forecast *all = (spi_run_forecast *)region->forecasts.bytes;
    size_t kept = 0;
    for (size_t i = 0; i < region->forecasts.size / sizeof *all; i++) {
        (void)json_array_append_new(verdicts, describe(region, &all[i], now));
        if (!all[i].withdrawn && !all[i].replaced && now < all[i].end + SETTLED_SECONDS) {
            all[kept++] = all[i];
        }
    }
    region->forecasts.size = kept * sizeof *all;

    double needed = now;
    for (size_t i = 0; i < kept; i++) {
        needed = all[i].peak < needed ? all[i].peak : needed;
    }
    size_t stale = spi_run_marks_before(region, needed - SETTLED_SECONDS);
    spi_buffer_consume(&region->marks, stale * sizeof(spi_run_mark));
}

static void start_afresh(spi_run *recent) {
    spi_run_free(recent);
    *recent = (spi_run){0};
}

char *spi_page_verdicts(spi_run *recent, const Sixphase__V1__SessionUpdate *update) {
    const Sixphase__V1__Snapshot *pose = update->session ? update->session->last_pose : NULL;
    /* What was lost may have held a peak or a withdrawal, and a reset brings another clock. */
    if (update->dropped > 0 || !pose || pose->time < recent->last_time) {
        start_afresh(recent);
    }
    /* A character that is opened anew, again and again, can use up a run's room for regions. */
    if (update->reply && !add_reply(recent, update->reply)) {
        start_afresh(recent);
    }
    json_t *verdicts = json_array();
    if (pose) {
        recent->last_time = pose->time;
        for (size_t i = 0; i < recent->region_count; i++) {
            judge_region(&recent->regions[i], pose->time, verdicts);
        }
    }
    char *json = json_dumps(verdicts, JSON_COMPACT);
    json_decref(verdicts);
    return json;
}
