/* What we tell a compiler beyond C11, and what stands in for that where it has no such word. All
 * but the first are hints for the few functions that run for each character in each frame. */
#ifndef SPI_BASE_HINTS_H
#define SPI_BASE_HINTS_H

#include <stdint.h> /* also for __GLIBC__ */

/* A fused multiply-add rounds otherwise. GCC has no pragma against it, and needs the build's
 * -ffp-contract=off. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#ifdef __GNUC__

/* Keeps a function that seldom runs out of its caller, whose registers and stack it would crowd. */
#define SPI_RARE __attribute__((noinline, cold))

/* The same for one that runs in every frame of some games, and so is still compiled for speed. */
#define SPI_APART __attribute__((noinline))

/* Inlines all that a function calls but what is rare. */
#define SPI_FLAT __attribute__((flatten))

/* For a function that is called both with a constant, as it nearly always is, and with any value.
 * Each call gets its own copy, and the first then loses the work that the constant settles. */
#define SPI_SPECIALIZED static inline __attribute__((always_inline))

#define SPI_LIKELY(condition) __builtin_expect(!!(condition), 1)

/* Before a loop of at most 32 rounds. */
#define SPI_UNROLLED _Pragma("GCC unroll 32")

/* Begins to fetch memory that will be written. Any address will do. */
#define SPI_PREFETCH(address) __builtin_prefetch(address, 1)

/* For a type that may lie at any address, among bytes of any type. */
#define SPI_LOOSE __attribute__((aligned(1), may_alias))

#else

#define SPI_RARE SPI_APART
#ifdef _MSC_VER
#define SPI_APART __declspec(noinline)
#define SPI_SPECIALIZED static __forceinline
#else
#define SPI_APART
#define SPI_SPECIALIZED static inline
#endif
#define SPI_FLAT
#define SPI_LIKELY(condition) (condition)
#define SPI_UNROLLED
#define SPI_PREFETCH(address) ((void)(address))
#define SPI_LOOSE /* a game's own numbers are aligned; only those in a message are not */

#endif

/* As SPI_FLAT. With GCC on x86-64 it is also compiled a second time for AVX2, and the loader picks
 * the copy that the processor can run. Both round alike. An exported function cannot have this,
 * since what picks would be exported too. */
#if defined(__GNUC__) && defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define SPI_HOT SPI_FLAT __attribute__((target_clones("avx2", "default")))
#else
#define SPI_HOT SPI_FLAT
#endif

/* The index of the lowest bit that is set, of which there must be one. */
static inline uint32_t spi_lowest_bit(uint32_t bits) {
#ifdef __GNUC__
    return (uint32_t)__builtin_ctz(bits);
#else
    uint32_t index = 0;
    while (!(bits >> index & 1)) {
        index++;
    }
    return index;
#endif
}

#endif
