#include "core/hits/blows.h"

#include "core/hits/evidence.h"

/* The share of the best stroke's power that another needs. */
static const float FURTHER_BLOW = 0.5f;
static const float NAMED_FURTHER_BLOW = 0.35f; /* where the name promises several */
/* Likewise of a blow at the same moment. The rest of the body swings along with every blow. */
static const float SECOND_WEAPON = 0.85f;
static const float NAMED_SECOND_WEAPON = 0.55f;
static const float CLEAR_CALL = 0.35f; /* a share off the bar, from which there is no doubt */

static const float LEAST_EVIDENCE = 0.2f; /* of the best stroke's, that another needs */
static const float SAME_MOMENT = 0.08f;   /* seconds between two strokes */
/* Of the evidence, where two empty hands do the same: they mostly do so to jump or to gesture. */
static const float OF_BOTH_HANDS = 0.5f;

static bool coincide(const spi_stroke *a, const spi_stroke *b, const spi_figure *figure) {
    size_t margin = (size_t)(SAME_MOMENT / figure->step);
    return a->open <= b->close + margin && b->open <= a->close + margin;
}

static bool are_hands(const spi_stroke *a, const spi_stroke *b) {
    return a->striker != b->striker && a->striker->means == SPI_BY_FIST &&
           b->striker->means == SPI_BY_FIST;
}

static bool passes(spi_blows *self, float power, float bar) {
    self->doubt = spi_maxf(self->doubt, 1 - fabsf(power / bar - 1) / CLEAR_CALL);
    return power >= bar;
}

static void consider(spi_blows *self, const spi_stroke *stroke, float bar, const spi_figure *figure,
                     spi_clues clues) {
    for (uint32_t i = 0; i < self->count; i++) {
        const spi_stroke *blow = self->items[i];
        if (blow->striker == stroke->striker || !coincide(blow, stroke, figure)) {
            continue;
        }
        /* Only the hands strike two at a time, and in a spin the second just flies round too. */
        if (!are_hands(blow, stroke) || ((blow->spins || stroke->spins) && !clues.paired)) {
            return;
        }
        bar = spi_maxf(bar, blow->power * (clues.paired ? NAMED_SECOND_WEAPON : SECOND_WEAPON));
    }
    if (self->count > 0 && spi_stroke_evidence(stroke, figure) <
                               LEAST_EVIDENCE * spi_stroke_evidence(self->items[0], figure)) {
        return;
    }
    if (passes(self, stroke->power, bar) && self->count < SP_MAX_HITS) {
        self->items[self->count++] = stroke;
    }
}

static float evidence_of(const spi_blows *self, const spi_stroke *blow, const spi_figure *figure) {
    bool both_hands = blow->two_handed;
    for (uint32_t i = 0; i < self->count; i++) {
        both_hands |= are_hands(blow, self->items[i]) && coincide(blow, self->items[i], figure);
    }
    return spi_stroke_evidence(blow, figure) * (both_hands && !blow->armed ? OF_BOTH_HANDS : 1);
}

spi_blows spi_blows_choose(const spi_candidates *candidates, const spi_figure *figure,
                           spi_clues clues) {
    spi_blows blows = {0};
    float share = clues.several || clues.paired ? NAMED_FURTHER_BLOW : FURTHER_BLOW;
    for (uint32_t i = 0; i < candidates->count; i++) {
        consider(&blows, &candidates->items[i], share * candidates->items[0].power, figure, clues);
    }
    float poise = spi_figure_poise(figure);
    for (uint32_t i = 0; i < blows.count; i++) {
        float evidence = evidence_of(&blows, blows.items[i], figure);
        blows.evidence =
            spi_maxf(blows.evidence, blows.items[i]->spins ? evidence : evidence * poise);
    }
    return blows;
}
