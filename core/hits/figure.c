#include "core/hits/figure.h"

#include "core/hits/front.h"

/* A speed is read over two of these steps, which evens out poses that snap to 30 keys a second. */
static const double FINEST_STEP = 1.0 / 60;
static const double MOST_STEPS_A_SAMPLE = 8; /* so that a gap in a trace costs no memory */
static const float FARTHEST = 1e4f;          /* heights; within it, nothing overflows */
static const float TRAVEL_SPAN = 0.4f;   /* seconds either way; what outlasts a lunge is travel */
static const float LONGEST_LUNGE = 0.1f; /* heights either way, about the steady travel */
static const float HIGHEST_HOP = 0.2f;   /* heights */
static const float LONG_NECK = 0.25f;    /* heights from torso to head, along the ground */

enum {
    OWN_ARRAYS = 4 /* beside the paths */
};

static spi_vec point_at(const spi_trace *trace, size_t sample, uint32_t region) {
    const float *xyz = trace->points[sample * trace->profile->region_count + region];
    spi_vec point = spi_vec_narrow(xyz[0], xyz[1], xyz[2], trace->profile->height);
    return spi_lanes_clamp(point, spi_splat(-FARTHEST), spi_splat(FARTHEST));
}

static void resample(spi_figure *self) {
    const spi_trace *trace = self->trace;
    size_t next = 1;
    for (size_t i = 0; i < self->count; i++) {
        double time = trace->times[0] + (double)i * self->step;
        while (next + 1 < trace->count && trace->times[next] < time) {
            next++;
        }
        double gap = (double)trace->times[next] - trace->times[next - 1];
        float share = gap > 0 ? (float)spi_clamp((time - trace->times[next - 1]) / gap, 0, 1) : 1;
        for (uint32_t region = 0; region < trace->profile->region_count; region++) {
            spi_vec from = point_at(trace, next - 1, region);
            spi_figure_path(self, region)[i] = spi_mix(from, point_at(trace, next, region), share);
        }
    }
}

void spi_figure_smooth(const spi_figure *self, const spi_vec *from, float span, spi_vec *to) {
    size_t most = (size_t)spi_minf(span / self->step, (float)self->count);
    spi_wide_lanes sum = spi_wide_splat(0);
    size_t first = 0;
    size_t end = 0;
    for (size_t i = 0; i < self->count; i++) {
        size_t room = i < self->count - 1 - i ? i : self->count - 1 - i;
        size_t half = room < most ? room : most;
        for (; end <= i + half; end++) {
            sum = spi_wide_add(sum, spi_widen(from[end]));
        }
        for (; first < i - half; first++) {
            sum = spi_wide_sub(sum, spi_widen(from[first]));
        }
        to[i] = spi_wide_round(spi_wide_div(sum, spi_wide_splat((double)(end - first))));
    }
}

static bool stays_far_out(const spi_figure *self, uint32_t region) {
    const spi_vec *path = spi_figure_path(self, region);
    const spi_vec *torso = spi_figure_path(self, (uint32_t)self->anatomy.torso);
    bool relative = self->trace->profile->regions[region].relative_to != SPI_NO_BONE;
    for (size_t i = 0; i < self->count; i++) {
        spi_vec out = relative ? path[i] : spi_sub(path[i], torso[i]);
        if (spi_length(spi_figure_level(self, out)) < LONG_NECK) {
            return false;
        }
    }
    return true;
}

static bool is_beast(const spi_figure *self) {
    const spi_anatomy *anatomy = &self->anatomy;
    for (const spi_striker *it = anatomy->strikers; it < anatomy->strikers + anatomy->count; it++) {
        if (self->has_front && it->means == SPI_BY_HEAD && stays_far_out(self, it->region)) {
            return true;
        }
    }
    return !(anatomy->means & SPI_BY_FIST);
}

/* A dash carries the hands as fast as a blow does, and would pass for one. So it is scaled down to
 * a lunge. A beast strikes by its spring, and keeps all of it. */
