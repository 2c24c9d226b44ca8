#include "core/analysis/actions.h"

#include "core/analysis/learning.h"
#include "core/analysis/regions.h"
#include "core/model/hit_windows.h"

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

/* A stroke that runs on keeps the action's blends, so that the way back to the idle does not become
 * its main stroke. */
static void return_to_game_clock(spi_analyzer *analyzer, spi_window *window) {
    while (window->owned) {
        uint32_t region = spi_pop_bit(&window->owned);
        if (window->head.rate != 1) {
            spi_region_leave_clock(analyzer, region, window->head.rate);
        }
        if (!(analyzer->cycling >> region & 1)) {
            spi_track_forget_blends(&analyzer->tracks[region]);
        }
    }
}

static void let_go(spi_analyzer *analyzer, spi_window *window, spi_region_set regions,
                   spi_parting parting) {
    spi_forecaster forecaster = spi_forecaster_of(analyzer);
    spi_learning_conclude(analyzer, window, regions, parting);
    spi_window_let_go(window, regions, &analyzer->last, &forecaster);
}

static void discard(spi_analyzer *analyzer, spi_window *window) {
    spi_learning_end(analyzer, window);
    spi_windows_close(&analyzer->windows, window, &analyzer->host->store);
}

static void cut_short(spi_analyzer *analyzer, spi_window *window) {
    return_to_game_clock(analyzer, window);
    let_go(analyzer, window, window->striking, SPI_PLAY_CUT_SHORT);
    discard(analyzer, window);
}

static spi_pose_step step_of(const spi_analyzer *analyzer, const spi_effects *effects) {
    return (spi_pose_step){effects->teleported ? NULL : &analyzer->last, &analyzer->next};
}

/* It played on for some of the step that leads to the next pose, so that step's hits count. */
static void play_out(spi_analyzer *analyzer, spi_window *window, const spi_effects *effects) {
    spi_forecaster forecaster = spi_forecaster_of(analyzer);
    return_to_game_clock(analyzer, window);
    spi_learning_conclude(analyzer, window, window->striking, SPI_PLAY_ENDED);
    spi_window_withdraw(window, window->striking, &forecaster);
    if (effects->has_pose && !window->head.fresh) {
        spi_hits_play_out(window, step_of(analyzer, effects), &forecaster);
    }
    spi_hits_cut(window, window->striking, &analyzer->last, &forecaster);
    discard(analyzer, window);
}

/* Before a window closes, or settles. */
static void silence_if_last(spi_analyzer *analyzer, const spi_window *window,
                            spi_effects *effects) {
    if (analyzer->profile->motion.only_during_action && !window->settled &&
        spi_windows_playing(&analyzer->windows) == 1) {
        spi_region_set all = spi_profile_all_regions(analyzer->profile);
        cut_cycles(analyzer, all, SP_END_WINDOW_CLOSED, effects);
        effects->restarted = all;
        effects->silenced = 0;
    }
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
        cut_short(analyzer, earlier);
    }
    for (size_t i = 0; i < analyzer->windows.open_count; i++) {
        let_go(analyzer, &analyzer->windows.open[i], boundary->regions, SPI_PLAY_CUT_SHORT);
    }
    spi_forecaster forecaster = spi_forecaster_of(analyzer);
    spi_windows_open(&analyzer->windows, boundary, &forecaster);
    for (spi_region_set regions = boundary->regions; regions;) {
        spi_track_forget_blends(&analyzer->tracks[spi_pop_bit(&regions)]);
    }
}

static void cancel(spi_analyzer *analyzer, const spi_window *window, spi_effects *effects) {
    spi_region_set regions =
        window && !window->settled ? window->regions : spi_profile_all_regions(analyzer->profile);
    cut_cycles(analyzer, regions, SP_END_CANCELLED, effects);
    effects->silenced |= regions;
}

/* The blend began at some time since the last pose, so none of that step is the action's own. */
static void blend_out(spi_analyzer *analyzer, spi_window *window) {
    for (spi_region_set owned = window->owned; owned;) {
        spi_track *track = &analyzer->tracks[spi_pop_bit(&owned)];
        track->blend_out_start = spi_min(track->blend_out_start, analyzer->last.time);
    }
    window->blends_out = true;
    if (window->play) {
        spi_play_blend_out(window->play, analyzer->last.time);
    }
}

static void apply_to_window(spi_analyzer *analyzer, const spi_boundary *boundary,
                            spi_window *window, spi_effects *effects) {
    if (boundary->kind == SPI_MONTAGE_BLEND_OUT) {
        blend_out(analyzer, window);
    } else if (boundary->kind == SPI_RATE_CHANGE) {
        spi_window_set_rate(window, boundary->play_rate);
        if (window->play) {
            spi_play_change_rate(window->play, spi_playhead_clock(&window->head));
        }
    } else if (spi_boundary_plays_out(boundary->kind)) {
        silence_if_last(analyzer, window, effects);
        play_out(analyzer, window, effects);
    } else {
        silence_if_last(analyzer, window, effects);
        cut_short(analyzer, window);
    }
}

