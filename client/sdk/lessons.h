/* What a client's worlds have learned: for its timelines, which tell the hits, and for the next
 * world, which would otherwise begin again. */
#ifndef SPI_SDK_LESSONS_H
#define SPI_SDK_LESSONS_H

#include "base/list.h"
#include "base/table.h"
#include "core/model/hit_list.h"
#include "core/model/profile.h"

typedef struct spi_kept_lesson {
    spi_link by_last_use;
    uint64_t profile;   /* its serial, so that a lesson keeps no old definition alive */
    spi_hit_list *hits; /* held; NULL if they are not known */
    spi_lesson lesson;
} spi_kept_lesson;

/* It must not move once it is initialized. */
typedef struct spi_lessons {
    spi_table kept;
    spi_list by_last_use; /* the least recent first */
} spi_lessons;

void spi_lessons_init(spi_lessons *lessons, const spi_allocator *allocator);
void spi_lessons_free(spi_lessons *lessons);

/* Copies it, in place of the action's earlier one. Returns false when memory runs out. */
bool spi_lessons_keep(spi_lessons *lessons, const spi_profile *profile, const spi_lesson *lesson);

/* The hits of an action that is being played, or NULL. */
spi_hit_list *spi_lessons_recall_hits(spi_lessons *lessons, const spi_profile *profile,
                                      const char *context);

#endif
