#include "core/analysis/learned_strokes.h"

#include <math.h>
#include <string.h>

#include "core/model/number.h"

/* A stroke is a strike if it has this share of the speed of its region's fastest. */
#define STRIKE_SHARE 0.8f
/* Or this share, if it peaks in a hit's window: a combo's lighter hits are strikes too. */
#define HIT_SHARE 0.5f
/* Seconds within which two plays' peaks are of the same stroke. */
#define SAME_STROKE 0.09f
/* Seconds off by which two plays in a row, in the same direction, mean that a strike was moved. */
#define MOVED 0.02f
/* Seconds of spread for a strike that a play did not make at all. */
#define NO_SUCH_STROKE 1.0f

enum {
    PLAYS_AVERAGED = 4,
    MISSES_FORGIVEN = 1, /* one odd play, such as a stagger, unlearns nothing */
};

typedef struct known_stroke {
    spi_strike strike;
    float last_offset; /* of the last play's peak from this one */
    uint8_t plays;     /* that it is a mean of */
    uint8_t misses;    /* in a row, of plays that covered it */
    bool trusted;      /* it is not just one play's departure from the others */
} known_stroke;

/* One region of an action, while a play is merged into it. */
typedef struct region_study {
    known_stroke known[2 * SPI_MAX_STRIKES];
    size_t known_count;
    const spi_seen_stroke *seen[SPI_MAX_STRIKES];
    size_t seen_count;
    uint32_t known_matched; /* as bits */
    uint32_t seen_matched;
} region_study;

static void widen(known_stroke *known, float offset) {
    float weight = 1 / (float)(known->plays < PLAYS_AVERAGED ? known->plays : PLAYS_AVERAGED);
    float variance = known->strike.spread * known->strike.spread;
    known->strike.spread = sqrtf(variance + (offset * offset - variance) * weight);
}

/* Moves a time that goes with the peak toward what was seen, or along with the peak if none was. */
static float follow_peak(float known, float seen, float shift, float weight) {
    return known + (isnan(seen) ? shift : (seen - known) * weight);
}

static void reinforce(known_stroke *known, const spi_seen_stroke *seen) {
    spi_strike *strike = &known->strike;
    float offset = seen->peak - strike->peak;
    widen(known, offset);
    bool moved = fabsf(offset) > MOVED && offset * known->last_offset > MOVED * fabsf(offset);
    if (known->plays < PLAYS_AVERAGED) {
        known->plays++;
    }
    float weight = moved ? 1 : 1 / (float)known->plays;
    strike->peak += offset * weight;
    strike->start = follow_peak(strike->start, seen->start, offset * weight, weight);
    strike->end = follow_peak(strike->end, seen->end, offset * weight, weight);
    strike->start = spi_minf(strike->start, strike->peak);
    strike->end = spi_maxf(strike->end, strike->peak);
    strike->strength += (seen->strength - strike->strength) * spi_maxf(weight, 0.5f);
    known->last_offset = moved ? 0 : offset;
    known->misses = 0;
    known->trusted = true;
}

/* A known stroke and a seen one that may be the same. */
typedef struct pairing {
    float difference;
    uint8_t known;
    uint8_t seen;
} pairing;

static size_t list_pairings(const region_study *study, pairing *pairings) {
    size_t count = 0;
    for (uint8_t k = 0; k < study->known_count; k++) {
        const spi_strike *strike = &study->known[k].strike;
        for (uint8_t s = 0; s < study->seen_count; s++) {
            const spi_seen_stroke *seen = study->seen[s];
            float apart = fabsf(seen->peak - strike->peak) / SAME_STROKE;
            if (apart <= 1) {
                float unlike = fabsf(seen->strength - strike->strength) /
                               spi_maxf(seen->strength, strike->strength);
                pairings[count++] = (pairing){apart + 2 * unlike, k, s};
            }
        }
    }
    return count;
}

