#include "client/cli/load/report.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

static const struct {
    const char *name;
    double percent;
} PERCENTILES[] = {{"p50", 50}, {"p90", 90}, {"p99", 99}, {"p999", 99.9}, {"max", 100}};

static double milliseconds(const spi_histogram *histogram, double percent) {
    return 1000 * spi_histogram_percentile(histogram, percent);
}

static double each_second(const spi_outcome *outcome, uint64_t count) {
    return round((double)count / outcome->elapsed);
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

/* NULL if the search met none. */
static const char *limit_of(const spi_search *search) {
    const char *limit = search->tool_bound ? "tool" : "server";
    return search->too_many ? limit : NULL;
}

void spi_print_load_progress(spi_terminal *terminal, const spi_outcome *outcome) {
    spi_print(terminal, "%3.0f of %g s: %" PRIu64 " of %" PRIu64 " ticks answered, p99 %.2f ms\n",
              outcome->elapsed, outcome->workload.seconds, outcome->ticks_answered,
              outcome->ticks_sent, milliseconds(&outcome->latency, 99));
}

void spi_print_load_verdict(spi_terminal *terminal, const spi_outcome *outcome) {
    const char *culprit =
        spi_outcome_tool_bound(outcome) ? "too many for this tool" : "too many for the server";
    spi_print(terminal, "%6zu character%s: p99 %.2f ms, %s\n", outcome->workload.characters,
              plural(outcome->workload.characters), milliseconds(&outcome->latency, 99),
              spi_outcome_kept_up(outcome) ? "within a frame" : culprit);
}

static void print_percentiles(spi_terminal *terminal, const char *label,
                              const spi_histogram *histogram) {
    spi_print(terminal, "%-16s", label);
    for (size_t i = 0; i < SPI_COUNT(PERCENTILES); i++) {
        if (histogram->count) {
            spi_print(terminal, " %9.2f", milliseconds(histogram, PERCENTILES[i].percent));
        } else {
            spi_print(terminal, " %9s", "-");
        }
    }
    spi_print(terminal, "\n");
}

static void print_timing(spi_terminal *terminal, const spi_outcome *outcome) {
    spi_print_styled(terminal, SPI_STYLE_FAINT, "%-16s", "milliseconds");
    for (size_t i = 0; i < SPI_COUNT(PERCENTILES); i++) {
        spi_print_styled(terminal, SPI_STYLE_FAINT, " %9s", PERCENTILES[i].name);
    }
    spi_print(terminal, "\n");
    print_percentiles(terminal, "Latency", &outcome->latency);
    print_percentiles(terminal, "Tool's lateness", &outcome->lateness);
}

static void print_counts(spi_terminal *terminal, const spi_outcome *outcome) {
    spi_print(terminal, "Ticks       %" PRIu64 " sent, %" PRIu64 " answered, %" PRIu64 " lost\n",
              outcome->ticks_sent, outcome->ticks_answered, outcome->ticks_lost);
    spi_print(
        terminal, "A second    %.0f ticks, %.0f snapshots, %.0f hit windows, %.0f responses\n",
        each_second(outcome, outcome->ticks_answered), each_second(outcome, outcome->play_rates),
        each_second(outcome, outcome->hit_windows), each_second(outcome, outcome->responses));
    spi_print(terminal,
              "Faults      mismatches %" PRIu64 ", refusals %" PRIu64 ", disconnects %" PRIu64 "\n",
              outcome->mismatches, outcome->refusals, outcome->disconnects);
    spi_print(terminal, "Tool's CPU  %.0f%% of a core\n", 100 * outcome->cpu_share);
}

static void print_capacity(spi_terminal *terminal, const spi_search *search) {
    spi_print_styled(terminal, SPI_STYLE_BOLD, "Capacity: %s%zu character%s.",
                     search->next || !search->too_many ? "at least " : "", search->capacity,
                     plural(search->capacity));
    if (limit_of(search)) {
        spi_print(terminal, " At %zu, the %s was the limit.", search->too_many, limit_of(search));
    }
    spi_print(terminal, "\n");
}

void spi_print_load_report(spi_terminal *terminal, const spi_outcome *outcome,
                           const spi_search *search) {
    const spi_workload *workload = &outcome->workload;
    spi_print_styled(terminal, SPI_STYLE_BOLD, "%zu character%s on %zu connection%s at %g Hz",
                     workload->characters, plural(workload->characters), workload->connections,
                     plural(workload->connections), workload->hertz);
    spi_print(terminal, ", for %.1f s%s\n\n", outcome->elapsed,
              outcome->interrupted ? " until interrupted" : "");
    print_timing(terminal, outcome);
    spi_print(terminal, "\n");
    print_counts(terminal, outcome);
    spi_print(terminal, "\n");
    if (search) {
        print_capacity(terminal, search);
    } else if (spi_outcome_tool_bound(outcome)) {
        spi_print_styled(terminal, SPI_STYLE_YELLOW, "This tool was the bottleneck.");
        spi_print(terminal, " Give it a core of its own, or run several.\n");
    } else {
        spi_print(terminal, "The server %s within a frame of %.1f ms.\n",
                  spi_outcome_kept_up(outcome) ? "kept p99" : "did not answer",
                  1000 / workload->hertz);
    }
}

/* An object that remembers whether any of its fields could not be set. */
typedef struct fields {
    json_t *object;
    bool failed;
} fields;

static void put(fields *to, const char *name, json_t *value) {
    to->failed |= json_object_set_new(to->object, name, value) != 0;
}

static void put_count(fields *to, const char *name, uint64_t count) {
    put(to, name, json_integer((json_int_t)count));
}

static void put_percentiles(fields *to, const char *name, const spi_histogram *histogram) {
    fields inner = {.object = json_object()};
    for (size_t i = 0; i < SPI_COUNT(PERCENTILES); i++) {
        double value = milliseconds(histogram, PERCENTILES[i].percent);
        put(&inner, PERCENTILES[i].name, histogram->count ? json_real(value) : json_null());
    }
    put(to, name, inner.object);
    to->failed |= inner.failed;
}

static void put_outcome(fields *to, const spi_outcome *outcome) {
    put_count(to, "characters", outcome->workload.characters);
    put_count(to, "connections", outcome->workload.connections);
    put(to, "hertz", json_real(outcome->workload.hertz));
    put(to, "seconds", json_real(outcome->elapsed));
    put(to, "interrupted", json_boolean(outcome->interrupted));
    put_count(to, "ticks_sent", outcome->ticks_sent);
    put_count(to, "ticks_answered", outcome->ticks_answered);
    put_count(to, "ticks_lost", outcome->ticks_lost);
    put_count(to, "responses", outcome->responses);
    put_count(to, "hit_windows", outcome->hit_windows);
    put_count(to, "refusals", outcome->refusals);
    put_count(to, "mismatches", outcome->mismatches);
    put_count(to, "disconnects", outcome->disconnects);
    put_count(to, "snapshots_per_second", (uint64_t)each_second(outcome, outcome->play_rates));
    put_percentiles(to, "latency_ms", &outcome->latency);
    put(to, "tool_was_bottleneck", json_boolean(spi_outcome_tool_bound(outcome)));
}

bool spi_print_load_json(spi_terminal *terminal, const spi_outcome *outcome,
                         const spi_search *search, spi_error *error) {
    fields report = {.object = json_object()};
    put_outcome(&report, outcome);
    if (search) {
        put_count(&report, "capacity", search->capacity);
        put(&report, "limited_by", json_pack("s?", limit_of(search)));
    }
    char *line =
        report.failed ? NULL : json_dumps(report.object, JSON_COMPACT | JSON_REAL_PRECISION(6));
    json_decref(report.object);
    if (!line) {
        return spi_fail(error, "there is no memory for the report");
    }
    spi_print(terminal, "%s\n", line);
    free(line);
    return true;
}
