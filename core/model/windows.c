#include "core/model/windows.h"

#include <assert.h>
#include <string.h>

#include "base/hints.h"
#include "core/model/hit_windows.h"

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
        .position =
            spec->loop_length > 0 ? fmodf(spec->position, spec->loop_length) : spec->position,
        .loop_length = spec->loop_length,
        .kind = (uint8_t)spec->kind,
        .hold_open = spec->hold_open || spec->loop_length > 0,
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

size_t spi_windows_playing(const spi_windows *windows) {
    size_t count = 0;
    for (size_t i = 0; i < windows->open_count; i++) {
        count += !windows->open[i].settled;
    }
    return count;
}

spi_window *spi_windows_target(const spi_windows *windows, const spi_boundary *boundary) {
    switch ((spi_boundary_kind)boundary->kind) {
    case SPI_START_ACTION:
    case SPI_CANCEL_ACTION:
    case SPI_END_ACTION:
        return spi_windows_explicit(windows);
    case SPI_RATE_CHANGE: {
        spi_window *action = find(windows, true, boundary->montage);
        spi_window *montage = find(windows, false, boundary->montage);
        return action && !(action->settled && montage) ? action : montage;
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
           spi_playhead_played(head) < LONGEST_ECHO * head->rate &&
           head->started_at == start->position && head->rate == spi_rate_or_one(start->play_rate) &&
           head->hold_open == start->hold_open && head->loop_length == start->loop_length;
}

spi_window *spi_windows_open(spi_windows *windows, const spi_boundary *start,
                             const spi_forecaster *forecaster) {
    assert(windows->open_count < windows->capacity);
    const spi_action *pinned = spi_profile_find_action(
        forecaster->profile, spi_contexts_text(forecaster->contexts, start->context));
    bool is_explicit = start->kind == SPI_START_ACTION;
    float rate = spi_rate_or_one(start->play_rate);
    spi_window *window = &windows->open[windows->open_count++];
    *window = (spi_window){
        .head = {-INFINITY, start->position, rate, start->position, start->loop_length,
                 .fresh = true, .hold_open = start->hold_open},
        .due = -INFINITY,
        .told_to = start->position,
        .montage = is_explicit ? 0 : start->montage,
        .regions = start->regions,
        .striking = start->regions,
        .owned = start->regions,
        .blend_in = start->blend_in,
        .context = start->context,
        .is_explicit = is_explicit,
        .is_pinned = spi_action_pins_strikes(pinned),
        .owes_forecasts = true,
        .hits = {.rate = rate, .awaited = start->context != 0, .joins = true},
    };
    if (pinned) {
        window->strikes = pinned->strikes;
        window->strike_count = (uint16_t)pinned->strike_count;
        window->hits.items = pinned->hits;
        window->hits.count = (uint8_t)pinned->hit_count;
        window->hits.awaited = !spi_action_knows_hits(pinned);
    }
    return window;
}

static void take_out(spi_windows *windows, spi_window *window) {
    const spi_window *last = &windows->open[--windows->open_count];
    memmove(window, window + 1, (size_t)(last - window) * sizeof *window);
}

void spi_windows_close(spi_windows *windows, spi_window *window, spi_window_store *store) {
    spi_contexts_release(&store->contexts, window->context);
    spi_hit_list_release(window->hits.learned);
    take_out(windows, window);
}

void spi_windows_move(spi_windows *windows, spi_window *window, spi_windows *to) {
    assert(to->open_count < to->capacity);
    to->open[to->open_count++] = *window;
    take_out(windows, window);
}

bool spi_window_has_expired(const spi_window *window) {
    return window->is_explicit && !window->head.hold_open &&
           spi_playhead_played(&window->head) >= LONGEST_EXPLICIT_ACTION &&
           !spi_hits_remain(window);
}

/* ---- Clocks and forecasts -------------------------------------------------------------------- */

/* A play that began after a strike's peak does not make it. */
static bool is_to_come(const spi_strike *strike, const spi_playhead *head) {
    double lap_start = spi_playhead_lap_start(head, head->played_to);
    return lap_start + strike->peak > head->started_at && lap_start + strike->end > head->played_to;
}

/* Reports the strikes that are not over, by the clock of the last forecast. */
SPI_RARE static void foretell(const spi_window *window, spi_region_set regions, bool withdrawn,
                              const spi_forecaster *forecaster) {
    for (size_t i = 0; window->foretold_by.rate != 0 && i < window->strike_count; i++) {
        const spi_strike *strike = &window->strikes[i];
        if ((regions & window->striking) >> strike->region & 1 &&
            is_to_come(strike, &window->head)) {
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

void spi_window_let_go(spi_window *window, spi_region_set regions, const spi_pose *last,
                       const spi_forecaster *forecaster) {
    spi_window_withdraw(window, regions, forecaster);
    spi_hits_cut(window, regions, last, forecaster);
    window->striking &= ~regions;
    window->owned &= ~regions;
}

void spi_window_set_rate(spi_window *window, float play_rate) {
    window->head.rate = play_rate > 0 ? spi_rate_bounded(play_rate) : 0;
    window->owes_forecasts = true;
    window->due = -INFINITY;
}

SPI_APART void spi_window_advance_with_care(spi_window *window, double time) {
    spi_playhead *head = &window->head;
    if (!head->fresh && head->doubts < SPI_MOST_WILD_TIMES && time - head->time > SPI_LEAP) {
        head->doubts++;
        return;
    }
    window->owes_forecasts |= time < head->time;
    spi_playhead_run_to(head, time);
}

SPI_APART void spi_window_tell(spi_window *window, spi_pose_step step,
                               const spi_forecaster *forecaster) {
    const spi_playhead *head = &window->head;
    step.last = window->has_begun ? step.last : NULL;
    window->has_begun = true;
    bool new_lap = head->played_to >= spi_playhead_lap_end(head, window->told_to);
    if (window->owes_forecasts || new_lap) {
        window->owes_forecasts = false;
        if (head->rate == 0) {
            spi_window_withdraw(window, window->striking, forecaster);
        }
        window->foretold_by = spi_playhead_clock(head);
        foretell(window, window->striking, false, forecaster);
    }
    double next_hit = spi_hits_tell(window, step, forecaster);
    window->due = window->hits.awaited || head->doubts > 0
                      ? -INFINITY
                      : spi_min(next_hit, spi_playhead_lap_end(head, window->told_to));
}
