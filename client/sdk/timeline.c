#include "client/sdk/timeline.h"

#include "base/hints.h"
#include "core/model/hit_windows.h"

static void queue_event(void *queue, const sp_event *event) {
    spi_event_queue_add(queue, event);
}

void spi_timeline_host_init(spi_timeline_host *host, const spi_allocator *allocator) {
    *host = (spi_timeline_host){.store.contexts.by_text.allocator = allocator,
                                .events.allocator = allocator,
                                .sink = {queue_event, &host->events}};
    spi_lessons_init(&host->lessons, allocator);
}

void spi_timeline_host_free(spi_timeline_host *host) {
    spi_window_store_free(&host->store);
    spi_lessons_free(&host->lessons);
    spi_event_queue_free(&host->events);
}

bool spi_timeline_init(spi_timeline *timeline, const spi_profile *profile, uint64_t character,
                       bool preview, spi_timeline_host *host) {
    timeline->host = host;
    timeline->forecaster = (spi_forecaster){&host->sink, &host->store.contexts, profile, character};
    timeline->analyzed_at = timeline->latest = SPI_NO_WATERMARK;
    timeline->preview = preview;
    return spi_windows_reserve(&timeline->windows, 1, &host->store);
}

void spi_timeline_free(spi_timeline *timeline) {
    spi_windows_clear(&timeline->windows, &timeline->host->store);
    spi_windows_clear(&timeline->ended, &timeline->host->store);
}

static bool tells_hits(const spi_timeline *timeline) {
    return timeline->next.bones != NULL;
}

/* ---- Making room ----------------------------------------------------------------------------- */

/* A context that nobody holds stays interned until the next one is. */
SPI_RARE static sp_status prepare_boundary(spi_timeline *timeline, const spi_boundary_spec *spec,
                                           spi_error *error) {
    spi_window_store *store = &timeline->host->store;
    spi_context context = 0;
    spi_error ignored;
    bool has_room = true;
    if (spi_boundary_starts(spec->kind)) {
        has_room =
            spi_windows_reserve(&timeline->windows, timeline->windows.open_count + 1U, store) &&
            spi_contexts_intern(&store->contexts, spec->context, &context, &ignored) !=
                SP_NO_MEMORY;
        spi_contexts_release(&store->contexts, context);
    } else if (spi_boundary_plays_out(spec->kind)) {
        const spi_window *window = spi_windows_target(
            &timeline->windows, &(spi_boundary){spec->montage, .kind = (uint8_t)spec->kind});
        has_room = !window || !spi_hits_remain(window) ||
                   spi_windows_reserve(&timeline->ended, timeline->ended.open_count + 1U, store);
    }
    return has_room
               ? SP_OK
               : spi_refuse(error, SP_NO_MEMORY, "the SDK's allocator has no memory for a window");
}

static size_t most_events(const spi_windows *windows) {
    size_t events = 0;
    for (size_t i = 0; i < windows->open_count; i++) {
        const spi_window *each = &windows->open[i];
        size_t hits = each->hits.awaited ? SP_MAX_HITS : each->hits.count;
        events += each->strike_count + hits * (SPI_MOST_HIT_EVENTS + 1);
    }
    return events;
}

sp_status spi_timeline_prepare(spi_timeline *timeline, const spi_command *command,
                               spi_error *error) {
    if (command->kind == SPI_COMMAND_LOCOMOTION) {
        return SP_OK;
    }
    size_t events = most_events(&timeline->windows) + most_events(&timeline->ended);
    sp_status status =
        events ? spi_event_queue_admit(&timeline->host->events, events, error) : SP_OK;
    return status == SP_OK && command->kind == SPI_COMMAND_BOUNDARY
               ? prepare_boundary(timeline, &command->boundary, error)
               : status;
}

/* ---- Following ------------------------------------------------------------------------------- */

static void cut_short(spi_timeline *timeline, spi_windows *windows, spi_window *window) {
    spi_window_let_go(window, window->striking, &timeline->last, &timeline->forecaster);
    spi_windows_close(windows, window, &timeline->host->store);
}