/* Pairs the two that are most alike, so that a shoulder does not take a strike's place. */
static bool match_closest(region_study *study, const pairing *pairings, size_t count) {
    const pairing *best = NULL;
    for (const pairing *each = pairings; each < pairings + count; each++) {
        if (!((study->known_matched >> each->known | study->seen_matched >> each->seen) & 1) &&
            each->difference < (best ? best->difference : INFINITY)) {
            best = each;
        }
    }
    if (!best) {
        return false;
    }
    study->known_matched |= 1U << best->known;
    study->seen_matched |= 1U << best->seen;
    reinforce(&study->known[best->known], study->seen[best->seen]);
    return true;
}

/* How far off a forecast of one stroke would have been, had the other come instead. */
static float miss_by(float least, float peak, float strength, float other_peak, float other) {
    bool alike = other > strength / 2 && strength > other / 2;
    return alike ? spi_minf(least, fabsf(peak - other_peak)) : least;
}

static known_stroke discover(const region_study *study, size_t earlier_count,
                             const spi_seen_stroke *seen, bool contradicts) {
    float rise = seen->peak - seen->start;
    float fall = seen->end - seen->peak;
    rise = isnan(rise) ? fall : rise;
    fall = isnan(fall) ? rise : fall;
    known_stroke known = {
        {seen->peak - (isnan(rise) ? 0 : rise), seen->peak, seen->peak + (isnan(fall) ? 0 : fall),
         seen->strength, contradicts ? NO_SUCH_STROKE : 0, seen->region},
        .plays = 1,
        .trusted = !contradicts,
    };
    for (size_t k = 0; k < earlier_count; k++) {
        const spi_strike *other = &study->known[k].strike;
        known.strike.spread =
            miss_by(known.strike.spread, seen->peak, seen->strength, other->peak, other->strength);
    }
    return known;
}

static void count_miss(const region_study *study, known_stroke *known) {
    float offset = NO_SUCH_STROKE;
    for (size_t s = 0; s < study->seen_count; s++) {
        offset = miss_by(offset, known->strike.peak, known->strike.strength, study->seen[s]->peak,
                         study->seen[s]->strength);
    }
    widen(known, offset);
    known->misses++;
}

static void remove_known(region_study *study, size_t index) {
    study->known[index] = study->known[--study->known_count];
}

/* When a trusted stroke goes, the animation has changed, and what came instead is believed. */
static void prune(region_study *study) {
    bool changed = false;
    bool any_trusted = false;
    for (size_t k = study->known_count; k-- > 0;) {
        const known_stroke *known = &study->known[k];
        if (known->misses > (known->trusted ? MISSES_FORGIVEN : 0)) {
            changed |= known->trusted;
            remove_known(study, k);
        } else {
            any_trusted |= known->trusted;
        }
    }
    for (size_t k = 0; k < study->known_count; k++) {
        study->known[k].trusted |= changed || !any_trusted;
    }
    while (study->known_count > SPI_MAX_STRIKES) {
        size_t weakest = 0;
        for (size_t k = 1; k < study->known_count; k++) {
            bool weaker = study->known[k].strike.strength < study->known[weakest].strike.strength;
            weakest = weaker ? k : weakest;
        }
        remove_known(study, weakest);
    }
}

static void merge(region_study *study, const spi_seen_play *play, spi_stretch known) {
    pairing pairings[SPI_MAX_STRIKES * SPI_MAX_STRIKES];
    size_t pairing_count = list_pairings(study, pairings);
    while (match_closest(study, pairings, pairing_count)) {
    }
    size_t earlier_count = study->known_count;
    for (size_t k = 0; k < earlier_count; k++) {
        float peak = study->known[k].strike.peak;
        if (!(study->known_matched >> k & 1) && peak > play->from && peak < play->to) {
            count_miss(study, &study->known[k]);
        }
    }
    for (size_t s = 0; s < study->seen_count; s++) {
        const spi_seen_stroke *seen = study->seen[s];
        if (!(study->seen_matched >> s & 1)) {
            bool contradicts = seen->peak > known.from && seen->peak < known.to;
            study->known[study->known_count++] = discover(study, earlier_count, seen, contradicts);
        }
    }
    prune(study);
}

