#include "core/analysis/tracing.h"

#include <string.h>

/* Seconds of the action. Closer samples would add only noise. */
#define SHORTEST_STEP (1 / 130.0f)
/* Seconds without a new pose after which its character is taken to be culled or paused. */
#define NEGLECTED 1.0
/* Of a region's farthest way from where it began. */
#define NEAR_THE_START 0.3f

enum {
    MOST_OF_ONE_ACTION = 4, /* some will be cut short */
    MOST_IN_A_WORLD = 256,
    MOST_SPARES = 32,
};

static void destroy(spi_tracing *tracing) {
    spi_buffer_free(&tracing->times);
    spi_buffer_free(&tracing->points);
    spi_release(tracing->times.allocator, tracing);
}

void spi_tracings_take_back(spi_tracings *tracings, spi_tracing *tracing) {
    if (!tracing) {
        return;
    }
    spi_tracing **link = &tracings->lent;
    while (*link != tracing) {
        link = &(*link)->next;
    }
    *link = tracing->next;
    *tracing->holder = NULL;
    if (tracings->spare_count == MOST_SPARES) {
        destroy(tracing);
        return;
    }
    tracing->next = tracings->spares;
    tracings->spares = tracing;
    tracings->spare_count++;
}

/* Takes one back from a character that is culled, if that is what it takes. */
static bool make_room(spi_tracings *tracings, const spi_profile *profile, spi_context context,
                      double now) {
    size_t all = 0;
    size_t alike = 0;
    spi_tracing *neglected = NULL;
    spi_tracing *neglected_alike = NULL;
    for (spi_tracing *each = tracings->lent; each; each = each->next) {
        bool is_alike = each->profile == profile && each->context == context;
        all++;
        alike += is_alike;
        if (fabs(now - each->fed_at) > NEGLECTED) {
            neglected = each;
            neglected_alike = is_alike ? each : neglected_alike;
        }
    }
    if (all < MOST_IN_A_WORLD && alike < MOST_OF_ONE_ACTION) {
        return true;
    }
    spi_tracing *taken = alike < MOST_OF_ONE_ACTION ? neglected : neglected_alike;
    spi_tracings_take_back(tracings, taken);
    return taken != NULL;
}

void spi_tracings_lend(spi_tracings *tracings, spi_tracing **holder, const spi_profile *profile,
                       spi_context context, double now, const spi_allocator *allocator) {
    if (!make_room(tracings, profile, context, now)) {
        return;
    }
    spi_tracing *tracing = tracings->spares;
    if (tracing) {
        tracings->spares = tracing->next;
        tracings->spare_count--;
    } else if ((tracing = spi_allocate(allocator, sizeof *tracing))) {
        tracing->times = tracing->points = (spi_buffer){.allocator = allocator};
    } else {
        return;
    }
    *tracing = (spi_tracing){spi_zero(), tracings->lent, holder,         profile, context,
                             now,        tracing->times, tracing->points};
    spi_buffer_clear(&tracing->times);
    spi_buffer_clear(&tracing->points);
    *holder = tracings->lent = tracing;
}

void spi_tracings_free_spares(spi_tracings *tracings) {
    tracings->spare_count = 0;
    while (tracings->spares) {
        spi_tracing *spare = tracings->spares;
        tracings->spares = spare->next;
        destroy(spare);
    }
}

spi_trace spi_tracing_trace(const spi_tracing *tracing) {
    return (spi_trace){.profile = tracing->profile,
                       .count = tracing->times.size / sizeof(float),
                       .times = (const float *)tracing->times.bytes,
                       .points = (const float(*)[3])tracing->points.bytes};
}

bool spi_tracing_add(spi_tracing *tracing, float position, const spi_pose *pose, spi_vec travel,
                     bool repeats) {
    const spi_profile *profile = tracing->profile;
    spi_trace trace = spi_tracing_trace(tracing);
    if (trace.count > 0) {
        tracing->travel = spi_add(tracing->travel, spi_pose_unorient(pose, travel));
        if (repeats || position - trace.times[trace.count - 1] < SHORTEST_STEP) {
            return true;
        }
    }
    tracing->fed_at = pose->time;
    float points[SPI_MAX_REGIONS][3];
    bool usable = position < SPI_LONGEST_ACTION &&
                  (trace.count == 0 || position - trace.times[0] <= SPI_LONGEST_TRACE);
    for (uint32_t i = 0; i < profile->region_count; i++) {
        spi_vec point =
            profile->travel_regions >> i & 1 ? tracing->travel : spi_pose_point(pose, profile, i);
        memcpy(points[i], &point, sizeof points[i]);
        usable &= isfinite(spi_length(point));
    }
    return usable && spi_buffer_reserve(&tracing->times, sizeof position) &&
           spi_buffer_append(&tracing->points, points, profile->region_count * sizeof *points) &&
           spi_buffer_append(&tracing->times, &position, sizeof position);
}

bool spi_trace_comes_back(const spi_trace *trace) {
    uint32_t stride = trace->profile->region_count;
    float farthest = 0;
    float left_at = 0;
    for (spi_region_set regions = trace->regions & ~trace->profile->travel_regions; regions;) {
        const float(*path)[3] = trace->points + spi_pop_bit(&regions);
        float own = 0;
        float distance = 0;
        for (size_t i = 0; i < trace->count; i++) {
            distance = spi_distance(spi_vec_of(path[i * stride]), spi_vec_of(path[0]));
            own = spi_maxf(own, distance);
        }
        left_at = own > farthest ? distance : left_at;
        farthest = spi_maxf(farthest, own);
    }
    return left_at < NEAR_THE_START * farthest;
}
