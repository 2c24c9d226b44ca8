#include "core/hits/find_hits.h"

#include "core/model/vector.h"

/* Body heights a second from which a stroke can do harm, and below which it is over. */
#define HARMFUL 2.0f
#define SPENT 1.0f

bool spi_find_hits(const spi_trace *trace, const spi_allocator *allocator, spi_verdict *verdict) {
    (void)allocator;
    const spi_profile *profile = trace->profile;
    *verdict = (spi_verdict){.confidence = 0.5f};
    for (spi_region_set regions = trace->regions & ~profile->travel_regions; regions;) {
        spi_hit hit = {.region = (uint8_t)spi_pop_bit(&regions)};
        const float(*path)[3] = trace->points + hit.region;
        for (size_t i = 1; i < trace->count && verdict->count < SP_MAX_HITS; i++) {
            spi_vec way = spi_vec_of(path[i * profile->region_count]) -
                          spi_vec_of(path[(i - 1) * profile->region_count]);
            float speed = spi_narrow(spi_length(way) / profile->height /
                                     (trace->times[i] - trace->times[i - 1]));
            if (speed > SPENT) {
                hit.open = hit.strength > 0 ? hit.open : trace->times[i - 1];
                hit.close = trace->times[i];
                hit.strength = spi_maxf(hit.strength, speed);
                continue;
            }
            if (hit.strength > HARMFUL) {
                verdict->hits[verdict->count++] = hit;
            }
            hit.strength = 0;
        }
    }
    spi_hits_order(verdict->hits, verdict->count);
    return true;
}
