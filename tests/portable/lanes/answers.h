/* What each basic operation on lanes gives, in a form that is the same for every kind of lanes. */
#ifndef TESTS_PORTABLE_LANES_ANSWERS_H
#define TESTS_PORTABLE_LANES_ANSWERS_H

#include <stddef.h>
#include <stdint.h>

enum {
    MOST_ANSWERS = 40
};

typedef struct question {
    float floats[4][4];
    double doubles[2][4];
    uint32_t bits[2];
} question;

typedef struct answer {
    const char *operation;
    uint64_t lanes[4]; /* as bits */
} answer;

typedef struct answers {
    const char *by;
    size_t count;
    answer items[MOST_ANSWERS];
} answers;

/* Both are operations.h: compiled for this processor, and with the reference. */
void ask_native(const question *asked, answers *out);
void ask_scalar(const question *asked, answers *out);

#endif
