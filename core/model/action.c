#include "core/model/action.h"

#include <stdlib.h>

#include "base/memory.h"
#include "core/model/limits.h"
#include "core/model/number.h"

bool spi_strike_times_hold(float start, float peak, float end) {
    return start > -SPI_LONGEST_ACTION && start <= peak && peak > 0 && peak <= end &&
           end < SPI_LONGEST_ACTION;
}

static double time_of(float position, spi_clock clock) {
    return clock.time + ((double)position - clock.position) / clock.rate;
}

sp_forecast spi_strike_foretell(const spi_strike *strike, spi_clock clock) {
    return (sp_forecast){
        .stroke_start = time_of(strike->start, clock),
        .peak_time = time_of(strike->peak, clock),
        .stroke_end = time_of(strike->end, clock),
        .strength = spi_narrow((double)strike->strength * clock.rate),
        .spread = spi_narrow((double)strike->spread / clock.rate),
        .strike = strike->number,
    };
}

/* Every field has a say, so that the order is the same with any qsort. */
static int compare_keys(const float keys[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

static int compare_strikes(const void *left, const void *right) {
    const spi_strike *a = left;
    const spi_strike *b = right;
    const float keys[][2] = {{a->region, b->region},     {a->peak, b->peak},
                             {a->start, b->start},       {a->end, b->end},
                             {a->strength, b->strength}, {a->spread, b->spread}};
    return compare_keys(keys, SPI_COUNT(keys));
}

static int compare_hits(const void *left, const void *right) {
    const spi_hit *a = left;
    const spi_hit *b = right;
    const float keys[][2] = {{a->open, b->open},
                             {a->region, b->region},
                             {a->close, b->close},
                             {a->strength, b->strength}};
    return compare_keys(keys, SPI_COUNT(keys));
}

void spi_strikes_order(spi_strike *strikes, size_t count) {
    if (count > 1) {
        qsort(strikes, count, sizeof *strikes, compare_strikes);
    }
    for (size_t i = 0; i < count; i++) {
        bool follows = i > 0 && strikes[i - 1].region == strikes[i].region;
        strikes[i].number = follows ? (uint8_t)(strikes[i - 1].number + 1) : 1;
    }
}

void spi_hits_order(spi_hit *hits, size_t count) {
    if (count > 1) {
        qsort(hits, count, sizeof *hits, compare_hits);
    }
}
