/* Seeds, and failures that say how to meet them again.
 *
 *     SIMULATION_SEEDS=1000   runs that many seeds of each test
 *     SIMULATION_SEED=17      begins at that seed, and by itself runs it alone */
#ifndef TESTS_SIMULATION_VERDICT_H
#define TESTS_SIMULATION_VERDICT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

size_t seed_count(size_t usual);

/* The seed of a test's `index`th run. Failures name it from now on. */
uint64_t seed_take(int index);

/* Failures also name this allocation from now on. */
void verdict_name_allocation(size_t allocation);

_Noreturn void verdict_fail(const char *format, ...) SPI_PRINTF(1, 2);

/* Check's own assertions make a system call even when they hold, which is too slow here. */
#define expect(condition, ...) ((condition) ? (void)0 : verdict_fail(__VA_ARGS__))

#endif
