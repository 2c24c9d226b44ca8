#include "client/calibration/strikes.h"

#include <math.h>

#include "base/memory.h"
#include "client/calibration/local_play.h"
#include "core/hits/clues.h"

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

/* A weapon's tip only repeats the strikes of its hand. */
static bool is_held(const sp_profile *profile, const sp_strike *strike) {
    return profile->regions[spi_profile_spec_find_region(profile, strike->region)].held_by != NULL;
}

static bool is_a_hit(const sp_strike *strike, const spi_clip_hits *hits) {
    for (const sp_hit *hit = hits->items; hit < hits->items + hits->count; hit++) {
        if (hit->region == strike->region && hit->open <= strike->peak &&
            strike->peak <= hit->close) {
            return true;
        }
    }
    return false;
}

bool spi_find_strikes(const sp_profile *profile, const spi_performance *performance,
                      const spi_clip_hits *hits, spi_clip_strikes *found, spi_error *error) {
    *found = (spi_clip_strikes){0};
    if (hits->count == 0 && spi_clues_read(performance->clip->name).named_as != SPI_NAMED_RANGED) {
        return true;
    }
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
        if (!is_held(profile, &learned[i])) {
            weakest = fmaxf(weakest, SPI_WEAKEST_STRIKE_SHARE * learned[i].strength);
        }
    }
    float start = (float)spi_performance_start(performance);
    for (const sp_strike *each = learned; each < learned + count; each++) {
        sp_strike strike = {each->size,
                            each->region,
                            milliseconds(start + each->start),
                            milliseconds(start + each->peak),
                            milliseconds(start + each->end),
                            roundf(each->strength * 100) / 100};
        if (!is_held(profile, each) && (each->strength >= weakest || is_a_hit(&strike, hits))) {
            insert_by_peak(found, strike);
        }
    }
    return true;
}
