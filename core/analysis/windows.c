#include "core/analysis/windows.h"

#include <assert.h>
#include <string.h>

/* A set of montage instances. */
typedef struct instances {
    uint64_t ids[SPI_MAX_OPEN_MONTAGES + 1];
    size_t count;
} instances;

static void set_open(instances *set, uint64_t montage, bool open) {
    for (size_t i = 0; i < set->count; i++) {
        if (set->ids[i] == montage) {
            set->ids[i] = set->ids[--set->count];
            break;
        }
    }
    if (open) {
        set->ids[set->count++] = montage;
    }
}

/* Whether the limit holds once the queue, and then this start, have taken effect. */
static bool has_room_for(const spi_windows *windows, uint64_t montage) {
    instances set = {0};
    for (size_t i = 0; i < windows->open_count; i++) {
        if (!windows->open[i].is_explicit) {
            set_open(&set, windows->open[i].montage, true);
        }
    }
    for (size_t i = 0; i < windows->queued_count; i++) {
        const spi_boundary *boundary = &windows->queue->items[i];
        bool closes =
            boundary->kind == SPI_MONTAGE_END || boundary->kind == SPI_MONTAGE_INTERRUPTED;
        if (closes || boundary->kind == SPI_MONTAGE_START) {
            set_open(&set, boundary->montage, !closes);
        }
    }
    set_open(&set, montage, true);
    return set.count <= SPI_MAX_OPEN_MONTAGES;
}

static spi_boundary_queue *borrow_queue(spi_window_store *store) {
    spi_boundary_queue *queue = store->spare_queues;
    if (!queue) {
        return spi_allocate(store->contexts.by_text.allocator, sizeof *queue);
    }
    store->spare_queues = queue->next_spare;
    return queue;
}

/* Makes sure of a window for every start that is queued, and for one more. */
static bool make_room(spi_windows *windows, const spi_allocator *allocator) {
    windows->open = windows->open ? windows->open : windows->few;
    size_t needed = windows->open_count + 1U;
    for (size_t i = 0; i < windows->queued_count; i++) {
        needed += spi_boundary_starts(windows->queue->items[i].kind);
    }
    if (windows->open != windows->few || needed <= SPI_COUNT(windows->few)) {
        return true;
    }
    spi_window *all = spi_allocate(allocator, (SPI_MAX_OPEN_MONTAGES + 1) * sizeof *all);
    windows->open = all ? memcpy(all, windows->few, sizeof windows->few) : windows->few;
    return all != NULL;
}

sp_status spi_windows_queue(spi_windows *windows, const spi_boundary *boundary,
                            spi_window_store *store, spi_error *error) {
    if (windows->queued_count == SPI_MAX_QUEUED_BOUNDARIES) {
        return spi_refuse(error, SP_OVER_LIMIT,
                          "its limit of %d boundaries is queued already; they take effect only "
                          "when a new snapshot is analyzed, so send one",
                          SPI_MAX_QUEUED_BOUNDARIES);
    }
    if (boundary->kind == SPI_MONTAGE_START && !has_room_for(windows, boundary->montage)) {
        return spi_refuse(error, SP_OVER_LIMIT,
                          "its limit of %d montages is open already; report each one's end or "
                          "interruption",
                          SPI_MAX_OPEN_MONTAGES);
    }
    bool roomy = !spi_boundary_starts(boundary->kind) ||
                 make_room(windows, store->contexts.by_text.allocator);
    if (roomy && !windows->queue) {
        windows->queue = borrow_queue(store);
    }
    if (!roomy || !windows->queue) {
        return spi_refuse(error, SP_NO_MEMORY, "there is no memory to queue a boundary");
    }
    windows->queue->items[windows->queued_count++] = *boundary;
    return SP_OK;
}

void spi_windows_dequeue_all(spi_windows *windows, spi_window_store *store) {
    if (windows->queue) {
        windows->queue->next_spare = store->spare_queues;
        store->spare_queues = windows->queue;
        windows->queue = NULL;
        windows->queued_count = 0;
    }
}

spi_window *spi_windows_explicit(spi_windows *windows) {
    for (size_t i = 0; i < windows->open_count; i++) {
        if (windows->open[i].is_explicit) {
            return &windows->open[i];
        }
    }
    return NULL;
}

spi_window *spi_windows_montage(spi_windows *windows, uint64_t montage) {
    for (size_t i = 0; i < windows->open_count; i++) {
        if (!windows->open[i].is_explicit && windows->open[i].montage == montage) {
            return &windows->open[i];
        }
    }
    return NULL;
}

const spi_window *spi_windows_owner(const spi_windows *windows, uint32_t region) {
    for (size_t i = 0; i < windows->open_count; i++) {
        if (windows->open[i].owned >> region & 1) {
            return &windows->open[i];
        }
    }
    return NULL;
}

spi_window *spi_windows_open(spi_windows *windows, const spi_boundary *start) {
    assert(windows->open_count <
           (windows->open == windows->few ? SPI_COUNT(windows->few) : SPI_MAX_OPEN_MONTAGES + 1));
    for (size_t i = 0; i < windows->open_count; i++) {
        windows->open[i].owned &= ~start->regions;
    }
    bool is_explicit = start->kind == SPI_START_ACTION;
    windows->open[windows->open_count++] = (spi_window){
        .montage = is_explicit ? 0 : start->montage,
        .regions = start->regions,
        .owned = start->regions,
        .head = spi_playhead_start(start->play_rate, start->position, start->hold_open),
        .context = start->context,
        .is_explicit = is_explicit,
    };
    return &windows->open[windows->open_count - 1];
}

void spi_windows_close(spi_windows *windows, spi_window *window, spi_window_store *store) {
    spi_contexts_release(&store->contexts, window->context);
    if (window->play) {
        spi_play_give_back(&store->spare_plays, window->play);
    }
    const spi_window *last = &windows->open[--windows->open_count];
    memmove(window, window + 1, (size_t)(last - window) * sizeof *window);
}

void spi_windows_clear(spi_windows *windows, spi_window_store *store) {
    while (windows->open_count > 0) {
        spi_windows_close(windows, &windows->open[windows->open_count - 1], store);
    }
    for (size_t i = 0; i < windows->queued_count; i++) {
        spi_contexts_release(&store->contexts, windows->queue->items[i].context);
    }
    spi_windows_dequeue_all(windows, store);
    if (windows->open != windows->few) {
        spi_release(store->contexts.by_text.allocator, windows->open);
    }
    windows->open = NULL;
}

void spi_window_store_free(spi_window_store *store) {
    while (store->spare_queues) {
        spi_release(store->contexts.by_text.allocator, borrow_queue(store));
    }
    spi_play_free_spares(&store->spare_plays);
    spi_contexts_free(&store->contexts);
}
