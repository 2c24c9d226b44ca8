#include "core/model/windows.h"

#include <assert.h>
#include <string.h>

#include "base/hints.h"

/* Seconds on its own clock after which an explicit action that is not held open is over. */
#define LONGEST_EXPLICIT_ACTION 5.0f
/* Seconds within which the same start is an echo. */
#define LONGEST_ECHO 0.04f

enum {
    FEW = 4, /* an explicit action, and montages that blend into each other */
    ALL = SPI_MAX_OPEN_MONTAGES + 1,
};

typedef union spi_few_windows {
    spi_window items[FEW];
    union spi_few_windows *next_spare;
} few_windows;

sp_status spi_boundary_make(const spi_boundary_spec *spec, spi_region_set regions,
                            spi_contexts *contexts, spi_boundary *boundary, spi_error *error) {
    *boundary = (spi_boundary){
        .montage = spec->montage,
        .regions = regions,
        .play_rate = spec->play_rate,
        .blend_in = spec->blend_in,
        .position = spec->position,
        .kind = (uint8_t)spec->kind,
        .hold_open = spec->hold_open,
    };
    const char *context = spi_boundary_starts(spec->kind) ? spec->context : NULL;
    return spi_contexts_intern(contexts, context, &boundary->context, error);
}

/* ---- Room ------------------------------------------------------------------------------------ */

static const spi_allocator *allocator_of(const spi_window_store *store) {
    return store->contexts.by_text.allocator;
}

static few_windows *borrow_few(spi_window_store *store) {
    few_windows *few = store->spares;
    if (!few) {
        return spi_allocate(allocator_of(store), sizeof *few);
    }
    store->spares = few->next_spare;
    return few;
}

static void give_up_room(spi_windows *windows, spi_window_store *store) {
    if (windows->capacity == FEW) {
        few_windows *few = (few_windows *)windows->open;
        few->next_spare = store->spares;
        store->spares = few;
    } else {
        spi_release(allocator_of(store), windows->open);
    }
    *windows = (spi_windows){0};
}

bool spi_windows_reserve(spi_windows *windows, size_t count, spi_window_store *store) {
    if (count <= windows->capacity || windows->capacity == ALL) {
        return true;
    }
    spi_window *room = count <= FEW ? (spi_window *)borrow_few(store)
                                    : spi_allocate(allocator_of(store), ALL * sizeof *room);
    if (!room) {
        return false;
    }
    spi_windows grown = {room, windows->open_count, count <= FEW ? FEW : ALL};
    for (size_t i = 0; i < windows->open_count; i++) {
        room[i] = windows->open[i];
    }
    give_up_room(windows, store);
    *windows = grown;
    return true;
}

/* One that has needed room for all keeps it, so that it does not allocate again and again. */
void spi_windows_spare_room(spi_windows *windows, spi_window_store *store) {
    if (windows->open_count == 0 && windows->capacity == FEW) {
        give_up_room(windows, store);
    }
}

void spi_windows_clear(spi_windows *windows, spi_window_store *store) {
    while (windows->open_count > 0) {
        spi_windows_close(windows, &windows->open[windows->open_count - 1], store);
    }
    give_up_room(windows, store);
}

void spi_window_store_free(spi_window_store *store) {
    while (store->spares) {
        spi_release(allocator_of(store), borrow_few(store));
    }
    spi_contexts_free(&store->contexts);
}

/* ---- Finding --------------------------------------------------------------------------------- */

static spi_window *find(const spi_windows *windows, bool is_explicit, uint64_t montage) {
    for (size_t i = 0; i < windows->open_count; i++) {
        if (windows->open[i].is_explicit == is_explicit && windows->open[i].montage == montage) {
            return &windows->open[i];
        }
    }
    return NULL;
}

spi_window *spi_windows_explicit(const spi_windows *windows) {
    return find(windows, true, 0);
}

spi_window *spi_windows_owner(const spi_windows *windows, uint32_t region) {
    for (size_t i = 0; i < windows->open_count; i++) {
        if (windows->open[i].owned >> region & 1) {
            return &windows->open[i];
        }
    }
    return NULL;
}

