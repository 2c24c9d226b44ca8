#include "core/hits/find_hits.h"

#include "core/model/vector.h"

static const float LEAST_SPEED = 1.5f; /* heights a second */
static const float EDGE_SHARE = 0.3f;  /* of the top speed, at which a stroke begins and ends */

static float speed_at(const spi_trace *trace, uint32_t region, size_t i) {
    size_t stride = trace->profile->region_count;
    spi_vec step = spi_vec_of(trace->points[i * stride + region]) -
                   spi_vec_of(trace->points[(i - 1) * stride + region]);
    float speed = spi_length(step) / (trace->times[i] - trace->times[i - 1]);
    speed /= trace->profile->height;
    return isfinite(speed) ? speed : 0;
}

/* The hits are the strokes of the fastest region that come near its top speed. */
bool spi_find_hits(const spi_trace *trace, const spi_allocator *allocator, spi_verdict *verdict) {
    (void)allocator;
    *verdict = (spi_verdict){.confidence = 0.5f};
    float top = 0;
    uint32_t region = 0;
    for (spi_region_set left = trace->regions & ~trace->profile->travel_regions; left;) {
        uint32_t each = spi_pop_bit(&left);
        for (size_t i = 1; i < trace->count; i++) {
            region = speed_at(trace, each, i) > top ? each : region;
            top = spi_maxf(top, speed_at(trace, each, i));
        }
    }
    spi_hit hit = {.region = (uint8_t)region};
    for (size_t i = 1; top > 0 && i < trace->count && verdict->count < SP_MAX_HITS; i++) {
        float speed = speed_at(trace, region, i);
        if (speed > EDGE_SHARE * top) {
            hit.open = hit.strength > 0 ? hit.open : spi_maxf(trace->times[i - 1], 0);
            hit.strength = spi_maxf(hit.strength, speed);
            continue;
        }
        hit.close = trace->times[i];
        if (hit.strength >= spi_maxf(LEAST_SPEED, 0.6f * top) && hit.close > hit.open) {
            verdict->hits[verdict->count++] = hit;
        }
        hit.strength = 0;
    }
    return true;
}
