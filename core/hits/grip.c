#include "core/hits/grip.h"

/* Animators seldom keep the second hand just on the hilt, so these are loose. */
static const float WIDEST_GRIP = 0.9f; /* of an arm's reach */
/* Of the way that the stroke's own hand goes. */
static const float MOST_SLIP = 0.35f;  /* by which the gap between the hands changes */
static const float LEAST_ALONG = 0.4f; /* that the other hand goes */

static bool go_together(const spi_stroke *stroke, const spi_striker *partner,
                        const spi_figure *figure) {
    const spi_vec *own = spi_figure_path(figure, stroke->striker->region);
    const spi_vec *other = spi_figure_path(figure, partner->region);
    size_t first = stroke->first;
    float narrowest = spi_distance(own[first], other[first]);
    float widest = narrowest;
    float reach = 0;
    float way = 0;
    float other_way = 0;
    for (size_t i = first + 1; i <= stroke->last; i++) {
        narrowest = spi_minf(narrowest, spi_distance(own[i], other[i]));
        widest = spi_maxf(widest, spi_distance(own[i], other[i]));
        reach = spi_maxf(reach, spi_distance(own[i], figure->centre[i]));
        reach = spi_maxf(reach, spi_distance(other[i], figure->centre[i]));
        way += spi_distance(own[i], own[i - 1]);
        other_way += spi_distance(other[i], other[i - 1]);
    }
    return (narrowest + widest) / 2 < WIDEST_GRIP * reach &&
           widest - narrowest < MOST_SLIP * spi_maxf(way, other_way) &&
           other_way > LEAST_ALONG * way;
}

static bool leads(const spi_striker *hand, const spi_striker *other) {
    bool holds = hand->tip != SPI_NO_REGION;
    return holds != (other->tip != SPI_NO_REGION) ? holds : !hand->is_left;
}

void spi_stroke_find_grip(spi_stroke *stroke, const spi_figure *figure) {
    const spi_anatomy *anatomy = &figure->anatomy;
    const spi_striker *own = stroke->striker;
    if (own->means != SPI_BY_FIST || !figure->has_front) {
        return;
    }
    for (const spi_striker *it = anatomy->strikers; it < anatomy->strikers + anatomy->count; it++) {
        if (it->means == SPI_BY_FIST && it->is_left != own->is_left &&
            figure->trace->regions >> it->region & 1) {
            stroke->two_handed = go_together(stroke, it, figure);
            stroke->striker = stroke->two_handed && leads(it, own) ? it : own;
            return;
        }
    }
}
