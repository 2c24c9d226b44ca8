#include "core/hits/evidence.h"

/* Where a measure speaks against a blow, and where it no longer does. Lengths are heights. */
typedef struct scale {
    float against;
    float fine;
} scale;

/* Its top speed over its point's mean speed: in a gait or a dance, no stroke stands out. */
static const scale SUDDENNESS = {1.3f, 2.8f};
static const scale AHEAD = {0.1f, 0.3f};      /* of the torso, as it arrives */
static const scale OVERHEAD = {0.45f, 0.25f}; /* its limb over the torso then, as in a wave */
/* Seconds into the action. A blow is gathered first, but a flinch or a dodge comes at once. */
static const scale DELAY = {0.08f, 0.2f};
static const scale SUNK = {0.35f, 0.15f};   /* the torso, by the end */
static const scale RISEN = {0.35f, 0.15f};  /* the torso, at most */
static const scale STRIDING = {1.2f, 0.6f}; /* heights a second that the stillest foot goes */

static const float LEAST_SHARE = 0.2f; /* that any one measure leaves */

static float share(float measure, scale by) {
    return spi_maxf(spi_ramp(measure, by.against, by.fine), LEAST_SHARE);
}

float spi_stroke_evidence(const spi_stroke *stroke, const spi_figure *figure) {
    if (stroke->spins) {
        return stroke->power;
    }
    float evidence = stroke->power * share(stroke->suddenness, SUDDENNESS) *
                     share(spi_figure_time(figure, stroke->peak), DELAY);
    if (figure->has_front) {
        size_t at = stroke->arrival;
        spi_vec limb =
            spi_sub(spi_figure_path(figure, stroke->striker->region)[at], figure->centre[at]);
        evidence *= share(spi_dot(stroke->reach, figure->forward[at]), AHEAD) *
                    share(spi_dot(limb, figure->up), OVERHEAD);
    }
    bool settles = stroke->homes && stroke->last + 1 == figure->count;
    return settles ? evidence * LEAST_SHARE : evidence;
}

static float mean_speed_of(const spi_figure *figure, uint32_t region) {
    const spi_vec *path = spi_figure_path(figure, region);
    double way = 0;
    for (size_t i = 1; i < figure->count; i++) {
        way += spi_length(spi_figure_level(figure, spi_sub(path[i], path[i - 1])));
    }
    return (float)(way / (double)(figure->count - 1)) / figure->step;
}

/* 0 with fewer than two feet. */
static float speed_of_stillest_foot(const spi_figure *figure) {
    const spi_anatomy *anatomy = &figure->anatomy;
    float least = FLT_MAX;
    for (const spi_striker *it = anatomy->strikers; it < anatomy->strikers + anatomy->count; it++) {
        if (it->means == SPI_BY_FOOT) {
            least = spi_minf(least, mean_speed_of(figure, it->region));
        }
    }
    return anatomy->foot_count > 1 ? least : 0;
}

float spi_figure_poise(const spi_figure *figure) {
    float sunk = spi_dot(spi_sub(figure->centre[0], figure->centre[figure->count - 1]), figure->up);
    return share(sunk, SUNK) * share(figure->risen, RISEN) *
           share(speed_of_stillest_foot(figure), STRIDING);
}
