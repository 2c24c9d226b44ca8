/* Seeded random numbers for property tests: the same on every machine. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdint.h>

/* Any state is a seed: `test_random random = {_i};` */
typedef struct test_random {
    uint64_t state;
} test_random;

uint64_t random_bits(test_random *random);
uint32_t random_below(test_random *random, uint32_t bound);
double random_between(test_random *random, double low, double high);

/* Close to normal, with a mean of 0 and a deviation of 1. */
double random_normal(test_random *random);

#endif
