/* The words of a name. They part at changes of case, and at all but ASCII letters. */
#ifndef SPI_HITS_WORDS_H
#define SPI_HITS_WORDS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct spi_word {
    const char *text;
    size_t size; /* 0: there are no more */
} spi_word;

/* The first word of `text`, which may hold any bytes. */
spi_word spi_word_first(const char *text);

static inline spi_word spi_word_next(spi_word word) {
    return spi_word_first(word.text + word.size);
}

/* `list` has words in lower case with a space between. One that ends in '*' stands for all that
 * begin so, and one that begins with it for all that end so. */
bool spi_word_is_among(spi_word word, const char *list);

/* Whether any word of `text` is. */
bool spi_words_include(const char *text, const char *list);

#endif