/* It plays on for some of the step to the next snapshot, so its hits must wait for that. */
static void end(spi_timeline *timeline, spi_window *window) {
    if (window->head.fresh || !spi_hits_remain(window)) {
        cut_short(timeline, &timeline->windows, window);
        return;
    }
    spi_window_withdraw(window, window->striking, &timeline->forecaster);
    window->strike_count = 0;
    spi_windows_move(&timeline->windows, window, &timeline->ended);
}

static void cut_ended_short(spi_timeline *timeline) {
    while (timeline->ended.open_count > 0) {
        cut_short(timeline, &timeline->ended, timeline->ended.open);
    }
    timeline->waiting = 0;
}

/* `earlier` is the window of the same action or instance, if that is still open. */
static void start(spi_timeline *timeline, const spi_boundary *boundary, spi_window *earlier) {
    spi_windows *windows = &timeline->windows;
    int montages = windows->open_count - (spi_windows_explicit(windows) != NULL);
    bool fits = earlier || boundary->kind == SPI_START_ACTION || montages < SPI_MAX_OPEN_MONTAGES;
    if (!fits || (earlier && spi_window_is_echoed(earlier, boundary))) {
        spi_contexts_release(&timeline->host->store.contexts, boundary->context);
        timeline->waiting -= !fits;
        return;
    }
    if (earlier) {
        cut_short(timeline, windows, earlier);
    }
    for (size_t i = 0; i < windows->open_count; i++) {
        spi_window_let_go(&windows->open[i], boundary->regions, &timeline->last,
                          &timeline->forecaster);
    }
    spi_window *opened = spi_windows_open(windows, boundary, &timeline->forecaster);
    opened->hits = tells_hits(timeline) ? opened->hits : (spi_hit_watch){0};
}

SPI_RARE static void follow_boundary(spi_timeline *timeline, const spi_command *command) {
    spi_boundary boundary;
    if (spi_boundary_make(&command->boundary, command->regions, &timeline->host->store.contexts,
                          &boundary, NULL) != SP_OK) {
        return;
    }
    if (timeline->waiting == SPI_MAX_QUEUED_BOUNDARIES) { /* a world then applies them early */
        cut_ended_short(timeline);
    }
    timeline->waiting++;
    spi_window *window = spi_windows_target(&timeline->windows, &boundary);
    timeline->teleported |= boundary.kind == SPI_TELEPORT;
    if (spi_boundary_starts(boundary.kind)) {
        start(timeline, &boundary, window);
    } else if (window && boundary.kind == SPI_RATE_CHANGE) {
        spi_window_set_rate(window, boundary.play_rate);
    } else if (window && boundary.kind == SPI_MONTAGE_BLEND_OUT) {
        window->blends_out = true;
    } else if (window && spi_boundary_plays_out(boundary.kind)) {
        end(timeline, window);
    } else if (window) {
        cut_short(timeline, &timeline->windows, window);
    }
}

static spi_pose_step step_of(const spi_timeline *timeline) {
    return (spi_pose_step){timeline->teleported ? NULL : &timeline->last, &timeline->next};
}

SPI_RARE static void play_out(spi_timeline *timeline) {
    while (timeline->ended.open_count > 0) {
        spi_hits_play_out(timeline->ended.open, step_of(timeline), &timeline->forecaster);
        spi_windows_close(&timeline->ended, timeline->ended.open, &timeline->host->store);
    }
    spi_windows_spare_room(&timeline->ended, &timeline->host->store);
}

SPI_APART static void attend(spi_timeline *timeline, spi_window *window) {
    const spi_forecaster *forecaster = &timeline->forecaster;
    window->began_at = window->has_begun ? window->began_at : timeline->latest;
    spi_hit_list *learned =
        window->hits.awaited
            ? spi_lessons_recall_hits(&timeline->host->lessons, forecaster->profile,
                                      spi_contexts_text(forecaster->contexts, window->context))
            : NULL;
    if (learned) {
        spi_hits_adopt(window, learned);
    }
    spi_window_tell(window, step_of(timeline), forecaster);
}