spi_window *spi_windows_target(const spi_windows *windows, const spi_boundary *boundary) {
    switch ((spi_boundary_kind)boundary->kind) {
    case SPI_START_ACTION:
    case SPI_CANCEL_ACTION:
    case SPI_END_ACTION:
        return spi_windows_explicit(windows);
    case SPI_RATE_CHANGE: {
        spi_window *action = find(windows, true, boundary->montage);
        return action ? action : find(windows, false, boundary->montage);
    }
    case SPI_STATE_TRANSITION:
    case SPI_TELEPORT:
        return NULL;
    default:
        return find(windows, false, boundary->montage);
    }
}

/* ---- Opening and closing --------------------------------------------------------------------- */

bool spi_window_is_echoed(const spi_window *earlier, const spi_boundary *start) {
    const spi_playhead *head = &earlier->head;
    return earlier->context == start->context && earlier->owned == start->regions && !head->fresh &&
           head->played < LONGEST_ECHO * head->rate && head->started_at == start->position &&
           head->rate == spi_rate_or_one(start->play_rate) && head->hold_open == start->hold_open;
}

spi_window *spi_windows_open(spi_windows *windows, const spi_boundary *start,
                             const spi_forecaster *forecaster) {
    assert(windows->open_count < windows->capacity);
    for (size_t i = 0; i < windows->open_count; i++) {
        windows->open[i].owned &= ~start->regions;
    }
    const spi_action *pinned = spi_profile_find_action(
        forecaster->profile, spi_contexts_text(forecaster->contexts, start->context));
    bool is_explicit = start->kind == SPI_START_ACTION;
    windows->open[windows->open_count] = (spi_window){
        .montage = is_explicit ? 0 : start->montage,
        .regions = start->regions,
        .owned = start->regions,
        .head = {spi_rate_or_one(start->play_rate), start->position, .fresh = true,
                 start->hold_open},
        .context = start->context,
        .is_explicit = is_explicit,
        .is_pinned = pinned != NULL,
        .owes_forecasts = true,
        .strike_count = pinned ? pinned->strike_count : 0,
        .strikes = pinned ? pinned->strikes : NULL,
        .blend_in = start->blend_in,
    };
    return &windows->open[windows->open_count++];
}

void spi_windows_close(spi_windows *windows, spi_window *window, spi_window_store *store) {
    spi_contexts_release(&store->contexts, window->context);
    const spi_window *last = &windows->open[--windows->open_count];
    memmove(window, window + 1, (size_t)(last - window) * sizeof *window);
}

bool spi_window_has_expired(const spi_window *window) {
    return window->is_explicit && !window->head.hold_open &&
           window->head.played >= LONGEST_EXPLICIT_ACTION;
}

/* ---- Clocks and forecasts -------------------------------------------------------------------- */

/* Reports the strikes that are still to come, by the clock of the last forecast. */
SPI_RARE static void foretell(const spi_window *window, spi_region_set regions, bool withdrawn,
                              const spi_forecaster *forecaster) {
    for (size_t i = 0; window->foretold_by.rate != 0 && i < window->strike_count; i++) {
        const spi_strike *strike = &window->strikes[i];
        if ((regions & window->owned) >> strike->region & 1 &&
            strike->peak > spi_playhead_position(&window->head)) {
            sp_event event = {SP_EVENT_FORECAST, forecaster->character};
            event.forecast = spi_strike_foretell(strike, window->foretold_by);
            event.forecast.region = forecaster->profile->regions[strike->region].name;
            event.forecast.context = spi_contexts_text(forecaster->contexts, window->context);
            event.forecast.montage = window->montage;
            event.forecast.withdrawn = withdrawn;
            forecaster->sink->take(forecaster->sink->user, &event);
        }
    }
}

void spi_window_withdraw(const spi_window *window, spi_region_set regions,
                         const spi_forecaster *forecaster) {
    foretell(window, regions, true, forecaster);
}

void spi_window_set_rate(spi_window *window, float play_rate) {
    window->head.rate = play_rate > 0 ? spi_rate_bounded(play_rate) : 0;
    window->owes_forecasts = true;
}

SPI_RARE void spi_window_announce(spi_window *window, double time,
                                  const spi_forecaster *forecaster) {
    window->owes_forecasts = false;
    if (window->head.rate == 0) {
        spi_window_withdraw(window, window->owned, forecaster);
    }
    window->foretold_by = spi_window_clock(window, time);
    foretell(window, window->owned, false, forecaster);
}
