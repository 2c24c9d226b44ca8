#include "client/sdk/timeline.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "core/model/playhead.h"
#include "core/model/snapshot.h"

enum {
    USUAL_WINDOWS = 4 /* an explicit action, and montages that blend into each other */
};

/* An open window. Those of other actions count too: they take regions over, and changes of rate. */
typedef struct window {
    const spi_action *action; /* NULL unless it is pinned */
    uint64_t montage;
    spi_clock foretold_by; /* its rate is 0 if no forecast stands */
    double began_at;       /* the time of its first analysis */
    spi_region_set regions;
    spi_region_set owned; /* those that no later action has taken over */
    float blend_in;
    spi_playhead head;
    bool is_explicit;
    bool owes_forecasts;
    bool blends_out;
    bool settled; /* the server has closed it */
    char context[SPI_MAX_NAME_SIZE + 1];
} window;

struct spi_timeline {
    spi_profile *profile;
    spi_tidings *tidings;
    uint64_t character;
    double analyzed_at;
    double latest; /* the time of the last snapshot, which in a preview may still wait */
    bool preview;
    uint32_t boundaries; /* since the last analysis */
    uint32_t window_count;
    uint32_t capacity;
    window *windows; /* oldest first; they lie in `usual` until they have outgrown it */
    window usual[USUAL_WINDOWS];
};

bool spi_timeline_create(spi_profile *profile, uint64_t character, bool preview,
                         spi_tidings *tidings, spi_timeline **timeline) {
    *timeline = NULL;
    if (profile->motion.disable_signals) {
        return true;
    }
    *timeline = spi_allocate(profile->allocator, sizeof **timeline);
    if (*timeline) {
        **timeline = (spi_timeline){
            .profile = profile,
            .tidings = tidings,
            .character = character,
            .analyzed_at = SPI_NO_WATERMARK,
            .latest = SPI_NO_WATERMARK,
            .preview = preview,
            .capacity = USUAL_WINDOWS,
            .windows = (*timeline)->usual,
        };
    }
    return *timeline != NULL;
}

static void release_windows(spi_timeline *timeline) {
    if (timeline->windows != timeline->usual) {
        spi_release(timeline->profile->allocator, timeline->windows);
    }
}

void spi_timeline_destroy(spi_timeline *timeline) {
    if (timeline) {
        release_windows(timeline);
        spi_release(timeline->profile->allocator, timeline);
    }
}

static bool make_room(spi_timeline *timeline) {
    if (timeline->window_count < timeline->capacity) {
        return true;
    }
    const spi_allocator *allocator = timeline->profile->allocator;
    uint32_t capacity = 2 * timeline->capacity;
    window *windows = spi_allocate_zeroed(allocator, capacity, sizeof *windows);
    if (!windows) {
        return false;
    }
    for (size_t i = 0; i < timeline->window_count; i++) {
        windows[i] = timeline->windows[i];
    }
    release_windows(timeline);
    timeline->windows = windows;
    timeline->capacity = capacity;
    return true;
}

static sp_status reserve_forecasts(spi_timeline *timeline, spi_error *error) {
    size_t strikes = 0;
    for (size_t i = 0; i < timeline->window_count; i++) {
        strikes += timeline->windows[i].action ? timeline->windows[i].action->strike_count : 0;
    }
    return strikes > 0 ? spi_tidings_reserve(timeline->tidings, strikes, error) : SP_OK;
}

sp_status spi_timeline_prepare(spi_timeline *timeline, spi_error *error) {
    bool pins = timeline && timeline->profile->action_count > 0;
    return pins ? reserve_forecasts(timeline, error) : SP_OK;
}

sp_status spi_timeline_prepare_boundary(spi_timeline *timeline, const spi_boundary_spec *boundary,
                                        spi_error *error) {
    if (timeline && spi_boundary_starts(boundary->kind) && !make_room(timeline)) {
        return spi_refuse(error, SP_NO_MEMORY, "the SDK's allocator has no memory for a window");
    }
    return spi_timeline_prepare(timeline, error);
}

