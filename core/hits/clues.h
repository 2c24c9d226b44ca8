/* What the words of an action's name say about it. */
#ifndef SPI_HITS_CLUES_H
#define SPI_HITS_CLUES_H

#include <stdbool.h>
#include <stdint.h>

/* From the likeliest to hit to the least likely. */
typedef enum spi_named_as {
    SPI_NAMED_ATTACK, /* "Jump_Attack", "slash1" */
    SPI_NAMED_COMBAT, /* "Sword_Regular_A" */
    SPI_NAMED_NOTHING,
    SPI_NAMED_MOVE,     /* "Sword_Run", "Wave" */
    SPI_NAMED_RANGED,   /* "Bow_Attack", "Throw" */
    SPI_NAMED_HARMLESS, /* "Punch_Enter", "HitReact" */
} spi_named_as;

/* What a blow is struck with. */
typedef enum spi_means {
    SPI_BY_FIST = 1 << 0,
    SPI_BY_WEAPON = 1 << 1,
    SPI_BY_FOOT = 1 << 2,
    SPI_BY_HEAD = 1 << 3,
    SPI_BY_TAIL = 1 << 4, /* or any other limb of a creature */
    SPI_BY_BODY = 1 << 5,
    SPI_BY_SHIELD = 1 << 6,
} spi_means;

typedef struct spi_clues {
    spi_named_as named_as;
    uint32_t means; /* of spi_means; 0 if it names none */
    bool several;   /* "Combo", "Double" */
    bool paired;    /* "Dualwield" */
} spi_clues;

/* Takes any bytes, or NULL. A prefix up to the first '|' or '@' names the character, and is
 * ignored. */
spi_clues spi_clues_read(const char *name);

#endif
