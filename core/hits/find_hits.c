#include "core/hits/find_hits.h"

#include "core/hits/blows.h"

/* The evidence that an action of each name needs to count as an attack. */
static const float BARS[] = {
    [SPI_NAMED_ATTACK] = 0.005f, [SPI_NAMED_COMBAT] = 0.2f, [SPI_NAMED_NOTHING] = 1,
    [SPI_NAMED_MOVE] = 5,        [SPI_NAMED_RANGED] = 15,   [SPI_NAMED_HARMLESS] = 15,
};
/* Part of a play may not hold the attack that its name promises. */
static const float PARTIAL_BAR = 0.25f;

/* In seconds. */
static const float SHORTEST_TRACE = 0.03f;
static const float LEAD = 0.02f;          /* so that a foe who stands close is not missed */
static const float FOLLOW_THROUGH = 0.1f; /* for which game developers leave a window open */
static const float LEAST_GAP = 0.05f;     /* two blows of one limb that come closer are one */

static const float SUREST = 0.99f;
static const float MOST_DOUBT = 0.5f;       /* that a close call between strokes takes away */
static const float AGAINST_ITS_NAME = 0.5f; /* how sure it is at most that an "attack" is none */

static spi_hit hit_of(const spi_stroke *blow, const spi_figure *figure) {
    return (spi_hit){spi_maxf(spi_figure_time(figure, blow->open) - LEAD, 0),
                     spi_figure_time(figure, blow->close), blow->speed,
                     (uint8_t)blow->striker->region};
}

static spi_hit *last_of_region(spi_verdict *verdict, uint8_t region) {
    for (uint32_t i = verdict->count; i-- > 0;) {
        if (verdict->hits[i].region == region) {
            return &verdict->hits[i];
        }
    }
    return NULL;
}

/* Hits come in order, and close where their blows are spent. */
static void add_hit(spi_verdict *verdict, spi_hit hit, float latest) {
    spi_hit *earlier = last_of_region(verdict, hit.region);
    hit.close = spi_minf(hit.close + FOLLOW_THROUGH, latest);
    if (hit.close <= hit.open || hit.close >= SPI_LONGEST_ACTION) {
        return;
    }
    if (earlier &&
        hit.open < spi_maxf(earlier->close - FOLLOW_THROUGH, earlier->open) + LEAST_GAP) {
        earlier->close = spi_maxf(earlier->close, hit.close);
        earlier->strength = spi_maxf(earlier->strength, hit.strength);
        return;
    }
    if (earlier) {
        earlier->close = spi_minf(earlier->close, hit.open - LEAD);
    }
    verdict->hits[verdict->count++] = hit;
}

static void open_windows(spi_verdict *verdict, const spi_blows *blows, const spi_figure *figure) {
    const spi_trace *trace = figure->trace;
    spi_hit hits[SP_MAX_HITS];
    for (uint32_t i = 0; i < blows->count; i++) {
        hits[i] = hit_of(blows->items[i], figure);
    }
    spi_hits_order(hits, blows->count);
    for (uint32_t i = 0; i < blows->count; i++) {
        add_hit(verdict, hits[i], trace->cut_short ? FLT_MAX : trace->times[trace->count - 1]);
    }
}

/* The odds on an attack are the square of its evidence over its name's bar. */
static void judge(spi_verdict *verdict, const spi_blows *blows, const spi_figure *figure,
                  spi_named_as named_as) {
    bool partial = figure->trace->cut_short || figure->trace->joined_late;
    double ratio = blows->evidence / spi_maxf(BARS[named_as], partial ? PARTIAL_BAR : 0);
    float harmless = (float)(1 / (1 + ratio * ratio));
    if (ratio >= 1) {
        open_windows(verdict, blows, figure);
    }
    if (verdict->count > 0) {
        /* Such a name lets almost any stroke pass, so only the motion can make sure of it. */
        float plain = named_as == SPI_NAMED_ATTACK ? spi_ramp(blows->evidence, -1, 1) : 1;
        verdict->confidence = spi_minf(1 - harmless, plain) * (1 - MOST_DOUBT * blows->doubt);
    } else {
        verdict->confidence =
            spi_minf(harmless, named_as == SPI_NAMED_ATTACK ? AGAINST_ITS_NAME : 1);
    }
    verdict->confidence = spi_minf(verdict->confidence, SUREST);
}

bool spi_find_hits(const spi_trace *trace, const spi_allocator *allocator, spi_verdict *verdict) {
    *verdict = (spi_verdict){0};
    spi_clues clues = spi_clues_read(trace->name);
    spi_figure figure = {trace};
    if (trace->count < 2 || trace->times[trace->count - 1] - trace->times[0] < SHORTEST_TRACE) {
        judge(verdict, &(spi_blows){0}, &figure, clues.named_as);
        return true;
    }
    if (!spi_figure_make(&figure, trace, allocator)) {
        return false;
    }
    spi_candidates candidates;
    spi_candidates_gather(&candidates, &figure, clues);
    spi_blows blows = spi_blows_choose(&candidates, &figure, clues);
    judge(verdict, &blows, &figure, clues.named_as);
    spi_figure_free(&figure, allocator);
    return true;
}
