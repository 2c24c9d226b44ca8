/* One character's open windows: which action has which regions, how far each has played, and what
 * it has told. The analyzer keeps a set, and the SDK keeps one beside it, to tell hits and pinned
 * strikes with no round trip and to open the windows again elsewhere. The two agree to the bit. */
#ifndef SPI_MODEL_WINDOWS_H
#define SPI_MODEL_WINDOWS_H

#include "core/model/boundary.h"
#include "core/model/contexts.h"
#include "core/model/event.h"
#include "core/model/hit_list.h"
#include "core/model/playhead.h"
#include "core/model/pose.h"

/* A checked boundary. It holds its context. */
typedef struct spi_boundary {
    uint64_t montage;
    spi_region_set regions;
    float play_rate;
    float blend_in;
    float position;
    float loop_length;
    spi_context context;
    uint8_t kind; /* an spi_boundary_kind */
    bool hold_open;
} spi_boundary;

/* The hits of a play, for hit_windows.h. */
typedef struct spi_hit_watch {
    const spi_hit *items;
    spi_hit_list *learned; /* held; NULL if they are pinned */
    float rate;            /* the play's last that was no pause */
    uint16_t open;         /* as bits */
    uint8_t count;
    bool awaited : 1; /* they are neither pinned nor learned yet */
    bool joins : 1;   /* none has been told, so one that should be open already opens now */
} spi_hit_watch;

/* An action whose window is open. It holds its context. */
typedef struct spi_window {
    spi_playhead head;
    double due;              /* how far it can play before there is something to tell */
    double told_to;          /* how far it had played when that was last done */
    uint64_t montage;        /* 0 for the explicit action */
    spi_region_set regions;  /* that it took over when it started */
    spi_region_set striking; /* of those, the ones that no later action has taken */
    spi_region_set owned;    /* the same, until the analyzer finds it settled */
    float blend_in;
    spi_context context;
    uint16_t strike_count;
    bool is_explicit : 1;
    bool is_pinned : 1;      /* its strikes are */
    bool owes_forecasts : 1; /* since its start, or a change of rate */
    bool blends_out : 1;
    /* It has closed by itself, as far as its regions' stages know. Its animation may well go on, so
     * it stays for the strikes and hits that follow a pause. */
    bool settled : 1;
    bool has_begun : 1;        /* its first analysis is done */
    bool saw_cycle : 1;        /* the analyzer's: one has begun in its regions */
    bool resumed : 1;          /* the SDK's: in the world that was last rebuilt */
    const spi_strike *strikes; /* to foretell; borrowed */
    spi_clock foretold_by;     /* its rate is 0 while no forecast stands */
    spi_hit_watch hits;
    union {
        struct spi_play *play; /* the analyzer's; NULL if there is nothing to learn */
        double began_at;       /* the SDK's: the time of its first analysis */
    };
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

/* Whose windows they are, and where their forecasts and hits go. */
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

/* How many have not settled. */
size_t spi_windows_playing(const spi_windows *windows);

/* Whether a start only repeats that of `earlier`, as when two systems both report it. */
bool spi_window_is_echoed(const spi_window *earlier, const spi_boundary *start);

/* Opens the window of an action that starts, and gives it the boundary's regions and context. It
 * has the strikes and hits that the profile pins, if any. There must be room, and the other windows
 * must have let go of those regions. */
spi_window *spi_windows_open(spi_windows *windows, const spi_boundary *start,
                             const spi_forecaster *forecaster);

void spi_windows_close(spi_windows *windows, spi_window *window, spi_window_store *store);

/* Takes it out of one set and into another, which has room. */
void spi_windows_move(spi_windows *windows, spi_window *window, spi_windows *to);

void spi_window_set_rate(spi_window *window, float play_rate);

/* What spi_window_advance does at a start or a leap. A leap moves
 * it only once it can no longer be a wild time. */
void spi_window_advance_with_care(spi_window *window, double time);

/* Moves its playhead to an analysis at `time`. Returns whether spi_window_tell is due. */
static inline bool spi_window_advance(spi_window *window, double time) {
    spi_playhead *head = &window->head;
    double step = time - head->time;
    if (!(step > 0 && step <= SPI_LEAP)) {
        spi_window_advance_with_care(window, time);
        return true;
    }
    head->played_to += step * head->rate;
    head->time = time;
    head->doubts = 0;
    return head->played_to >= window->due;
}

/* Tells the forecasts that it owes, and the hits that it has passed in this step. */
void spi_window_tell(spi_window *window, spi_pose_step step, const spi_forecaster *forecaster);

/* Withdraws the strikes of these regions that are not over. */
void spi_window_withdraw(const spi_window *window, spi_region_set regions,
                         const spi_forecaster *forecaster);

/* It loses these regions: their strikes are withdrawn, and their hits close at the last analysis,
 * whose pose this is. */
void spi_window_let_go(spi_window *window, spi_region_set regions, const spi_pose *last,
                       const spi_forecaster *forecaster);

/* Whether it is the explicit action, and has run out of time and of hits. */
bool spi_window_has_expired(const spi_window *window);

#endif
