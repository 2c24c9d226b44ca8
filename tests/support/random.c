#include "tests/support/random.h"

/* SplitMix64. */
uint64_t random_bits(test_random *random) {
    uint64_t x = random->state += 0x9E3779B97F4A7C15U;
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9U;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBU;
    return x ^ (x >> 31);
}

uint32_t random_below(test_random *random, uint32_t bound) {
    return (uint32_t)(random_bits(random) % bound);
}

double random_between(test_random *random, double low, double high) {
    return low + (high - low) * (double)(random_bits(random) >> 11) * 0x1p-53;
}

double random_normal(test_random *random) {
    double sum = 0;
    for (int i = 0; i < 12; i++) {
        sum += random_between(random, -0.5, 0.5);
    }
    return sum;
}
