#include "client/cli/run/hits.h"

#include <math.h>

static void close_hit(spi_run *run, const spi_run_hit *which, const sp_hit_window *told) {
    spi_run_hit *all = (spi_run_hit *)run->hits.bytes;
    for (size_t i = run->hits.size / sizeof *all; i-- > 0;) {
        spi_run_hit *hit = &all[i];
        if (hit->close == INFINITY && hit->context == which->context &&
            hit->montage == which->montage && hit->number == which->number) {
            hit->close = fmax(told->time, hit->open);
            hit->cut_short = told->cut_short;
            return;
        }
    }
}

bool spi_run_add_hit_window(spi_run *run, const sp_hit_window *told) {
    spi_run_hit hit = {.open = told->time,
                       .close = INFINITY,
                       .strength = told->strength,
                       .region = spi_run_intern(run, told->region),
                       .context = spi_run_intern(run, told->context),
                       .montage = told->montage,
                       .number = told->hit,
                       .lap = told->lap};
    if (!hit.region || !hit.context || !spi_run_add_region(run, hit.region)) {
        return false;
    }
    if (!told->open) {
        close_hit(run, &hit, told);
        return true;
    }
    return spi_buffer_append(&run->hits, &hit, sizeof hit);
}

const spi_run_hit *spi_run_hits(const spi_run *run, size_t *count) {
    *count = run->hits.size / sizeof(spi_run_hit);
    return (const spi_run_hit *)run->hits.bytes;
}

const spi_run_hit *spi_run_next_hit(const spi_run *run, const spi_run_region *region,
                                    const spi_run_hit *previous) {
    size_t count = 0;
    const spi_run_hit *hits = spi_run_hits(run, &count);
    for (size_t i = previous ? (size_t)(previous - hits) + 1 : 0; i < count; i++) {
        if (hits[i].region == region->name) {
            return &hits[i];
        }
    }
    return NULL;
}

size_t spi_run_hitting_regions(const spi_run *run) {
    size_t count = 0;
    for (size_t i = 0; i < run->region_count; i++) {
        count += spi_run_next_hit(run, &run->regions[i], NULL) != NULL;
    }
    return count;
}

double spi_run_hit_end(const spi_run *run, const spi_run_hit *hit) {
    return hit->close < INFINITY ? hit->close : fmax(run->last_time, hit->open);
}