/* Yields the strikes that are still to come in these regions, by the clock of the last forecast. */
static void tell(spi_timeline *timeline, const window *open, spi_region_set regions,
                 bool withdrawn) {
    if (!open->action || open->foretold_by.rate == 0) {
        return;
    }
    for (size_t i = 0; i < open->action->strike_count; i++) {
        const spi_strike *strike = &open->action->strikes[i];
        if ((regions & open->owned) >> strike->region & 1 &&
            strike->peak > spi_playhead_position(&open->head)) {
            sp_forecast forecast = spi_strike_foretell(strike, open->foretold_by);
            forecast.region = timeline->profile->regions[strike->region].name;
            forecast.context = open->action->context;
            forecast.montage = open->montage;
            forecast.withdrawn = withdrawn;
            spi_tidings_add(timeline->tidings, timeline->character, timeline->profile, &forecast);
        }
    }
}

/* The explicit action's montage is 0. */
static window *find(spi_timeline *timeline, bool is_explicit, uint64_t montage) {
    for (size_t i = 0; i < timeline->window_count; i++) {
        window *open = &timeline->windows[i];
        if (open->is_explicit == is_explicit && open->montage == montage) {
            return open;
        }
    }
    return NULL;
}

static void forget(spi_timeline *timeline, window *open) {
    size_t later = (size_t)(timeline->windows + --timeline->window_count - open);
    memmove(open, open + 1, later * sizeof *open);
}

static void cut_short(spi_timeline *timeline, window *open) {
    if (open) {
        tell(timeline, open, open->owned, true);
        forget(timeline, open);
    }
}

static bool echoes(const window *earlier, const window *started) {
    return strcmp(earlier->context, started->context) == 0 && earlier->owned == started->owned &&
           spi_playhead_is_echoed(&earlier->head, started->head);
}

/* Returns false if it would open a montage too many. */
static bool start(spi_timeline *timeline, const spi_boundary_spec *boundary,
                  spi_region_set regions) {
    bool is_explicit = boundary->kind == SPI_START_ACTION;
    window started = {
        .action = spi_profile_find_action(timeline->profile, spi_text_or_empty(boundary->context)),
        .montage = is_explicit ? 0 : boundary->montage,
        .regions = regions,
        .owned = regions,
        .blend_in = boundary->blend_in,
        .head = spi_playhead_start(boundary->play_rate, boundary->position, boundary->hold_open),
        .is_explicit = is_explicit,
        .owes_forecasts = true,
    };
    snprintf(started.context, sizeof started.context, "%s", spi_text_or_empty(boundary->context));
    window *earlier = find(timeline, is_explicit, started.montage);
    size_t montages = timeline->window_count - (find(timeline, true, 0) != NULL);
    if (!earlier && !is_explicit && montages == SPI_MAX_OPEN_MONTAGES) {
        return false;
    }
    if (earlier && echoes(earlier, &started)) {
        return true;
    }
    cut_short(timeline, earlier);
    for (size_t i = 0; i < timeline->window_count; i++) {
        window *open = &timeline->windows[i];
        tell(timeline, open, regions, true);
        open->owned &= ~regions;
    }
    timeline->windows[timeline->window_count++] = started;
    return true;
}

static void change_rate(spi_timeline *timeline, uint64_t montage, float rate) {
    window *open = find(timeline, true, montage);
    open = open ? open : find(timeline, false, montage);
    if (open) {
        spi_playhead_set_rate(&open->head, rate);
        open->owes_forecasts = true;
    }
}

static void blend_out(window *open) {
    if (open) {
        open->blends_out = true;
    }
}

