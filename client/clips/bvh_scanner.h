/* The words, numbers and lines of a BVH text. A line ends with LF, CRLF or CR. */
#ifndef SPI_CLIPS_BVH_SCANNER_H
#define SPI_CLIPS_BVH_SCANNER_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

/* A copy of a scanner looks ahead without moving the original. */
typedef struct spi_bvh_scanner {
    const char *next;
    const char *end;
    size_t line; /* of `next`, from 1 */
} spi_bvh_scanner;

/* Points into the text. */
typedef struct spi_bvh_word {
    const char *text;
    size_t size;
} spi_bvh_word;

/* The next word, on this line or a later one; empty at the end. A brace is a word by itself, and a
 * colon counts as a space. */
spi_bvh_word spi_bvh_next_word(spi_bvh_scanner *scanner);

/* The rest of the line, or of what comes before its opening brace, without spaces around it. */
spi_bvh_word spi_bvh_next_name(spi_bvh_scanner *scanner);

/* Whether the line has another word. */
bool spi_bvh_line_goes_on(spi_bvh_scanner *scanner);

/* Moves to the next word, and returns whether there is one. */
bool spi_bvh_text_goes_on(spi_bvh_scanner *scanner);

/* Moves to the line's end, and returns how many words that passed. */
size_t spi_bvh_skip_line(spi_bvh_scanner *scanner);

/* Compares without case. */
bool spi_bvh_word_is(spi_bvh_word word, const char *keyword);

/* Fails, saying that `word` stands where `wanted` should. */
bool spi_bvh_refuse_word(spi_bvh_word word, const char *wanted, spi_error *error);

bool spi_bvh_expect(spi_bvh_scanner *scanner, const char *keyword, spi_error *error);

/* A number within ±10⁹, so that no sum of them overflows. `what` is for the message. */
bool spi_bvh_next_number(spi_bvh_scanner *scanner, const char *what, double *number,
                         spi_error *error);

#endif
