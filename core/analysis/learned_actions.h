/* The actions that one world has learned, by profile and context. */
#ifndef SPI_ANALYSIS_LEARNED_ACTIONS_H
#define SPI_ANALYSIS_LEARNED_ACTIONS_H

#include "base/list.h"
#include "base/table.h"
#include "core/analysis/learned_hits.h"

enum {
    SPI_DEFAULT_LEARNED_ACTIONS = 4096
};

typedef struct spi_learned_action {
    spi_link by_last_play;
    spi_profile *profile; /* held */
    uint64_t serial;      /* rises with each action that a world learns */
    uint64_t plays;
    spi_learned_strokes strokes;
    spi_learned_hits hits;

    /* For lesson.h. */
    spi_buffer strikes;       /* that follow from those two */
    spi_strike anchor;        /* the strongest when the hits were found */
    double chosen_at;         /* when the last play began that is to be studied */
    spi_stretch last_covered; /* by a play */
    uint16_t most_told;       /* strikes, in any lesson */
    uint8_t rested;           /* plays that were cut short only once they had come to rest */
    bool believed;            /* a play was whole, or held a hit */
    bool owes_lesson;
    char context[];
} spi_learned_action;

/* It must not move once it is initialized. */
typedef struct spi_learned_actions {
    spi_table actions;
    spi_list by_last_play; /* the least recent first */
    size_t limit;
    uint64_t serial;
} spi_learned_actions;

/* `empty` gives the seed and the allocator. */
void spi_learned_actions_init(spi_learned_actions *learned, spi_table empty, size_t limit);
void spi_learned_actions_free(spi_learned_actions *learned);

/* Forgets the actions of a profile that the caller holds. */
void spi_learned_actions_forget(spi_learned_actions *learned, const spi_profile *profile);

/* The action, which now counts as the one played last; or NULL. It lasts until the next is added.
 */
spi_learned_action *spi_learned_actions_recall(spi_learned_actions *learned,
                                               const spi_profile *profile, const char *context);

/* The action, added if it is unknown. At the limit, that makes the world forget the
 * one played least recently. NULL when memory runs out. */
spi_learned_action *spi_learned_actions_admit(spi_learned_actions *learned, spi_profile *profile,
                                              const char *context);

#endif
