/* One character's open windows: which action has which regions, how far each has played, and what
 * it has foretold. The analyzer keeps a set, and the SDK keeps one beside it, to foretell pinned
 * strikes with no round trip and to open the windows again elsewhere. The two agree to the bit. */
#ifndef SPI_MODEL_WINDOWS_H
#define SPI_MODEL_WINDOWS_H

#include "core/model/boundary.h"
#include "core/model/contexts.h"
#include "core/model/event.h"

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

/* How far an action has played. */
typedef struct spi_playhead {
    float rate;       /* 0 while it is paused */
    float started_at; /* seconds into the action */
    float played;     /* seconds on its own clock since it started */
    bool fresh;       /* no analysis has followed its start, so its clock has not run */
    bool hold_open;
} spi_playhead;

/* An action whose window is open. It holds its context. */
typedef struct spi_window {
    uint64_t montage;       /* 0 for the explicit action */
    spi_region_set regions; /* that it took over when it started */
    spi_region_set owned;   /* of those, the ones that no later action has taken */
    spi_playhead head;
    spi_context context;
    bool is_explicit;
    bool is_pinned;
    bool owes_forecasts; /* since its start, or a change of rate */
    uint32_t strike_count;
    const spi_strike *strikes; /* to foretell; borrowed */
    spi_clock foretold_by;     /* its rate is 0 while no forecast stands */

    /* The analyzer's. */
    struct spi_play *play; /* NULL if there is nothing to learn */
    bool saw_cycle;        /* one has begun in its regions */

    /* The SDK's. */
    bool blends_out;
    bool settled; /* the analyzer has closed it */
    bool resumed; /* in the world that was last rebuilt */
    float blend_in;
    double began_at; /* the time of its first analysis */
} spi_window;

/* What the windows of many characters share. Set up `contexts`, and zero the rest. */
typedef struct spi_window_store {
    spi_contexts contexts;
    union spi_few_windows *spares;
} spi_window_store;

/* Zeroed, it has none, and no room for any. Opening or closing one moves the others. */
typedef struct spi_windows {
    spi_window *open; /* oldest first */
    uint8_t open_count;
    uint8_t capacity;
} spi_windows;

/* Whose windows they are, and where their forecasts go. */
typedef struct spi_forecaster {
    const spi_sink *sink;
    const spi_contexts *contexts;
    const spi_profile *profile;
    uint64_t character;
} spi_forecaster;

/* Fails as spi_contexts_intern. `regions` is what the check of `spec` found. */
sp_status spi_boundary_make(const spi_boundary_spec *spec, spi_region_set regions,
                            spi_contexts *contexts, spi_boundary *boundary, spi_error *error);

/* Makes room for so many windows, or for all that may be open. False when memory runs out. */
bool spi_windows_reserve(spi_windows *windows, size_t count, spi_window_store *store);

/* Lends the room of a character that has no window to the next that needs some. */
void spi_windows_spare_room(spi_windows *windows, spi_window_store *store);

/* Closes every window without a word, and gives up the room. */
void spi_windows_clear(spi_windows *windows, spi_window_store *store);

/* Every user's windows must have been cleared. */
void spi_window_store_free(spi_window_store *store);

/* Each gives an open window, or NULL. */
spi_window *spi_windows_explicit(const spi_windows *windows);
spi_window *spi_windows_owner(const spi_windows *windows, uint32_t region);
spi_window *spi_windows_target(const spi_windows *windows, const spi_boundary *boundary);

/* Whether a start only repeats that of `earlier`, as when two systems both report it. */
bool spi_window_is_echoed(const spi_window *earlier, const spi_boundary *start);

/* Opens the window of an action that starts, and gives it the boundary's regions and context. It
 * will foretell the strikes that the profile pins, if any. There must be room. */
spi_window *spi_windows_open(spi_windows *windows, const spi_boundary *start,
                             const spi_forecaster *forecaster);

void spi_windows_close(spi_windows *windows, spi_window *window, spi_window_store *store);

void spi_window_set_rate(spi_window *window, float play_rate);

/* Tells the forecasts that it owes, once its playhead has advanced to an analysis at `time`. */
void spi_window_announce(spi_window *window, double time, const spi_forecaster *forecaster);

/* Withdraws the strikes that are still to come in those of these regions that it owns. */
void spi_window_withdraw(const spi_window *window, spi_region_set regions,
                         const spi_forecaster *forecaster);

/* Whether it is the explicit action, and has run out of time. */
bool spi_window_has_expired(const spi_window *window);

/* Seconds into the action. */
static inline float spi_playhead_position(const spi_playhead *head) {
    return spi_narrow((double)head->started_at + head->played);
}

static inline void spi_playhead_advance(spi_playhead *head, float seconds) {
    head->played += head->fresh ? 0 : seconds * head->rate;
    head->fresh = false;
}

static inline spi_clock spi_window_clock(const spi_window *window, double time) {
    return (spi_clock){time, spi_playhead_position(&window->head), window->head.rate};
}

#endif
