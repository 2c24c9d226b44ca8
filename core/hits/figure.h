/* A trace made fit to compare: sampled at one even rate, in body heights, and with the body's
 * steady travel taken out, so that a lunge counts and a run does not. */
#ifndef SPI_HITS_FIGURE_H
#define SPI_HITS_FIGURE_H

#include "core/hits/anatomy.h"
#include "core/hits/find_hits.h"
#include "core/model/vector.h"

/* It borrows the trace. Each array has `count` items, which is at least 2. */
typedef struct spi_figure {
    const spi_trace *trace;
    spi_anatomy anatomy;
    size_t count;
    float step; /* seconds from one sample to the next */
    spi_vec up;
    bool has_front;   /* it has a torso, and faces some way */
    bool is_beast;    /* it has no hands, or carries its head far out, as a dinosaur does */
    float risen;      /* the torso, at most, before a leap was scaled down */
    spi_vec *centre;  /* the torso; with none, the origin */
    spi_vec *forward; /* level, and of unit length or none */
    spi_vec *paths;   /* an array for each region */
    spi_vec *scratch; /* two arrays, for whoever holds the figure */
} spi_figure;

/* For a trace that spans some time. Returns false when memory runs out. */
bool spi_figure_make(spi_figure *figure, const spi_trace *trace, const spi_allocator *allocator);
void spi_figure_free(spi_figure *figure, const spi_allocator *allocator);

/* The mean over `span` seconds either way, and less toward the ends: a straight line stays itself.
 */
void spi_figure_smooth(const spi_figure *self, const spi_vec *from, float span, spi_vec *to);

static inline spi_vec *spi_figure_path(const spi_figure *figure, uint32_t region) {
    return figure->paths + region * figure->count;
}

/* In seconds into the action. */
static inline float spi_figure_time(const spi_figure *figure, size_t sample) {
    return spi_narrow(figure->trace->times[0] + (double)sample * figure->step);
}

/* Without what it has along the up axis. */
static inline spi_vec spi_figure_level(const spi_figure *figure, spi_vec v) {
    return spi_sub_scaled(v, figure->up, spi_dot(v, figure->up));
}

/* 0 at `from`, 1 at `to`, straight between and flat beyond. */
static inline float spi_ramp(float x, float from, float to) {
    return spi_clampf((x - from) / (to - from), 0, 1);
}

#endif
