#include "client/sdk/lessons.h"

#include <string.h>

#include "core/model/block.h"

enum {
    /* A world tells a lesson once, so this must outlast it: four times its default. */
    MOST_KEPT = 16384
};

void spi_lessons_init(spi_lessons *lessons, const spi_allocator *allocator) {
    *lessons = (spi_lessons){.kept.allocator = allocator};
}

static spi_key key_of(const spi_kept_lesson *kept) {
    return (spi_key){kept->profile, kept->lesson.action.context};
}

static void destroy(spi_lessons *lessons, spi_kept_lesson *kept) {
    spi_hit_list_release(kept->hits);
    spi_release(lessons->kept.allocator, kept);
}

static spi_kept_lesson *least_recent(const spi_lessons *lessons) {
    return SPI_LIST_ITEM(lessons->by_last_use.first, spi_kept_lesson, by_last_use);
}

static void forget(spi_lessons *lessons, spi_kept_lesson *kept) {
    spi_list_remove(&lessons->by_last_use, &kept->by_last_use);
    spi_table_remove(&lessons->kept, key_of(kept));
    destroy(lessons, kept);
}

void spi_lessons_free(spi_lessons *lessons) {
    while (lessons->by_last_use.first) {
        forget(lessons, least_recent(lessons));
    }
    spi_table_free(&lessons->kept);
}

/* With its strikes and its context, but not its hits. Returns NULL while the block is measured. */
static spi_kept_lesson *copy_into(spi_block *block, const spi_lesson *lesson) {
    const spi_action *action = &lesson->action;
    size_t context_size = strlen(action->context) + 1;
    spi_kept_lesson *kept = spi_block_take(block, spi_kept_lesson, 1);
    spi_strike *strikes = spi_block_take(block, spi_strike, action->strike_count);
    char *context = spi_block_take(block, char, context_size);
    if (kept) {
        for (uint32_t i = 0; i < action->strike_count; i++) {
            strikes[i] = action->strikes[i];
        }
        *kept = (spi_kept_lesson){.lesson = *lesson};
        kept->lesson.action.strikes = strikes;
        kept->lesson.action.context = memcpy(context, action->context, context_size);
    }
    return kept;
}

bool spi_lessons_keep(spi_lessons *lessons, const spi_profile *profile, const spi_lesson *lesson) {
    const spi_allocator *allocator = lessons->kept.allocator;
    const spi_action *action = &lesson->action;
    spi_block block = {0};
    copy_into(&block, lesson);
    block = (spi_block){.memory = spi_allocate(allocator, block.size)};
    spi_kept_lesson *kept = copy_into(&block, lesson);
    if (!kept) {
        return false;
    }
    bool has_hits = spi_action_knows_hits(action);
    kept->profile = profile->serial;
    kept->hits = has_hits ? spi_hit_list_create(action->hits, action->hit_count, allocator) : NULL;
    kept->lesson.action.hits = kept->hits ? kept->hits->items : NULL;
    if ((has_hits && !kept->hits) || !spi_table_reserve(&lessons->kept, lessons->kept.count + 1)) {
        destroy(lessons, kept);
        return false;
    }
    spi_kept_lesson *earlier = spi_table_find(&lessons->kept, key_of(kept));
    if (earlier || lessons->kept.count == MOST_KEPT) {
        forget(lessons, earlier ? earlier : least_recent(lessons));
    }
    spi_table_put(&lessons->kept, key_of(kept), kept);
    spi_list_append(&lessons->by_last_use, &kept->by_last_use);
    return true;
}

spi_hit_list *spi_lessons_recall_hits(spi_lessons *lessons, const spi_profile *profile,
                                      const char *context) {
    spi_kept_lesson *kept = spi_table_find(&lessons->kept, (spi_key){profile->serial, context});
    if (!kept) {
        return NULL;
    }
    spi_list_move_to_end(&lessons->by_last_use, &kept->by_last_use);
    return kept->hits;
}
