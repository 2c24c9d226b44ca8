#include "client/calibration/gaits.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

/* Of two in one name, the later gait wins: a "Crouch_Walk" is a crouch. */
static const struct {
    const char *words;
    spi_gait_name name;
} MEANINGS[] = {
    {"walk walking", {SPI_GAIT_WALK}},
    {"run running", {SPI_GAIT_RUN}},
    {"jog jogging", {SPI_GAIT_RUN, 2}},
    {"sprint sprinting", {SPI_GAIT_SPRINT}},
    {"crouch crouching crouched", {SPI_GAIT_CROUCH}},
    {"sneak sneaking", {SPI_GAIT_CROUCH, 2}},
    {"back backward backwards bwd left right side strafe strafing", {SPI_GAIT_NONE}},
    {"to start stop turn jump attack", {SPI_GAIT_NONE}},
};

static const char IDLE_WORDS[] = "a f fwd forward forwards loop cycle in place rm";

static bool is_among(const char *word, size_t size, const char *words) {
    while (*words) {
        size_t length = strcspn(words, " ");
        if (length == size && spi_text_starts_alike(word, words, size)) {
            return true;
        }
        words += length + (words[length] == ' ');
    }
    return false;
}

static size_t word_size(const unsigned char *text) {
    size_t size = 0;
    while (isalpha(text[size]) && !(size > 0 && isupper(text[size]) && islower(text[size - 1]))) {
        size++;
    }
    return size;
}

spi_gait_name spi_gait_name_read(const char *name) {
    const char *bar = strrchr(name, '|');
    bar = bar ? bar : strrchr(name, '@');
    int gait = -1;
    int doubt = strchr(name, '(') != NULL; /* "walk (2)" is a variant of "walk" */
    for (const char *word = bar ? bar + 1 : name; *word;) {
        size_t size = word_size((const unsigned char *)word);
        int own_doubt = size > 0 && !is_among(word, size, IDLE_WORDS);
        for (size_t i = 0; i < SPI_COUNT(MEANINGS); i++) {
            if (is_among(word, size, MEANINGS[i].words)) {
                gait = (int)MEANINGS[i].name.gait > gait ? (int)MEANINGS[i].name.gait : gait;
                own_doubt = MEANINGS[i].name.doubt;
            }
        }
        doubt += own_doubt;
        word += size ? size : 1;
    }
    return (spi_gait_name){gait < 0 ? SPI_GAIT_NONE : (spi_gait_kind)gait, doubt};
}
