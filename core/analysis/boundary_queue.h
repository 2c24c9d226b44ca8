/* The boundaries that wait for one character's next analysis. */
#ifndef SPI_ANALYSIS_BOUNDARY_QUEUE_H
#define SPI_ANALYSIS_BOUNDARY_QUEUE_H

#include "core/model/windows.h"

/* The room is a quarter of a session, and is empty but for a moment. So a world lends it out. */
typedef union spi_boundary_room {
    spi_boundary items[SPI_MAX_QUEUED_BOUNDARIES];
    union spi_boundary_room *next_spare;
} spi_boundary_room;

/* Zeroed, it is empty. */
typedef struct spi_boundary_queue {
    spi_boundary_room *room; /* NULL while it has had none since the last analysis */
    uint8_t count;
    bool teleported; /* since the last analysis */
    bool changed_state;
} spi_boundary_queue;

/* For a queue that is not full. Also makes room for the window that the boundary may open. Fails
 * with SP_OVER_LIMIT when that would be a montage too many, or with SP_NO_MEMORY, and then changes
 * nothing. Otherwise the queue takes over the boundary's hold on its context. */
sp_status spi_boundary_queue_add(spi_boundary_queue *queue, const spi_boundary *boundary,
                                 spi_windows *windows, spi_window_store *store,
                                 spi_boundary_room **spares, spi_error *error);

/* For one that has room, once others have taken over or released its boundaries' contexts. */
void spi_boundary_queue_empty(spi_boundary_queue *queue, spi_boundary_room **spares);

void spi_boundary_rooms_free(spi_boundary_room **spares, const spi_allocator *allocator);

#endif
