#include "core/analysis/learned_actions.h"

#include <string.h>

static spi_key key_of(const spi_profile *profile, const char *context) {
    return (spi_key){(uintptr_t)profile, context};
}

void spi_learned_actions_init(spi_learned_actions *learned, spi_table empty, size_t limit) {
    *learned = (spi_learned_actions){.actions = empty, .limit = limit};
}

static spi_learned_action *action_at(spi_link *link) {
    return SPI_LIST_ITEM(link, spi_learned_action, by_last_play);
}

static void forget(spi_learned_actions *learned, spi_learned_action *action) {
    spi_list_remove(&learned->by_last_play, &action->by_last_play);
    spi_table_remove(&learned->actions, key_of(action->profile, action->context));
    spi_profile_release(action->profile);
    spi_buffer_free(&action->strokes.items);
    spi_buffer_free(&action->strikes);
    spi_learned_hits_free(&action->hits);
    spi_release(learned->actions.allocator, action);
}

void spi_learned_actions_free(spi_learned_actions *learned) {
    while (learned->by_last_play.first) {
        forget(learned, action_at(learned->by_last_play.first));
    }
    spi_table_free(&learned->actions);
}

/* Each action holds its profile, so none is left once only the caller does. */
void spi_learned_actions_forget(spi_learned_actions *learned, const spi_profile *profile) {
    spi_learned_action *action = action_at(learned->by_last_play.last);
    while (action && profile->holders > 1) {
        spi_learned_action *earlier = action_at(action->by_last_play.previous);
        if (action->profile == profile) {
            forget(learned, action);
        }
        action = earlier;
    }
}

spi_learned_action *spi_learned_actions_recall(spi_learned_actions *learned,
                                               const spi_profile *profile, const char *context) {
    spi_learned_action *action = spi_table_find(&learned->actions, key_of(profile, context));
    if (action) {
        spi_list_move_to_end(&learned->by_last_play, &action->by_last_play);
    }
    return action;
}

spi_learned_action *spi_learned_actions_admit(spi_learned_actions *learned, spi_profile *profile,
                                              const char *context) {
    spi_learned_action *action = spi_table_find(&learned->actions, key_of(profile, context));
    if (action) {
        return action;
    }
    const spi_allocator *allocator = learned->actions.allocator;
    size_t size = strlen(context) + 1;
    action = spi_allocate_zeroed(allocator, 1, sizeof *action + size);
    if (!action) {
        return NULL;
    }
    memcpy(action->context, context, size);
    if (!spi_table_put(&learned->actions, key_of(profile, action->context), action)) {
        spi_release(allocator, action);
        return NULL;
    }
    action->profile = spi_profile_hold(profile);
    action->serial = ++learned->serial;
    action->strokes.items.allocator = action->strikes.allocator = allocator;
    spi_list_append(&learned->by_last_play, &action->by_last_play);
    if (learned->actions.count > learned->limit) {
        forget(learned, action_at(learned->by_last_play.first));
    }
    return action;
}
