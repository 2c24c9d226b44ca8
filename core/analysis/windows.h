/* One character's queued boundaries, and the actions whose windows they opened. */
#ifndef SPI_ANALYSIS_WINDOWS_H
#define SPI_ANALYSIS_WINDOWS_H

#include "core/analysis/contexts.h"
#include "core/analysis/play.h"
#include "core/model/boundary.h"
#include "core/model/playhead.h"

/* A checked boundary. It holds its context. */
typedef struct spi_boundary {
    uint64_t montage;
    spi_region_set regions;
    float play_rate;
    float blend_in;
    float position;
    spi_context context;
    uint8_t kind; /* an spi_boundary_kind */
    bool hold_open;
} spi_boundary;

/* An action whose window is open. It holds its context. */
typedef struct spi_window {
    uint64_t montage;
    spi_play *play;         /* lent by the store; NULL if there is nothing to foretell or learn */
    spi_region_set regions; /* that it took over when it started */
    spi_region_set owned;   /* of those, the ones that no later action has taken */
    spi_playhead head;
    spi_context context;
    bool owes_forecasts; /* it has a play, whose strikes are to be foretold in this analysis */
    bool is_explicit;
    bool saw_cycle; /* one has begun in its regions */
} spi_window;

/* A queue is a quarter of a session, and is empty but for a moment. So a world lends them out. */
typedef union spi_boundary_queue {
    spi_boundary items[SPI_MAX_QUEUED_BOUNDARIES];
    union spi_boundary_queue *next_spare;
} spi_boundary_queue;

/* What the windows of one world share. Set up `contexts`, and zero the rest. */
typedef struct spi_window_store {
    spi_contexts contexts;
    spi_boundary_queue *spare_queues;
    spi_play *spare_plays;
} spi_window_store;

/* Zeroed, it has no window and no boundary. It must not move. */
typedef struct spi_windows {
    uint8_t open_count;
    uint8_t queued_count;
    spi_window *open;          /* oldest first: `few`, until a character has needed room for all */
    spi_boundary_queue *queue; /* NULL while it is empty */
    spi_window few[4];
} spi_windows;

/* Fails with SP_OVER_LIMIT when the queue is full or the boundary would open a montage too many,
 * or with SP_NO_MEMORY, and then changes nothing. Otherwise the queue takes over the boundary's
 * hold on its context. */
sp_status spi_windows_queue(spi_windows *windows, const spi_boundary *boundary,
                            spi_window_store *store, spi_error *error);

/* Empties the queue, once others have taken over or released its boundaries' contexts. */
void spi_windows_dequeue_all(spi_windows *windows, spi_window_store *store);

/* Each gives an open window, or NULL. Opening or closing any window moves the others. */
spi_window *spi_windows_explicit(spi_windows *windows);
spi_window *spi_windows_montage(spi_windows *windows, uint64_t montage);
const spi_window *spi_windows_owner(const spi_windows *windows, uint32_t region);

/* Opens the window of an action that starts, and gives it the boundary's regions and context. */
spi_window *spi_windows_open(spi_windows *windows, const spi_boundary *start);

void spi_windows_close(spi_windows *windows, spi_window *window, spi_window_store *store);

/* Drops every window and every queued boundary. */
void spi_windows_clear(spi_windows *windows, spi_window_store *store);

/* Every user's windows must have been cleared. */
void spi_window_store_free(spi_window_store *store);

#endif
