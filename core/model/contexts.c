#include "core/model/contexts.h"

#include <assert.h>
#include <string.h>

/* Contexts that nobody holds stay interned, so that playing an action again allocates nothing. This
 * many stay in any case; past it, they give way once they are the majority. */
enum {
    ALWAYS_KEPT = 1024
};

typedef struct spi_context_entry {
    uint32_t holders;
    spi_context context;
    char text[];
} entry;

static bool make_room(spi_contexts *contexts) {
    if (contexts->by_text.count < contexts->capacity) {
        return true;
    }
    const spi_allocator *allocator = contexts->by_text.allocator;
    uint32_t capacity = contexts->capacity ? 2 * contexts->capacity : 8;
    entry **entries = spi_allocate_zeroed(allocator, capacity, sizeof(entry *));
    if (!entries) {
        return false;
    }
    for (uint32_t i = 0; i < contexts->capacity; i++) {
        entries[i] = contexts->entries[i];
    }
    spi_release(allocator, contexts->entries);
    contexts->entries = entries;
    contexts->capacity = capacity;
    return true;
}

/* Forgets a context that nobody holds, of which there must be one, and returns its index. */
static size_t forget_one(spi_contexts *contexts) {
    size_t index = 0;
    do {
        index = contexts->next_to_reuse++ % contexts->by_text.count;
    } while (contexts->entries[index]->holders > 0);
    spi_table_remove(&contexts->by_text, spi_name_key(contexts->entries[index]->text));
    spi_release(contexts->by_text.allocator, contexts->entries[index]);
    return index;
}

static entry *add(spi_contexts *contexts, const char *text) {
    size_t size = strlen(text) + 1;
    entry *added = spi_allocate(contexts->by_text.allocator, sizeof *added + size);
    size_t count = contexts->by_text.count;
    bool reuse = count == SPI_MAX_CONTEXTS || (count >= ALWAYS_KEPT && contexts->held < count / 2);
    if (!added || (!reuse && !make_room(contexts))) {
        spi_release(contexts->by_text.allocator, added);
        return NULL;
    }
    size_t index = reuse ? forget_one(contexts) : count;
    added->holders = 0;
    added->context = (spi_context)(index + 1);
    memcpy(added->text, text, size);
    if (!spi_table_put(&contexts->by_text, spi_name_key(added->text), added)) {
        assert(!reuse); /* a table that has just lost a key need not grow */
        spi_release(contexts->by_text.allocator, added);
        return NULL;
    }
    contexts->entries[index] = added;
    return added;
}

sp_status spi_contexts_intern(spi_contexts *contexts, const char *text, spi_context *context,
                              spi_error *error) {
    *context = 0;
    if (!text || !text[0]) {
        return SP_OK;
    }
    entry *found = spi_table_find(&contexts->by_text, spi_name_key(text));
    if (!found && contexts->held == SPI_MAX_CONTEXTS) {
        return spi_refuse(error, SP_OVER_LIMIT,
                          "the world has its limit of %d contexts in use; name the animation in a "
                          "context, not the single play",
                          SPI_MAX_CONTEXTS);
    }
    found = found ? found : add(contexts, text);
    if (!found) {
        return spi_refuse(error, SP_NO_MEMORY, "there is no memory for context \"%s\"", text);
    }
    contexts->held += found->holders++ == 0;
    *context = found->context;
    return SP_OK;
}

void spi_contexts_hold(spi_contexts *contexts, spi_context context) {
    if (context) {
        contexts->entries[context - 1]->holders++;
    }
}

void spi_contexts_release(spi_contexts *contexts, spi_context context) {
    if (context) {
        entry *held = contexts->entries[context - 1];
        assert(held->holders > 0);
        contexts->held -= --held->holders == 0;
    }
}

const char *spi_contexts_text(const spi_contexts *contexts, spi_context context) {
    return context ? contexts->entries[context - 1]->text : "";
}

void spi_contexts_free(spi_contexts *contexts) {
    assert(contexts->held == 0);
    for (size_t i = 0; i < contexts->by_text.count; i++) {
        spi_release(contexts->by_text.allocator, contexts->entries[i]);
    }
    spi_release(contexts->by_text.allocator, contexts->entries);
    spi_table_free(&contexts->by_text);
    *contexts = (spi_contexts){.by_text = contexts->by_text};
}
