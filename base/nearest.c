#include "base/nearest.h"

#include <string.h>

#include "base/text.h"

enum {
    LONGEST_WORD = 63
};

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same(char a, char b) {
    return spi_ascii_lower(a) == spi_ascii_lower(b);
}

/* The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size) {
    unsigned char edits[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a_size; i++) {
        for (size_t j = 0; j <= b_size; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = least(edits[i - 1][j], edits[i][j - 1]) + 1;
                best = least(best, edits[i - 1][j - 1] + (same(a[i - 1], b[j - 1]) ? 0U : 1U));
            }
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
                best = least(best, edits[i - 2][j - 2] + 1U);
            }
            edits[i][j] = (unsigned char)best;
        }
    }
    return edits[a_size][b_size];
}

void spi_nearest_offer(spi_nearest *nearest, const char *word) {
    /* Dashes would make every two flags look alike. */
    const char *typed = nearest->typed + strspn(nearest->typed, "-");
    const char *valid = word + strspn(word, "-");
    size_t typed_size = strlen(typed);
    size_t valid_size = strlen(valid);
    if (typed_size == 0 || typed_size > LONGEST_WORD || valid_size > LONGEST_WORD) {
        return;
    }
    size_t distance = edit_distance(typed, typed_size, valid, valid_size);
    if (spi_text_starts_alike(typed, valid, typed_size)) {
        distance = least(distance, 1);
    }
    if (distance <= (valid_size + 1) / 2 && (!nearest->word || distance < nearest->distance)) {
        nearest->word = word;
        nearest->distance = distance;
    }
}
