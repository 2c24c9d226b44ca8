#include "core/analysis/repertoire.h"

#include <string.h>

static spi_key key_of(const spi_profile *profile, const char *context) {
    return (spi_key){(uintptr_t)profile, context};
}

void spi_repertoire_init(spi_repertoire *repertoire, spi_table empty, size_t limit) {
    *repertoire = (spi_repertoire){.actions = empty, .limit = limit};
    TAILQ_INIT(&repertoire->by_last_play);
}

static void forget(spi_repertoire *repertoire, spi_learned_action *action) {
    TAILQ_REMOVE(&repertoire->by_last_play, action, by_last_play);
    spi_table_remove(&repertoire->actions, key_of(action->profile, action->context));
    spi_profile_release(action->profile);
    spi_buffer_free(&action->script.strokes);
    spi_release(repertoire->actions.allocator, action);
}

void spi_repertoire_free(spi_repertoire *repertoire) {
    while (!TAILQ_EMPTY(&repertoire->by_last_play)) {
        forget(repertoire, TAILQ_FIRST(&repertoire->by_last_play));
    }
    spi_table_free(&repertoire->actions);
}

spi_learned_action *spi_repertoire_recall(spi_repertoire *repertoire, const spi_profile *profile,
                                          const char *context) {
    spi_learned_action *action = spi_table_find(&repertoire->actions, key_of(profile, context));
    if (action) {
        TAILQ_REMOVE(&repertoire->by_last_play, action, by_last_play);
        TAILQ_INSERT_TAIL(&repertoire->by_last_play, action, by_last_play);
    }
    return action;
}

spi_learned_action *spi_repertoire_admit(spi_repertoire *repertoire, spi_profile *profile,
                                         const char *context) {
    spi_learned_action *action = spi_table_find(&repertoire->actions, key_of(profile, context));
    if (action) {
        return action;
    }
    const spi_allocator *allocator = repertoire->actions.allocator;
    size_t size = strlen(context) + 1;
    action = spi_allocate_zeroed(allocator, 1, sizeof *action + size);
    if (!action) {
        return NULL;
    }
    memcpy(action->context, context, size);
    if (!spi_table_put(&repertoire->actions, key_of(profile, action->context), action)) {
        spi_release(allocator, action);
        return NULL;
    }
    action->profile = spi_profile_hold(profile);
    action->serial = ++repertoire->serial;
    action->script.strokes.allocator = allocator;
    TAILQ_INSERT_TAIL(&repertoire->by_last_play, action, by_last_play);
    if (repertoire->actions.count > repertoire->limit) {
        forget(repertoire, TAILQ_FIRST(&repertoire->by_last_play));
    }
    return action;
}
