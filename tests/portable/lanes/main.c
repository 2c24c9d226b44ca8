/* Holds this processor's lanes to the scalar reference: for every pair of edge values in every
 * lane, and for seeded ones. It needs no test library, so that it can be built for any processor.
 */
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "tests/portable/lanes/answers.h"
#include "tests/support/random.h"

enum {
    SEEDED_QUESTIONS = 20000
};

/* Each is also taken with the other sign. The last few round to floats in doubtful ways. */
static const double EDGES[] = {
    0,
    1,
    3,
    0.1,
    1 + FLT_EPSILON,
    FLT_MIN,
    FLT_TRUE_MIN,
    FLT_MAX,
    INFINITY,
    NAN,
    DBL_TRUE_MIN,
    DBL_MAX,
    0x1p-150,
    0x1.000001p0,
    0x1.000003p0,
    0x1.ffffffp127,
};

static double edge(size_t index) {
    return index % 2 ? -EDGES[index / 2] : EDGES[index / 2];
}

/* Any bits at all, or numbers that are close enough for their sums to round. */
static question seeded(test_random *random, bool wild) {
    question asked;
    for (int i = 0; i < 16; i++) {
        uint32_t bits = (uint32_t)random_bits(random);
        float *number = &asked.floats[i / 4][i % 4];
        memcpy(number, &bits, sizeof bits);
        *number = wild ? *number : (float)random_normal(random);
    }
    for (int i = 0; i < 8; i++) {
        uint64_t bits = random_bits(random);
        double *number = &asked.doubles[i / 4][i % 4];
        memcpy(number, &bits, sizeof bits);
        *number = wild ? *number : random_normal(random);
    }
    asked.bits[0] = (uint32_t)random_bits(random);
    asked.bits[1] = (uint32_t)random_bits(random);
    return asked;
}

static bool agree(const question *asked, answers *native) {
    answers scalar;
    ask_native(asked, native);
    ask_scalar(asked, &scalar);
    for (size_t i = 0; i < scalar.count; i++) {
        for (int lane = 0; lane < 4; lane++) {
            uint64_t given = native->items[i].lanes[lane];
            uint64_t wanted = scalar.items[i].lanes[lane];
            if (given != wanted) {
                fprintf(stderr,
                        "lanes: %s is %" PRIx64 " with %s, but should be %" PRIx64
                        ", in lane %d, where a is %a and b is %a\n",
                        scalar.items[i].operation, given, native->by, wanted, lane,
                        (double)asked->floats[0][lane], (double)asked->floats[1][lane]);
                return false;
            }
        }
    }
    return true;
}

int main(void) {
    const size_t edges = 2 * SPI_COUNT(EDGES);
    test_random random = {1};
    answers native;
    for (size_t i = 0; i < 4 * edges * edges; i++) {
        question asked = seeded(&random, false);
        size_t lane = i % 4;
        asked.floats[0][lane] = (float)(asked.doubles[0][lane] = edge(i / 4 % edges));
        asked.floats[1][lane] = (float)(asked.doubles[1][lane] = edge(i / 4 / edges));
        if (!agree(&asked, &native)) {
            return 1;
        }
    }
    for (int i = 0; i < SEEDED_QUESTIONS; i++) {
        question asked = seeded(&random, i % 2);
        if (!agree(&asked, &native)) {
            return 1;
        }
    }
    printf("lanes: %s agrees with the scalar reference\n", native.by);
    return 0;
}
