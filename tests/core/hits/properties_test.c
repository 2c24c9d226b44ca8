#include <math.h>
#include <stdio.h>

#include "core/hits/find_hits.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

enum {
    MOST_SAMPLES = 400
};

#define ANY_OF(random, array) (array)[random_below(random, SPI_COUNT(array))]

static const float SIZES[] = {1, 1, 1, 1, 1, 1, 1e-30f, 1e-3f, 1e6f, 1e30f};

static spi_profile *any_profile(test_random *random) {
    static const char *const BONES[] = {"chest",  "head",   "hand_l", "hand_r",
                                        "foot_l", "foot_r", "b"};
    char names[SPI_MAX_REGIONS][8];
    sp_point points[SPI_MAX_REGIONS] = {0};
    sp_region regions[SPI_MAX_REGIONS];
    size_t count = random_below(random, 4) ? 1 + random_below(random, 8) : SPI_MAX_REGIONS;
    for (size_t i = 0; i < count; i++) {
        (void)snprintf(names[i], sizeof *names, "r%u", (unsigned)i % 100);
        points[i].bone = ANY_OF(random, BONES);
        regions[i] = (sp_region){.name = names[i], .points = &points[i], .point_count = 1};
        uint32_t kind = i > 0 ? random_below(random, 8) : 3;
        regions[i].point_count = kind != 0;
        regions[i].held_by = kind == 1 ? names[0] : NULL;
        regions[i].relative_to = kind == 2 ? "pelvis" : NULL;
    }
    sp_profile spec = {
        .name = "p", .height = ANY_OF(random, SIZES), .regions = regions, .region_count = count};
    spec.forward[random_below(random, 3)] = ANY_OF(random, SIZES);
    spi_profile *profile = NULL;
    ck_assert_int_eq(spi_profile_create(&spec, NULL, &profile, NULL), SP_OK);
    return profile;
}

static spi_trace any_trace(test_random *random, const spi_profile *profile) {
    static const char *const NAMES[] = {"attack", "Dual_Sword_Combo", "kick", "shield_bash", "x"};
    static float times[MOST_SAMPLES];
    static float points[MOST_SAMPLES * SPI_MAX_REGIONS][3];
    size_t count = 1 + random_below(random, random_below(random, 4) ? MOST_SAMPLES : 4);
    size_t regions = profile->region_count;
    double step = ANY_OF(random, SIZES) / random_between(random, 10, 144);
    double size = ANY_OF(random, SIZES);
    for (size_t i = 0; i < count; i++) {
        times[i] = (float)(step * ((double)i - 3));
        for (size_t k = 0; k < 3 * regions; k++) {
            double wave = sin((double)(i * (k % 7 + 1)) * 0.07) + 0.05 * random_normal(random);
            points[i * regions + k / 3][k % 3] = (float)(0.3 * size * wave);
        }
    }
    spi_trace trace = {profile, ANY_OF(random, NAMES), .count = count, times,
                       (const float(*)[3])points};
    trace.regions = (spi_region_set)random_bits(random) & spi_profile_all_regions(profile);
    trace.joined_late = random_below(random, 4) == 0;
    trace.cut_short = random_below(random, 4) == 0;
    return trace;
}

TEST_EACH(any_trace_gives_hits_that_a_profile_could_hold, 40) {
    test_random random = {(uint64_t)_i};
    for (int round = 0; round < 10; round++) {
        spi_profile *profile = any_profile(&random);
        spi_trace trace = any_trace(&random, profile);
        spi_verdict verdict;
        ck_assert(spi_find_hits(&trace, NULL, &verdict));
        ck_assert(verdict.count <= SP_MAX_HITS && verdict.confidence >= 0 &&
                  verdict.confidence <= 1);
        float closed[SPI_MAX_REGIONS] = {0};
        for (const spi_hit *hit = verdict.hits; hit < verdict.hits + verdict.count; hit++) {
            ck_assert(hit->open >= closed[hit->region] && hit->open < hit->close);
            ck_assert(hit == verdict.hits || hit[-1].open <= hit->open);
            ck_assert(hit->close < SPI_LONGEST_ACTION && isfinite(hit->strength));
            ck_assert(trace.regions >> hit->region & 1);
            ck_assert(!profile->spec.regions[hit->region].held_by);
            closed[hit->region] = hit->close;
        }
        spi_profile_release(profile);
    }
}
