#include "tests/simulation/verdict.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/test.h"

static uint64_t seed;
static char circumstance[64];

static uint64_t setting(const char *name, uint64_t usual) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : usual;
}

size_t seed_count(size_t usual) {
    return setting("SIMULATION_SEEDS", getenv("SIMULATION_SEED") ? 1 : usual);
}

uint64_t seed_take(int index) {
    seed = setting("SIMULATION_SEED", 0) + (uint64_t)index;
    return seed;
}

void verdict_name_allocation(size_t allocation) {
    snprintf(circumstance, sizeof circumstance, ", with allocation %zu failing", allocation);
}

void verdict_fail(const char *format, ...) {
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    ck_abort_msg("seed %" PRIu64 "%s: %s\n"
                 "    run it alone: SIMULATION_SEED=%" PRIu64 " ./dev test simulation",
                 seed, circumstance, cause, seed);
    abort();
}
