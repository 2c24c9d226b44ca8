#include "client/cli/calibrate/strikes.h"

#include <math.h>

#include "base/memory.h"
#include "client/cli/calibrate/local_play.h"

static float milliseconds(float time) {
    return time > 0 ? roundf(time * 1000) / 1000 : 0;
}

static void insert_by_peak(spi_clip_strikes *found, sp_strike strike) {
    size_t place = found->count++;
    for (; place > 0 && found->items[place - 1].peak > strike.peak; place--) {
        found->items[place] = found->items[place - 1];
    }
    found->items[place] = strike;
}

bool spi_find_strikes(const sp_profile *profile, const spi_performance *performance,
                      spi_clip_strikes *found, spi_error *error) {
    *found = (spi_clip_strikes){0};
    spi_learned_montage montage = {profile};
    if (spi_local_play_length(performance) > 0 &&
        !spi_learn_montage(performance, &montage, error)) {
        return false;
    }
    const sp_strike *learned = montage.strikes;
    size_t count = montage.count;
    if (count == 0) {
        return true;
    }
    found->items = spi_allocate_zeroed(NULL, count, sizeof *found->items);
    if (!found->items) {
        return spi_fail(error, "there is no memory for its strikes");
    }
    float weakest = SPI_WEAKEST_STRIKE;
    for (size_t i = 0; i < count; i++) {
        weakest = fmaxf(weakest, SPI_WEAKEST_STRIKE_SHARE * learned[i].strength);
    }
    for (const sp_strike *each = learned; each < learned + count; each++) {
        if (each->strength >= weakest) {
            insert_by_peak(found, (sp_strike){each->size, each->region, milliseconds(each->start),
                                              milliseconds(each->peak), milliseconds(each->end),
                                              roundf(each->strength * 100) / 100});
        }
    }
    return true;
}