/* What lies between two stretches that do not meet is not known. */
static void extend(spi_stretch *known, spi_stretch covered) {
    if (covered.to <= covered.from) {
        return;
    }
    if (known->to > known->from && covered.from <= known->to && covered.to >= known->from) {
        *known =
            (spi_stretch){spi_minf(known->from, covered.from), spi_maxf(known->to, covered.to)};
    } else if (covered.to - covered.from > known->to - known->from) {
        *known = covered;
    }
}

static void learn_region(spi_learned_strokes *strokes, const spi_seen_play *play, uint32_t region) {
    region_study study;
    study.known_count = study.seen_count = study.known_matched = study.seen_matched = 0;
    for (size_t i = 0; i < play->stroke_count && study.seen_count < SPI_MAX_STRIKES; i++) {
        if (play->strokes[i].region == region) {
            study.seen[study.seen_count++] = &play->strokes[i];
        }
    }
    if (!spi_buffer_reserve(&strokes->items, study.seen_count * sizeof(known_stroke))) {
        return;
    }
    /* The region's strokes are taken out, and put back at the end. */
    known_stroke *all = (known_stroke *)strokes->items.bytes;
    size_t others = 0;
    for (size_t i = 0; i < strokes->items.size / sizeof *all; i++) {
        if (all[i].strike.region == region) {
            study.known[study.known_count++] = all[i];
        } else {
            all[others++] = all[i];
        }
    }
    merge(&study, play, strokes->known[region]);
    extend(&strokes->known[region], (spi_stretch){play->from, play->to});
    memcpy(all + others, study.known, study.known_count * sizeof *all);
    strokes->items.size = (others + study.known_count) * sizeof *all;
}

void spi_learn_strokes(spi_learned_strokes *strokes, const spi_seen_play *play) {
    for (spi_region_set regions = play->regions; regions;) {
        learn_region(strokes, play, spi_pop_bit(&regions));
    }
}

void spi_learn_strikes(spi_learned_strokes *strokes, const spi_strike *strikes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        known_stroke known = {strikes[i], .plays = 1, .trusted = true};
        spi_buffer_append(&strokes->items, &known, sizeof known);
    }
}

static float least_share(const spi_strike *stroke, const spi_hit_list *hits) {
    for (uint32_t i = 0; hits && i < hits->count; i++) {
        const spi_hit *hit = &hits->items[i];
        if (hit->region == stroke->region && hit->open <= stroke->peak &&
            stroke->peak <= hit->close) {
            return HIT_SHARE;
        }
    }
    return STRIKE_SHARE;
}

size_t spi_learned_strikes(const spi_learned_strokes *strokes, const spi_hit_list *hits,
                           spi_strike *strikes) {
    const known_stroke *all = (const known_stroke *)strokes->items.bytes;
    size_t total = strokes->items.size / sizeof *all;
    float fastest[SPI_MAX_REGIONS] = {0};
    for (size_t i = 0; i < total; i++) {
        float *top = &fastest[all[i].strike.region];
        *top = all[i].trusted ? spi_maxf(*top, all[i].strike.strength) : *top;
    }
    size_t count = 0;
    for (size_t i = 0; i < total; i++) {
        const spi_strike *strike = &all[i].strike;
        if (all[i].trusted && spi_strike_times_hold(strike->start, strike->peak, strike->end) &&
            strike->strength >= least_share(strike, hits) * fastest[strike->region]) {
            strikes[count++] = all[i].strike;
        }
    }
    spi_strikes_order(strikes, count);
    return count;
}
