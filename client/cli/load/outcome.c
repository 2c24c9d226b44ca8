#include "client/cli/load/outcome.h"

#include <inttypes.h>
#include <math.h>

static const double BUSY_SHARE = 0.9;

void spi_outcome_fault(spi_outcome *outcome, uint64_t *counter, const char *format, ...) {
    ++*counter;
    if (!outcome->fault.message[0]) {
        va_list arguments;
        va_start(arguments, format);
        spi_fail_with_list(&outcome->fault, format, arguments);
        va_end(arguments);
    }
}

bool spi_outcome_check(const spi_outcome *outcome, spi_error *error) {
    if (outcome->fault.message[0]) {
        return spi_fail(error, "%s", outcome->fault.message);
    }
    return outcome->ticks_lost == 0 ||
           spi_fail(error, "%" PRIu64 " ticks were due and never answered; %s did not keep up",
                    outcome->ticks_lost,
                    spi_outcome_tool_bound(outcome) ? "this tool" : "the server");
}

bool spi_outcome_kept_up(const spi_outcome *outcome) {
    return outcome->ticks_lost == 0 &&
           spi_histogram_percentile(&outcome->latency, 99) <= 1 / outcome->workload.hertz;
}

bool spi_outcome_tool_bound(const spi_outcome *outcome) {
    double latency = spi_histogram_percentile(&outcome->latency, 99);
    double lateness = spi_histogram_percentile(&outcome->lateness, 99);
    return (outcome->cpu_share > BUSY_SHARE && !spi_outcome_kept_up(outcome)) ||
           lateness > fmax(latency, 1 / outcome->workload.hertz) / 2;
}

void spi_search_take(spi_search *search, const spi_outcome *outcome) {
    if (spi_outcome_kept_up(outcome)) {
        search->capacity = search->next;
    } else {
        search->too_many = search->next;
        search->tool_bound = spi_outcome_tool_bound(outcome);
    }
    size_t capacity = search->capacity;
    if (search->too_many) {
        size_t gap = search->too_many - capacity;
        search->next = gap > 1 && gap > capacity / 20 ? capacity + gap / 2 : 0;
    } else if (capacity < search->ceiling) {
        search->next = 2 * capacity < search->ceiling ? 2 * capacity : search->ceiling;
    } else {
        search->next = 0;
    }
}
