#include "client/sdk/timeline.h"

#include "base/hints.h"

static void queue_forecast(void *queue, const sp_event *event) {
    spi_event_queue_add(queue, event);
}

bool spi_timeline_init(spi_timeline *timeline, const spi_profile *profile, uint64_t character,
                       bool preview, spi_window_store *store, spi_event_queue *forecasts) {
    *timeline = (spi_timeline){
        .store = store,
        .sink = {queue_forecast, forecasts},
        .forecaster = {&timeline->sink, &store->contexts, profile, character},
        .analyzed_at = SPI_NO_WATERMARK,
        .latest = SPI_NO_WATERMARK,
        .preview = preview,
    };
    return spi_windows_reserve(&timeline->windows, 1, store);
}

void spi_timeline_free(spi_timeline *timeline) {
    spi_windows_clear(&timeline->windows, timeline->store);
}

/* A context that nobody holds stays interned until the next one is. */
SPI_RARE static sp_status prepare_start(spi_timeline *timeline, const char *text,
                                        spi_error *error) {
    spi_windows *windows = &timeline->windows;
    spi_context context = 0;
    spi_error ignored;
    if (!spi_windows_reserve(windows, windows->open_count + 1U, timeline->store) ||
        spi_contexts_intern(&timeline->store->contexts, text, &context, &ignored) == SP_NO_MEMORY) {
        return spi_refuse(error, SP_NO_MEMORY, "the SDK's allocator has no memory for a window");
    }
    spi_contexts_release(&timeline->store->contexts, context);
    return SP_OK;
}

sp_status spi_timeline_prepare(spi_timeline *timeline, const spi_command *command,
                               spi_error *error) {
    size_t strikes = 0;
    for (size_t i = 0; i < timeline->windows.open_count; i++) {
        strikes += timeline->windows.open[i].strike_count;
    }
    sp_status status = strikes ? spi_event_queue_admit(timeline->sink.user, strikes, error) : SP_OK;
    bool starts =
        command->kind == SPI_COMMAND_BOUNDARY && spi_boundary_starts(command->boundary.kind);
    return status == SP_OK && starts ? prepare_start(timeline, command->boundary.context, error)
                                     : status;
}

static void cut_short(spi_timeline *timeline, spi_window *window) {
    spi_window_withdraw(window, window->owned, &timeline->forecaster);
    spi_windows_close(&timeline->windows, window, timeline->store);
}

/* `earlier` is the window of the same action or instance, if that is still open. Returns false if
 * it would open a montage too many. */
static bool start(spi_timeline *timeline, const spi_boundary *boundary, spi_window *earlier) {
    spi_windows *windows = &timeline->windows;
    int montages = windows->open_count - (spi_windows_explicit(windows) != NULL);
    bool fits = earlier || boundary->kind == SPI_START_ACTION || montages < SPI_MAX_OPEN_MONTAGES;
    if (!fits || (earlier && spi_window_is_echoed(earlier, boundary))) {
        spi_contexts_release(&timeline->store->contexts, boundary->context);
        return fits;
    }
    if (earlier) {
        cut_short(timeline, earlier);
    }
    for (size_t i = 0; i < windows->open_count; i++) {
        spi_window_withdraw(&windows->open[i], boundary->regions, &timeline->forecaster);
    }
    spi_windows_open(windows, boundary, &timeline->forecaster);
    return true;
}

SPI_RARE static void follow_boundary(spi_timeline *timeline, const spi_command *command) {
    spi_boundary boundary;
    if (timeline->boundaries == SPI_MAX_QUEUED_BOUNDARIES ||
        spi_boundary_make(&command->boundary, command->regions, &timeline->store->contexts,
                          &boundary, NULL) != SP_OK) {
        return;
    }
    spi_window *window = spi_windows_target(&timeline->windows, &boundary);
    bool accepted = true;
    if (spi_boundary_starts(boundary.kind)) {
        accepted = start(timeline, &boundary, window);
    } else if (window && boundary.kind == SPI_RATE_CHANGE) {
        spi_window_set_rate(window, boundary.play_rate);
    } else if (window && boundary.kind == SPI_MONTAGE_BLEND_OUT) {
        window->blends_out = true;
    } else if (window) {
        cut_short(timeline, window);
    }
    timeline->boundaries += accepted;
}

static void analyze(spi_timeline *timeline) {
    spi_windows *windows = &timeline->windows;
    float seconds = spi_narrow(timeline->latest - timeline->analyzed_at);
    timeline->analyzed_at = timeline->latest;
    timeline->boundaries = 0;
    for (spi_window *open = windows->open; open < windows->open + windows->open_count; open++) {
        open->began_at = open->head.fresh ? timeline->latest : open->began_at;
        spi_playhead_advance(&open->head, seconds);
        if (open->owes_forecasts) {
            spi_window_announce(open, timeline->latest, &timeline->forecaster);
        }
    }
    /* Its animation may well go on, so what it foretold stands. */
    spi_window *action = spi_windows_explicit(windows);
    if (action && spi_window_has_expired(action)) {
        spi_windows_close(windows, action, timeline->store);
    }
}

SPI_RARE static void reset(spi_timeline *timeline) {
    while (timeline->windows.open_count > 0) {
        cut_short(timeline, timeline->windows.open);
    }
    timeline->boundaries = 0;
    timeline->analyzed_at = timeline->latest = SPI_NO_WATERMARK;
}

void spi_timeline_follow(spi_timeline *timeline, const spi_command *command) {
    switch (command->kind) {
    case SPI_COMMAND_SNAPSHOT:
        if (command->snapshot.time - timeline->analyzed_at > SPI_SAME_TIME) {
            timeline->latest = command->snapshot.time;
            if (!timeline->preview) {
                analyze(timeline);
            }
        }
        break;
    case SPI_COMMAND_ADVANCE:
        if (isfinite(command->advance_time) && timeline->latest > timeline->analyzed_at &&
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

void spi_timeline_settled(spi_timeline *timeline, spi_region_set region, spi_region_set cycling,
                          double time) {
    spi_window *action = spi_windows_explicit(&timeline->windows);
    if (action && !action->head.hold_open && !action->head.fresh && time > action->began_at) {
        action->settled |= (action->regions & region) && !(action->regions & cycling);
    }
}

bool spi_timeline_resume(const spi_timeline *timeline, const spi_window *window, double time,
                         spi_boundary_spec *start) {
    spi_window then = *window;
    spi_playhead_advance(&then.head, spi_narrow(spi_max(time - timeline->analyzed_at, 0)));
    double age = window->head.fresh ? 0 : time - window->began_at;
    *start = (spi_boundary_spec){
        .kind = window->is_explicit ? SPI_START_ACTION : SPI_MONTAGE_START,
        .context = spi_contexts_text(&timeline->store->contexts, window->context),
        .montage = window->montage,
        .play_rate = window->head.rate,
        .blend_in = spi_narrow(spi_max(window->blend_in - age, 0)),
        .position = spi_playhead_position(&then.head),
        .hold_open = window->head.hold_open,
    };
    return !window->settled && !spi_window_has_expired(&then) &&
           (window->owned || timeline->forecaster.profile->motion.only_during_action);
}
