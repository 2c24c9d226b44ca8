/* What the compiler cannot know of the few functions that run for each character in each frame. */
#ifndef SPI_BASE_HINTS_H
#define SPI_BASE_HINTS_H

#include <stdint.h> /* for __GLIBC__ */

/* Keeps a function that seldom runs out of its caller, whose registers and stack it would crowd. */
#define SPI_RARE __attribute__((noinline, cold))

/* The same for one that runs in every frame of some games, and so is still compiled for speed. */
#define SPI_APART __attribute__((noinline))

#define SPI_LIKELY(condition) __builtin_expect(!!(condition), 1)

/* Inlines all that a function calls but what is rare. On x86-64 it is also compiled a second time
 * for AVX2, and the loader picks the copy that the processor can run. Both round alike. An
 * exported function cannot have this, since what picks would be exported too. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define SPI_HOT __attribute__((flatten, target_clones("avx2", "default")))
#else
#define SPI_HOT __attribute__((flatten))
#endif

/* For a function that is called both with a constant, as it nearly always is, and with any value.
 * Each call gets its own copy, and the first then loses the work that the constant settles. */
#define SPI_SPECIALIZED static inline __attribute__((always_inline))

#endif
