#include "core/analysis/learned_hits.h"

#include <math.h>

/* Seconds by which the hits that are found in two plays of one animation differ. */
#define SAME_HIT 0.02f

void spi_learned_hits_free(spi_learned_hits *hits) {
    spi_hit_list_release(hits->list);
    spi_hit_list_release(hits->earlier);
}

spi_hit_list *spi_learned_hits_at(const spi_learned_hits *hits, spi_moment now) {
    return now.tick > hits->since.tick || now.time > hits->since.time ? hits->list : hits->earlier;
}

static bool are_known(const spi_hit_list *known, const spi_hit *items, uint32_t count) {
    bool same = known && known->count == count;
    for (uint32_t i = 0; same && i < count; i++) {
        const spi_hit *own = &known->items[i];
        same = own->region == items[i].region && fabsf(own->open - items[i].open) <= SAME_HIT &&
               fabsf(own->close - items[i].close) <= SAME_HIT;
    }
    return same;
}

bool spi_learned_hits_set(spi_learned_hits *hits, const spi_hit *items, uint32_t count,
                          spi_moment now, const spi_allocator *allocator) {
    if (are_known(hits->list, items, count)) {
        return false;
    }
    spi_hit_list *list = spi_hit_list_create(items, count, allocator);
    if (!list) {
        spi_learned_hits_doubt(hits);
        return false;
    }
    bool in_use = spi_learned_hits_at(hits, now) == hits->list;
    spi_hit_list_release(in_use ? hits->earlier : hits->list);
    hits->earlier = in_use ? hits->list : hits->earlier;
    hits->list = list;
    hits->since = now;
    return true;
}

static float length_of(spi_stretch stretch) {
    return stretch.to - stretch.from;
}

/* A part of a play shows that the action has hits, but never that it lacks any. */
bool spi_learn_hits(spi_learned_hits *hits, const spi_trace *trace, spi_moment now,
                    const spi_allocator *allocator) {
    spi_stretch covered = {trace->times[0], trace->times[trace->count - 1]};
    bool whole = !trace->joined_late && !trace->cut_short;
    float more = length_of(covered) - length_of(hits->seen);
    spi_verdict verdict;
    if (more <
            (whole && !spi_learned_hits_are_settled(hits) ? -SPI_SAME_LENGTH : SPI_SAME_LENGTH) ||
        !spi_find_hits(trace, allocator, &verdict)) {
        return false;
    }
    uint32_t known = hits->list && length_of(hits->seen) > 0 ? hits->list->count : 0;
    if (!whole && (verdict.count == 0 || verdict.count < known + (hits->whole_plays > 0))) {
        return false;
    }
    hits->seen = covered;
    hits->confidence = verdict.confidence;
    if (whole && !spi_learned_hits_are_settled(hits)) {
        hits->whole_plays++;
    }
    return spi_learned_hits_set(hits, verdict.hits, verdict.count, now, allocator);
}

void spi_learned_hits_note_play(spi_learned_hits *hits, spi_stretch covered) {
    bool within = covered.from > hits->seen.from - SPI_SAME_LENGTH &&
                  covered.to < hits->seen.to + SPI_SAME_LENGTH;
    if (!within && spi_learned_hits_are_settled(hits)) {
        hits->whole_plays = 1;
    }
}

void spi_learned_hits_doubt(spi_learned_hits *hits) {
    hits->whole_plays = 0;
    hits->seen = (spi_stretch){0};
}