static float share_of_lunge(const spi_figure *self, const spi_vec *whole, const spi_vec *steady) {
    float longest = LONGEST_LUNGE;
    for (size_t i = 0; !self->is_beast && i < self->count; i++) {
        longest =
            spi_maxf(longest, spi_length(spi_figure_level(self, spi_sub(whole[i], steady[i]))));
    }
    return LONGEST_LUNGE / longest;
}

/* A game may put travel in the component or leave it in the pose. Both come to the same here. */
static void take_out_travel(spi_figure *self) {
    const spi_profile *profile = self->trace->profile;
    spi_region_set travelling = profile->travel_regions;
    const spi_vec *travel = travelling ? spi_figure_path(self, spi_pop_bit(&travelling)) : NULL;
    const spi_vec *torso = spi_figure_path(self, (uint32_t)self->anatomy.torso);
    spi_vec *whole = self->scratch;
    spi_vec *steady = self->scratch + self->count;
    for (size_t i = 0; i < self->count; i++) {
        whole[i] = travel ? spi_add(torso[i], travel[i]) : torso[i];
    }
    spi_figure_smooth(self, whole, TRAVEL_SPAN, steady);
    float share = share_of_lunge(self, whole, steady);
    for (size_t i = 0; i < self->count; i++) {
        spi_vec lunge = spi_scale(spi_sub(whole[i], steady[i]), share);
        spi_vec shift = spi_figure_level(self, spi_sub(lunge, torso[i]));
        self->centre[i] = spi_add(torso[i], shift);
        for (uint32_t region = 0; region < profile->region_count; region++) {
            bool relative = profile->regions[region].relative_to != SPI_NO_BONE;
            spi_vec *path = spi_figure_path(self, region);
            path[i] = spi_add(path[i], relative ? self->centre[i] : shift);
        }
    }
}

static float rise_at(const spi_figure *self, size_t sample) {
    return spi_maxf(spi_dot(spi_sub(self->centre[sample], self->centre[0]), self->up), 0);
}

/* A leap is scaled down to a hop, as a dash is to a lunge. */
static void take_out_leap(spi_figure *self) {
    for (size_t i = 1; i < self->count; i++) {
        self->risen = spi_maxf(self->risen, rise_at(self, i));
    }
    for (size_t i = 1; !self->is_beast && self->risen > HIGHEST_HOP && i < self->count; i++) {
        spi_vec drop =
            spi_scale(spi_scale(self->up, rise_at(self, i)), 1 - HIGHEST_HOP / self->risen);
        self->centre[i] = spi_sub(self->centre[i], drop);
        for (uint32_t region = 0; region < self->trace->profile->region_count; region++) {
            spi_vec *path = spi_figure_path(self, region);
            path[i] = spi_sub(path[i], drop);
        }
    }
}

bool spi_figure_make(spi_figure *figure, const spi_trace *trace, const spi_allocator *allocator) {
    const spi_profile *profile = trace->profile;
    double span = (double)trace->times[trace->count - 1] - trace->times[0];
    size_t steps =
        (size_t)spi_clamp(span / FINEST_STEP + 0.5, 1, MOST_STEPS_A_SAMPLE * (double)trace->count);
    size_t count = steps + 1;
    spi_vec *memory = spi_allocate_zeroed(allocator, count,
                                          (OWN_ARRAYS + profile->region_count) * sizeof(spi_vec));
    if (!memory) {
        return false;
    }
    *figure = (spi_figure){trace,
                           spi_anatomy_of(profile),
                           count,
                           spi_narrow(span / (double)steps),
                           .centre = memory,
                           .forward = memory + count,
                           .scratch = memory + 2 * count,
                           .paths = memory + OWN_ARRAYS * count};
    figure->up = spi_unit_vec(spi_profile_up(profile));
    figure->has_front = figure->anatomy.torso != SPI_NO_REGION;
    resample(figure);
    figure->is_beast = is_beast(figure);
    if (figure->has_front) {
        take_out_travel(figure);
        take_out_leap(figure);
        spi_figure_find_front(figure);
    }
    return true;
}

void spi_figure_free(spi_figure *figure, const spi_allocator *allocator) {
    spi_release(allocator, figure->centre);
}
