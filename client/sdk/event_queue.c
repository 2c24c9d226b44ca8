#include "client/sdk/event_queue.h"

#include <assert.h>
#include <stdalign.h>
#include <string.h>

#include "base/hints.h"
#include "base/text.h"

/* Its strings follow it. */
typedef struct spi_event_record {
    const struct spi_event_record *next; /* or where that will be, if it is in the same block */
    sp_event event;
} record;

enum {
    LARGEST_EVENT = sizeof(record) + sizeof(char[2][SPI_MAX_NAME_SIZE + 1]),
    LARGEST_PROBLEM = sizeof(record) + sizeof(spi_error),
    EVENTS_A_BLOCK = 24, /* at the least */
};

/* Blocks never move, since the game reads its events' strings in them. */
typedef struct spi_event_block {
    struct spi_event_block *next;
    uint64_t filled_at; /* how many events had ever been added, once there is a next */
    alignas(record) uint8_t bytes[EVENTS_A_BLOCK * LARGEST_EVENT + LARGEST_PROBLEM];
} block;

static void add_spare(spi_event_queue *queue, block *spare) {
    spare->next = queue->spares;
    queue->spares = spare;
    queue->room += EVENTS_A_BLOCK;
}

void spi_event_queue_trim(spi_event_queue *queue, size_t room) {
    while (queue->spares && queue->room >= room + EVENTS_A_BLOCK) {
        block *spare = queue->spares;
        queue->spares = spare->next;
        queue->room -= EVENTS_A_BLOCK;
        spi_release(queue->allocator, spare);
    }
}

/* How many blocks a frame's events touch depends on where in one they begin. So that this does not
 * allocate now and then, a queue that is in use grows by more than it must. */
SPI_RARE bool spi_event_queue_grow(spi_event_queue *queue, size_t count) {
    size_t before = queue->room;
    size_t slack = queue->newest ? 2 * EVENTS_A_BLOCK : 0;
    while (queue->room < count + slack) {
        block *added = spi_allocate(queue->allocator, sizeof *added);
        if (!added) {
            bool fits = queue->room >= count;
            spi_event_queue_trim(queue, fits ? count : before);
            return fits;
        }
        add_spare(queue, added);
    }
    return true;
}

sp_status spi_event_queue_admit(spi_event_queue *queue, size_t count, spi_error *error) {
    if (queue->count >= SPI_MAX_UNPOLLED) {
        return spi_refuse(error, SP_OVER_LIMIT,
                          "the limit of %d events waits to be polled; call sp_poll once a frame",
                          SPI_MAX_UNPOLLED);
    }
    if (!spi_event_queue_reserve(queue, count)) {
        return spi_refuse(error, SP_NO_MEMORY, "the SDK's allocator has no memory for its events");
    }
    return SP_OK;
}

SPI_RARE static void begin_block(spi_event_queue *queue) {
    block *begun = queue->spares;
    assert(begun);
    queue->spares = begun->next;
    queue->room -= EVENTS_A_BLOCK;
    begun->next = NULL;
    if (queue->newest) {
        queue->newest->next = begun;
        queue->newest->filled_at = queue->taken + queue->count;
        queue->latest->next = (record *)begun->bytes;
    } else {
        queue->oldest = begun;
    }
    if (queue->count == 0) {
        queue->next_to_take = (record *)begun->bytes;
    }
    queue->newest = begun;
    queue->next_free = begun->bytes;
    queue->end = begun->bytes + sizeof begun->bytes - LARGEST_PROBLEM;
}

static inline char *keep_text(const char **text, char *out) {
    const char *given = *text;
    if (!given[0]) { /* as most contexts are */
        *text = "";
        return out;
    }
    *text = out;
    return spi_text_put(out, given) + 1;
}

#define KEEP(number, type, name) SPI_IF_TEXT(type, out = keep_text(&it->name, out);)
#define KEEP_CASE(kind, member, number, FIELDS)                                                    \
    case kind: {                                                                                   \
        sp_##member *it = &event->member;                                                          \
        FIELDS(KEEP)                                                                               \
        (void)it;                                                                                  \
        return out;                                                                                \
    }

static inline char *keep_texts(sp_event *event, char *out) {
    switch (event->kind) {
        SPI_EVENTS(KEEP_CASE)
    default:
        return keep_text(&event->problem.message, out);
    }
}

void spi_event_queue_add(spi_event_queue *queue, const sp_event *event) {
    if ((uintptr_t)queue->next_free >= (uintptr_t)queue->end) {
        begin_block(queue);
    }
    record *added = (record *)queue->next_free;
    added->event = *event;
    size_t size = (size_t)(keep_texts(&added->event, (char *)(added + 1)) - (char *)added);
    queue->next_free += (size + alignof(record) - 1) / alignof(record) * alignof(record);
    added->next = (record *)queue->next_free;
    queue->latest = added;
    queue->count++;
}

size_t spi_event_queue_take(spi_event_queue *queue, sp_event *events, size_t capacity) {
    size_t count = queue->count < capacity ? queue->count : capacity;
    const record *next = queue->next_to_take;
    for (size_t i = 0; i < count; i++, next = next->next) {
        events[i] = next->event;
    }
    queue->next_to_take = next;
    queue->taken += count;
    queue->count -= count;
    return count;
}

void spi_event_queue_drop_taken(spi_event_queue *queue) {
    if (queue->count == 0) {
        queue->newest = NULL;
        queue->next_free = queue->end = NULL;
    }
    while (queue->oldest != queue->newest &&
           (queue->count == 0 || queue->oldest->filled_at <= queue->taken)) {
        block *taken = queue->oldest;
        queue->oldest = taken->next;
        add_spare(queue, taken);
    }
}

void spi_event_queue_free(spi_event_queue *queue) {
    queue->count = 0;
    spi_event_queue_drop_taken(queue);
    spi_event_queue_trim(queue, 0);
}