static void apply(spi_analyzer *analyzer, const spi_boundary *boundary, spi_effects *effects) {
    spi_window *window = spi_windows_target(&analyzer->windows, boundary);
    if (spi_boundary_starts(boundary->kind)) {
        start(analyzer, boundary, window, effects);
        return;
    }
    if (boundary->kind == SPI_CANCEL_ACTION) {
        cancel(analyzer, window, effects);
    }
    if (window) {
        apply_to_window(analyzer, boundary, window, effects);
    }
}

SPI_RARE static void apply_queue(spi_analyzer *analyzer, spi_effects *effects) {
    spi_boundary_queue *queue = &analyzer->boundaries;
    effects->teleported = queue->teleported;
    effects->rebase = queue->teleported ||
                      (queue->changed_state && !analyzer->profile->motion.ignore_state_transitions);
    for (size_t i = 0; i < queue->count; i++) {
        apply(analyzer, &queue->room->items[i], effects);
    }
    queue->count = 0;
}

SPI_RARE void spi_actions_apply_early(spi_analyzer *analyzer) {
    spi_effects effects = {0};
    apply_queue(analyzer, &effects);
    spi_regions_take_effect(analyzer, &effects);
}

SPI_RARE void spi_actions_foresee(spi_analyzer *analyzer, const spi_boundary *queued) {
    const spi_boundary_queue *queue = &analyzer->boundaries;
    bool stops = queued->kind == SPI_MONTAGE_INTERRUPTED || queued->kind == SPI_CANCEL_ACTION;
    spi_window *window = stops ? spi_windows_target(&analyzer->windows, queued) : NULL;
    for (size_t i = 0; window && i < queue->count; i++) {
        const spi_boundary *earlier = &queue->room->items[i];
        if (spi_boundary_plays_out(earlier->kind) &&
            spi_windows_target(&analyzer->windows, earlier) == window) {
            return;
        }
    }
    if (window) {
        spi_forecaster forecaster = spi_forecaster_of(analyzer);
        spi_hits_cut(window, window->striking, &analyzer->last, &forecaster);
    }
}

SPI_APART static void attend(spi_analyzer *analyzer, spi_window *window, const spi_passage *passage,
                             const spi_effects *effects) {
    if (!window->has_begun) {
        for (spi_region_set owned = window->owned; owned;) {
            analyzer->tracks[spi_pop_bit(&owned)].blend_in_end =
                analyzer->next.time + window->blend_in;
        }
        spi_learning_begin(analyzer, window);
    }
    spi_learning_follow(analyzer, window, passage);
    spi_forecaster forecaster = spi_forecaster_of(analyzer);
    spi_window_tell(window, step_of(analyzer, effects), &forecaster);
    window->due = spi_learning_traces(window) ? -INFINITY : window->due;
}

/* Only the explicit action can: its regions have moved and come to rest, or its time is up. */
static bool has_run_its_course(const spi_analyzer *analyzer, spi_window *window) {
    if (!window->is_explicit || window->head.hold_open) {
        return false;
    }
    if (analyzer->cycling & window->regions) {
        window->saw_cycle = true;
    } else if (window->saw_cycle && !window->settled) {
        return true;
    }
    return spi_window_has_expired(window);
}

/* Its animation may well go on, so what it has foretold stands. */
SPI_RARE static void close_by_itself(spi_analyzer *analyzer, spi_window *window,
                                     spi_effects *effects) {
    bool expired = spi_window_has_expired(window);
    silence_if_last(analyzer, window, effects);
    return_to_game_clock(analyzer, window);
    spi_learning_conclude(analyzer, window, window->striking,
                          window->settled ? SPI_PLAY_CUT_SHORT : SPI_PLAY_CAME_TO_REST);
    window->settled = true;
    if (expired || !window->context) {
        discard(analyzer, window);
        spi_windows_spare_room(&analyzer->windows, &analyzer->host->store);
    }
}

void spi_actions_advance(spi_analyzer *analyzer, const spi_passage *passage, spi_effects *effects) {
    spi_windows *windows = &analyzer->windows;
    effects->cut = 0;
    effects->restarted = 0;
    effects->silenced = 0;
    effects->rebase = effects->teleported = false;
    if (analyzer->boundaries.room) {
        effects->has_pose = true;
        apply_queue(analyzer, effects);
        spi_boundary_queue_empty(&analyzer->boundaries, &analyzer->host->spare_rooms);
        spi_windows_spare_room(windows, &analyzer->host->store);
    }
    spi_window *finished = NULL;
    for (size_t i = 0, count = windows->open_count; i < count; i++) {
        spi_window *open = &windows->open[i];
        if (spi_window_advance(open, analyzer->next.time)) {
            attend(analyzer, open, passage, effects);
        }
        finished = has_run_its_course(analyzer, open) ? open : finished;
    }
    if (finished) {
        close_by_itself(analyzer, finished, effects);
    }
}

void spi_actions_cut_short(spi_analyzer *analyzer) {
    while (analyzer->windows.open_count > 0) {
        let_go(analyzer, analyzer->windows.open, analyzer->windows.open->striking,
               SPI_PLAY_CUT_SHORT);
        discard(analyzer, analyzer->windows.open);
    }
}