void spi_timeline_boundary(spi_timeline *timeline, const spi_boundary_spec *boundary,
                           spi_region_set regions) {
    if (!timeline || timeline->boundaries == SPI_MAX_QUEUED_BOUNDARIES) {
        return;
    }
    bool accepted = true;
    switch (boundary->kind) {
    case SPI_START_ACTION:
    case SPI_MONTAGE_START:
        accepted = start(timeline, boundary, regions);
        break;
    case SPI_CANCEL_ACTION:
    case SPI_END_ACTION:
        cut_short(timeline, find(timeline, true, 0));
        break;
    case SPI_MONTAGE_BLEND_OUT:
        blend_out(find(timeline, false, boundary->montage));
        break;
    case SPI_MONTAGE_INTERRUPTED:
    case SPI_MONTAGE_END:
        cut_short(timeline, find(timeline, false, boundary->montage));
        break;
    case SPI_RATE_CHANGE:
        change_rate(timeline, boundary->montage, boundary->play_rate);
        break;
    default:
        break;
    }
    timeline->boundaries += accepted;
}

static void announce(spi_timeline *timeline, window *open) {
    if (open->head.rate == 0) {
        tell(timeline, open, open->owned, true);
    }
    open->foretold_by =
        (spi_clock){timeline->latest, spi_playhead_position(&open->head), open->head.rate};
    open->owes_forecasts = false;
    tell(timeline, open, open->owned, false);
}

static void analyze(spi_timeline *timeline) {
    float seconds = spi_narrow(timeline->latest - timeline->analyzed_at);
    timeline->analyzed_at = timeline->latest;
    timeline->boundaries = 0;
    for (size_t i = 0; i < timeline->window_count; i++) {
        window *open = &timeline->windows[i];
        open->began_at = open->head.fresh ? timeline->latest : open->began_at;
        spi_playhead_advance(&open->head, seconds);
        if (open->owes_forecasts) {
            announce(timeline, open);
        }
    }
    window *action = find(timeline, true, 0);
    if (action && spi_playhead_has_expired(&action->head)) {
        forget(timeline, action); /* its animation may well go on, so what it foretold stands */
    }
}

void spi_timeline_snapshot(spi_timeline *timeline, double time) {
    if (timeline && time - timeline->analyzed_at > SPI_SAME_TIME) {
        timeline->latest = time;
        if (!timeline->preview) {
            analyze(timeline);
        }
    }
}

void spi_timeline_advance(spi_timeline *timeline, double time) {
    if (timeline && timeline->latest > timeline->analyzed_at &&
        timeline->latest - time <= SPI_SAME_TIME) {
        analyze(timeline);
    }
}

void spi_timeline_reset(spi_timeline *timeline) {
    if (!timeline) {
        return;
    }
    while (timeline->window_count > 0) {
        cut_short(timeline, &timeline->windows[0]);
    }
    timeline->boundaries = 0;
    timeline->analyzed_at = SPI_NO_WATERMARK;
    timeline->latest = SPI_NO_WATERMARK;
}

void spi_timeline_settled(spi_timeline *timeline, spi_region_set region, spi_region_set cycling,
                          double time) {
    window *action = timeline ? find(timeline, true, 0) : NULL;
    if (action && !action->head.hold_open && !action->head.fresh && time > action->began_at) {
        action->settled |= (action->regions & region) && !(action->regions & cycling);
    }
}

size_t spi_timeline_count(const spi_timeline *timeline) {
    return timeline ? timeline->window_count : 0;
}

bool spi_timeline_resume(const spi_timeline *timeline, size_t index, double time,
                         spi_resumption *resumption) {
    const window *open = &timeline->windows[index];
    spi_playhead head = open->head;
    spi_playhead_advance(&head, spi_narrow(fmax(time - timeline->analyzed_at, 0)));
    double age = open->head.fresh ? 0 : time - open->began_at;
    *resumption = (spi_resumption){
        .start =
            {
                .kind = open->is_explicit ? SPI_START_ACTION : SPI_MONTAGE_START,
                .context = open->context,
                .montage = open->montage,
                .play_rate = open->head.rate,
                .blend_in = spi_narrow(fmax(open->blend_in - age, 0)),
                .position = spi_playhead_position(&head),
                .hold_open = open->head.hold_open,
            },
        .regions = open->owned ? open->owned : open->regions,
        .blends_out = open->blends_out,
    };
    bool expired = open->is_explicit && spi_playhead_has_expired(&head);
    return !open->settled && !expired &&
           (open->owned || timeline->profile->motion.only_during_action);
}
