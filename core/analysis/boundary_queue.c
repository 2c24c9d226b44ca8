#include "core/analysis/boundary_queue.h"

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
static bool has_room_for(const spi_windows *windows, const spi_boundary_queue *queue,
                         uint64_t montage) {
    instances set = {0};
    for (size_t i = 0; i < windows->open_count; i++) {
        if (!windows->open[i].is_explicit) {
            set_open(&set, windows->open[i].montage, true);
        }
    }
    for (size_t i = 0; i < queue->count; i++) {
        const spi_boundary *boundary = &queue->room->items[i];
        bool closes =
            boundary->kind == SPI_MONTAGE_END || boundary->kind == SPI_MONTAGE_INTERRUPTED;
        if (closes || boundary->kind == SPI_MONTAGE_START) {
            set_open(&set, boundary->montage, !closes);
        }
    }
    set_open(&set, montage, true);
    return set.count <= SPI_MAX_OPEN_MONTAGES;
}

static spi_boundary_room *borrow_room(spi_boundary_room **spares, const spi_allocator *allocator) {
    spi_boundary_room *room = *spares;
    if (!room) {
        return spi_allocate(allocator, sizeof *room);
    }
    *spares = room->next_spare;
    return room;
}

static size_t queued_starts(const spi_boundary_queue *queue) {
    size_t starts = 0;
    for (size_t i = 0; i < queue->count; i++) {
        starts += spi_boundary_starts(queue->room->items[i].kind);
    }
    return starts;
}

sp_status spi_boundary_queue_add(spi_boundary_queue *queue, const spi_boundary *boundary,
                                 spi_windows *windows, spi_window_store *store,
                                 spi_boundary_room **spares, spi_error *error) {
    if (boundary->kind == SPI_MONTAGE_START && !has_room_for(windows, queue, boundary->montage)) {
        return spi_refuse(error, SP_OVER_LIMIT,
                          "its limit of %d montages is open already; report each one's end or "
                          "interruption",
                          SPI_MAX_OPEN_MONTAGES);
    }
    bool roomy =
        !spi_boundary_starts(boundary->kind) ||
        spi_windows_reserve(windows, windows->open_count + queued_starts(queue) + 1, store);
    if (roomy && !queue->room) {
        queue->room = borrow_room(spares, store->contexts.by_text.allocator);
    }
    if (!roomy || !queue->room) {
        return spi_refuse(error, SP_NO_MEMORY, "there is no memory to queue a boundary");
    }
    queue->room->items[queue->count++] = *boundary;
    queue->teleported |= boundary->kind == SPI_TELEPORT;
    queue->changed_state |= boundary->kind == SPI_STATE_TRANSITION;
    return SP_OK;
}

void spi_boundary_queue_empty(spi_boundary_queue *queue, spi_boundary_room **spares) {
    queue->room->next_spare = *spares;
    *spares = queue->room;
    *queue = (spi_boundary_queue){0};
}

void spi_boundary_rooms_free(spi_boundary_room **spares, const spi_allocator *allocator) {
    while (*spares) {
        spi_release(allocator, borrow_room(spares, allocator));
    }
}
