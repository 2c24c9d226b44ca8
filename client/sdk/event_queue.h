/* The events that were made in this process, with copies of their strings, until the game has
 * polled them. It keeps its memory, so that a steady game allocates none. */
#ifndef SPI_SDK_EVENT_QUEUE_H
#define SPI_SDK_EVENT_QUEUE_H

#include "core/model/event.h"

enum {
    SPI_MAX_UNPOLLED = 1 << 18
};

/* Set the allocator, and zero the rest. */
typedef struct spi_event_queue {
    size_t count; /* that wait */
    size_t room;  /* for so many more, however long their strings */
    uint8_t *next_free;
    uint8_t *end; /* of the newest block */
    struct spi_event_block *oldest, *newest, *spares;
    struct spi_event_record *latest;
    const struct spi_event_record *next_to_take;
    uint64_t taken; /* ever */
    const spi_allocator *allocator;
} spi_event_queue;

void spi_event_queue_free(spi_event_queue *queue);

/* Gives back the memory that it does not need to have this much room. */
void spi_event_queue_trim(spi_event_queue *queue, size_t room);

/* What spi_event_queue_reserve does when the room is not there yet. */
bool spi_event_queue_grow(spi_event_queue *queue, size_t count);

/* Makes room for `count` more, or returns false when memory runs out. */
static inline bool spi_event_queue_reserve(spi_event_queue *queue, size_t count) {
    return count <= queue->room || spi_event_queue_grow(queue, count);
}

/* The same for a call of the game's. Fails with SP_NO_MEMORY, or with SP_OVER_LIMIT once the game
 * has left SPI_MAX_UNPOLLED. */
sp_status spi_event_queue_admit(spi_event_queue *queue, size_t count, spi_error *error);

/* Whether that would succeed with no more memory. */
static inline bool spi_event_queue_admits(const spi_event_queue *queue, size_t count) {
    return count <= queue->room && queue->count < SPI_MAX_UNPOLLED;
}

/* There must be room. */
void spi_event_queue_add(spi_event_queue *queue, const sp_event *event);

/* Gives the oldest that wait, and returns how many. Their strings last until the taken are dropped.
 */
size_t spi_event_queue_take(spi_event_queue *queue, sp_event *events, size_t capacity);
void spi_event_queue_drop_taken(spi_event_queue *queue);

#endif