static void analyze(spi_timeline *timeline) {
    spi_windows *windows = &timeline->windows;
    timeline->analyzed_at = timeline->latest;
    timeline->waiting = 0;
    if (timeline->ended.capacity > 0) {
        play_out(timeline);
    }
    spi_window *expired = NULL;
    for (spi_window *open = windows->open; open < windows->open + windows->open_count; open++) {
        if (spi_window_advance(open, timeline->latest)) {
            attend(timeline, open);
        }
        expired = open->is_explicit && spi_window_has_expired(open) ? open : expired;
    }
    /* Its animation may well go on, so what it foretold stands. */
    if (expired) {
        spi_windows_close(windows, expired, &timeline->host->store);
    }
    if (timeline->has_pose) {
        spi_pose_hand_on(&timeline->next, &timeline->last);
    }
    timeline->has_pose = timeline->teleported = false;
}

/* A preview's boundaries may still come before its snapshot is analyzed. */
static bool needs_pose(const spi_timeline *timeline) {
    const spi_windows *windows = &timeline->windows;
    bool needed = timeline->preview || timeline->ended.open_count > 0;
    for (size_t i = 0; i < windows->open_count; i++) {
        needed |= windows->open[i].due < INFINITY;
    }
    return needed && tells_hits(timeline);
}

static void follow_snapshot(spi_timeline *timeline, const spi_command *command) {
    timeline->latest = command->snapshot.time;
    timeline->has_pose = needs_pose(timeline);
    if (timeline->has_pose) {
        spi_pose_read(&timeline->next, timeline->forecaster.profile, &command->snapshot,
                      command->bones);
    }
    if (!timeline->preview) {
        analyze(timeline);
    }
}

SPI_RARE static void reset(spi_timeline *timeline) {
    cut_ended_short(timeline);
    while (timeline->windows.open_count > 0) {
        cut_short(timeline, &timeline->windows, timeline->windows.open);
    }
    timeline->analyzed_at = timeline->latest = SPI_NO_WATERMARK;
}

void spi_timeline_follow(spi_timeline *timeline, const spi_command *command) {
    switch (command->kind) {
    case SPI_COMMAND_SNAPSHOT:
        if (!spi_same_time(command->snapshot.time, timeline->analyzed_at)) {
            follow_snapshot(timeline, command);
        }
        break;
    case SPI_COMMAND_ADVANCE:
        if (isfinite(command->advance_time) && timeline->latest != timeline->analyzed_at &&
            timeline->latest - command->advance_time <= SPI_SAME_TIME &&
            !timeline->forecaster.profile->motion.disable_region_signals) {
            analyze(timeline);
        }
        break;
    case SPI_COMMAND_BOUNDARY:
        follow_boundary(timeline, command);
        break;
    case SPI_COMMAND_RESET:
    case SPI_COMMAND_CLOSE:
        reset(timeline);
        break;
    default:
        break;
    }
}

/* ---- For another world ----------------------------------------------------------------------- */

void spi_timeline_settled(spi_timeline *timeline, spi_region_set region, spi_region_set cycling,
                          double time) {
    spi_window *action = spi_windows_explicit(&timeline->windows);
    if (action && !action->head.hold_open && !action->head.fresh && time > action->began_at) {
        action->settled |= (action->regions & region) && !(action->regions & cycling);
    }
}

bool spi_timeline_resume(const spi_window *window, const spi_contexts *contexts,
                         const spi_profile *profile, double time, spi_boundary_spec *start) {
    spi_window then = *window;
    spi_playhead_run_to(&then.head, spi_max(time, window->head.time));
    double age = window->head.fresh ? 0 : time - window->began_at;
    *start = (spi_boundary_spec){
        .kind = window->is_explicit ? SPI_START_ACTION : SPI_MONTAGE_START,
        .context = spi_contexts_text(contexts, window->context),
        .montage = window->montage,
        .play_rate = window->head.rate,
        .blend_in = spi_narrow(spi_max(window->blend_in - age, 0)),
        .position = spi_playhead_position(&then.head),
        .loop_length = window->head.loop_length,
        .hold_open = window->head.hold_open,
    };
    return !window->settled && !spi_window_has_expired(&then) &&
           (window->owned || profile->motion.only_during_action);
}
