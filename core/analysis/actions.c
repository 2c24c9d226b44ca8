#include "core/analysis/actions.h"

#include "core/analysis/forecasts.h"
#include "core/analysis/regions.h"

static void cut_cycles(spi_analyzer *analyzer, spi_region_set regions, sp_end_reason reason,
                       spi_effects *effects) {
    regions &= analyzer->cycling;
    analyzer->cycling &= ~regions;
    effects->cut |= regions;
    while (regions) {
        uint32_t region = spi_pop_bit(&regions);
        const spi_window *owner = spi_windows_owner(&analyzer->windows, region);
        effects->cuts[region] =
            (spi_cut){owner ? owner->montage : 0, owner ? owner->context : 0, reason};
    }
}

/* The action is over, and its regions go back to the game's clock. A stroke that runs on keeps the
 * action's blends, so that the way back to the idle does not become its main stroke. */
static void release(spi_analyzer *analyzer, spi_window *window) {
    spi_forecasts_let_go(analyzer, window, window->owned);
    for (spi_region_set owned = window->owned; owned;) {
        uint32_t region = spi_pop_bit(&owned);
        if (window->head.rate != 1) {
            spi_region_leave_clock(analyzer, region, window->head.rate);
        }
        if (!(analyzer->cycling >> region & 1)) {
            spi_track_forget_blends(&analyzer->tracks[region]);
        }
    }
    spi_forecasts_close(analyzer, window);
}

SPI_RARE static void close_window(spi_analyzer *analyzer, spi_window *window,
                                  spi_effects *effects) {
    if (!window) {
        return;
    }
    if (analyzer->profile->motion.only_during_action && analyzer->windows.open_count == 1) {
        spi_region_set all = spi_profile_all_regions(analyzer->profile);
        cut_cycles(analyzer, all, SP_END_WINDOW_CLOSED, effects);
        effects->restarted = all;
        effects->silenced = 0;
    }
    release(analyzer, window);
}

/* `earlier` is the window of the same action or instance, if that is still open. */
static void start(spi_analyzer *analyzer, const spi_boundary *boundary, spi_window *earlier,
                  spi_effects *effects) {
    if (earlier && spi_window_is_echoed(earlier, boundary)) {
        spi_contexts_release(&analyzer->host->store.contexts, boundary->context);
        return;
    }
    cut_cycles(analyzer, boundary->regions, SP_END_NEW_ACTION, effects);
    effects->restarted |= boundary->regions;
    effects->silenced &= ~boundary->regions;
    if (earlier) {
        release(analyzer, earlier);
    }
    for (size_t i = 0; i < analyzer->windows.open_count; i++) {
        spi_forecasts_let_go(analyzer, &analyzer->windows.open[i], boundary->regions);
    }
    spi_forecasts_open(analyzer, boundary);
    for (spi_region_set regions = boundary->regions; regions;) {
        spi_track *track = &analyzer->tracks[spi_pop_bit(&regions)];
        spi_track_forget_blends(track);
        track->blend_in_end = analyzer->next.time + boundary->blend_in;
    }
}

static void cancel(spi_analyzer *analyzer, spi_window *window, spi_effects *effects) {
    spi_region_set regions = window ? window->regions : spi_profile_all_regions(analyzer->profile);
    cut_cycles(analyzer, regions, SP_END_CANCELLED, effects);
    effects->silenced |= regions;
    close_window(analyzer, window, effects);
}

/* The blend began at some time since the last pose, so none of that step is the action's own. */
static void blend_out(spi_analyzer *analyzer, const spi_window *window) {
    if (!window) {
        return;
    }
    for (spi_region_set owned = window->owned; owned;) {
        spi_track *track = &analyzer->tracks[spi_pop_bit(&owned)];
        track->blend_out_start = spi_min(track->blend_out_start, analyzer->last.time);
    }
    if (window->play && !window->head.fresh) {
        window->play->until_time = spi_min(window->play->until_time, analyzer->last.time);
    } else if (window->play) {
        window->play->learns = false;
    }
}

static void apply(spi_analyzer *analyzer, const spi_boundary *boundary, spi_effects *effects) {
    spi_window *window = spi_windows_target(&analyzer->windows, boundary);
    switch ((spi_boundary_kind)boundary->kind) {
    case SPI_START_ACTION:
    case SPI_MONTAGE_START:
        start(analyzer, boundary, window, effects);
        break;
    case SPI_CANCEL_ACTION:
        cancel(analyzer, window, effects);
        break;
    case SPI_MONTAGE_BLEND_OUT:
        blend_out(analyzer, window);
        break;
    case SPI_END_ACTION:
    case SPI_MONTAGE_INTERRUPTED:
    case SPI_MONTAGE_END:
        close_window(analyzer, window, effects);
        break;
    case SPI_STATE_TRANSITION:
        effects->rebase |= !analyzer->profile->motion.ignore_state_transitions;
        break;
    case SPI_TELEPORT:
        effects->rebase = effects->teleported = true;
        break;
    case SPI_RATE_CHANGE:
        if (window) {
            spi_forecasts_set_rate(analyzer, window, boundary->play_rate);
        }
        break;
    }
}

SPI_RARE static void apply_queue(spi_analyzer *analyzer, spi_effects *effects) {
    for (size_t i = 0; i < analyzer->boundaries.count; i++) {
        apply(analyzer, &analyzer->boundaries.room->items[i], effects);
    }
    spi_boundary_queue_empty(&analyzer->boundaries, &analyzer->host->spare_rooms);
    spi_windows_spare_room(&analyzer->windows, &analyzer->host->store);
}

static bool has_run_its_course(const spi_analyzer *analyzer, const spi_window *window) {
    bool settled = window->saw_cycle && !(analyzer->cycling & window->regions);
    return (settled && !window->head.hold_open) || spi_window_has_expired(window);
}

void spi_actions_advance(spi_analyzer *analyzer, float seconds, spi_effects *effects) {
    spi_windows *windows = &analyzer->windows;
    effects->cut = 0;
    effects->restarted = 0;
    effects->silenced = 0;
    effects->rebase = effects->teleported = false;
    if (analyzer->boundaries.count > 0) {
        apply_queue(analyzer, effects);
    }
    spi_window *window = NULL; /* the explicit one */
    for (size_t i = 0; i < windows->open_count; i++) {
        spi_window *open = &windows->open[i];
        spi_playhead_advance(&open->head, seconds);
        if (open->owes_forecasts) {
            spi_forecaster forecaster = spi_forecaster_of(analyzer);
            spi_window_announce(open, analyzer->next.time, &forecaster);
        }
        window = open->is_explicit ? open : window;
    }
    if (window && has_run_its_course(analyzer, window)) {
        window->strike_count = 0; /* its animation may well go on, so what it foretold stands */
        close_window(analyzer, window, effects);
        spi_windows_spare_room(windows, &analyzer->host->store);
    }
}

void spi_actions_observe(spi_analyzer *analyzer) {
    spi_window *window = spi_windows_explicit(&analyzer->windows);
    if (window) {
        window->saw_cycle |= (analyzer->cycling & window->regions) != 0;
    }
}
