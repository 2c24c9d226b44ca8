#include "client/sdk/pinned.h"

#include <string.h>

#include "base/text.h"
#include "core/model/number.h"
#include "core/model/snapshot.h"

/* Both are the server's, in core/analysis/actions.c, and are seconds. */
#define LONGEST_EXPLICIT_ACTION 5.0f
#define LONGEST_ECHO 0.04f

/* An open window. Those of other actions count too: they take regions over, and changes of rate. */
typedef struct play {
    const spi_action *action; /* NULL unless it is pinned */
    uint64_t montage;
    spi_clock foretold_by; /* its rate is 0 if no forecast stands */
    spi_region_set owned;
    float rate;
    float started_at;
    float played;
    bool is_explicit;
    bool hold_open;
    bool fresh; /* no analysis has followed its start */
    bool owes_forecasts;
} play;

struct spi_pinned {
    spi_profile *profile;
    spi_tidings *tidings;
    uint64_t character;
    double analyzed_at;
    double latest; /* the time of the last snapshot, which in a preview may still wait */
    bool preview;
    uint32_t boundaries; /* since the last analysis */
    uint32_t play_count;
    play plays[SPI_MAX_OPEN_MONTAGES + 1]; /* oldest first */
};

bool spi_pinned_create(spi_profile *profile, uint64_t character, bool preview, spi_tidings *tidings,
                       spi_pinned **pinned) {
    *pinned = NULL;
    if (profile->action_count == 0 || profile->motion.disable_signals) {
        return true;
    }
    *pinned = spi_allocate(profile->allocator, sizeof **pinned);
    if (*pinned) {
        **pinned =
            (spi_pinned){profile, tidings, character, SPI_NO_WATERMARK, SPI_NO_WATERMARK, preview};
    }
    return *pinned != NULL;
}

void spi_pinned_destroy(spi_pinned *pinned) {
    if (pinned) {
        spi_release(pinned->profile->allocator, pinned);
    }
}

spi_status spi_pinned_prepare(spi_pinned *pinned, spi_error *error) {
    size_t strikes = 0;
    for (size_t i = 0; pinned && i < pinned->play_count; i++) {
        strikes += pinned->plays[i].action ? pinned->plays[i].action->strike_count : 0;
    }
    return strikes > 0 ? spi_tidings_reserve(pinned->tidings, strikes, error) : SPI_OK;
}

static float position_of(const play *open) {
    return spi_narrow((double)open->started_at + open->played);
}

/* Yields the strikes that are still to come in these regions, by the clock of the last forecast. */
static void tell(spi_pinned *pinned, const play *open, spi_region_set regions, bool withdrawn) {
    if (!open->action || open->foretold_by.rate == 0) {
        return;
    }
    for (size_t i = 0; i < open->action->strike_count; i++) {
        const spi_strike *strike = &open->action->strikes[i];
        if ((regions & open->owned) >> strike->region & 1 && strike->peak > position_of(open)) {
            spi_forecast forecast = spi_strike_foretell(strike, open->foretold_by);
            forecast.region = pinned->profile->regions[strike->region].name;
            forecast.context = open->action->context;
            forecast.montage = open->montage;
            forecast.withdrawn = withdrawn;
            spi_tidings_add(pinned->tidings, pinned->character, pinned->profile, &forecast);
        }
    }
}

/* The explicit action's montage is 0. */
static play *find(spi_pinned *pinned, bool is_explicit, uint64_t montage) {
    for (play *open = pinned->plays; open < pinned->plays + pinned->play_count; open++) {
        if (open->is_explicit == is_explicit && open->montage == montage) {
            return open;
        }
    }
    return NULL;
}

static void forget(spi_pinned *pinned, play *open) {
    size_t later = (size_t)(pinned->plays + --pinned->play_count - open);
    memmove(open, open + 1, later * sizeof *open);
}

static void cut_short(spi_pinned *pinned, play *open) {
    if (open) {
        tell(pinned, open, open->owned, true);
        forget(pinned, open);
    }
}

static bool echoes(const play *earlier, const play *started, float rate_given) {
    return !earlier->fresh && earlier->played < LONGEST_ECHO * earlier->rate &&
           earlier->action == started->action && earlier->started_at == started->started_at &&
           earlier->owned == started->owned && earlier->hold_open == started->hold_open &&
           earlier->rate == (rate_given > 0 ? rate_given : 1);
}

/* Returns false if it would open a montage too many. */
static bool start(spi_pinned *pinned, const spi_boundary_spec *boundary, spi_region_set regions) {
    bool is_explicit = boundary->kind == SPI_START_ACTION;
    play started = {
        .action = spi_profile_find_action(pinned->profile, spi_text_or_empty(boundary->context)),
        .montage = is_explicit ? 0 : boundary->montage,
        .owned = regions,
        .rate = boundary->play_rate > 0 ? spi_rate_bounded(boundary->play_rate) : 1,
        .started_at = boundary->position,
        .is_explicit = is_explicit,
        .hold_open = boundary->hold_open,
        .fresh = true,
        .owes_forecasts = true,
    };
    play *earlier = find(pinned, is_explicit, started.montage);
    size_t montages = pinned->play_count - (find(pinned, true, 0) != NULL);
    if (!earlier && !is_explicit && montages == SPI_MAX_OPEN_MONTAGES) {
        return false;
    }
    if (earlier && echoes(earlier, &started, boundary->play_rate)) {
        return true;
    }
    cut_short(pinned, earlier);
    for (play *open = pinned->plays; open < pinned->plays + pinned->play_count; open++) {
        tell(pinned, open, regions, true);
        open->owned &= ~regions;
    }
    pinned->plays[pinned->play_count++] = started;
    return true;
}

static void change_rate(spi_pinned *pinned, uint64_t montage, float rate) {
    play *open = find(pinned, true, montage);
    open = open ? open : find(pinned, false, montage);
    if (open) {
        open->rate = rate > 0 ? spi_rate_bounded(rate) : 0;
        open->owes_forecasts = true;
    }
}

void spi_pinned_boundary(spi_pinned *pinned, const spi_boundary_spec *boundary,
                         spi_region_set regions) {
    if (!pinned || pinned->boundaries == SPI_MAX_QUEUED_BOUNDARIES) {
        return;
    }
    bool accepted = true;
    switch (boundary->kind) {
    case SPI_START_ACTION:
    case SPI_MONTAGE_START:
        accepted = start(pinned, boundary, regions);
        break;
    case SPI_CANCEL_ACTION:
    case SPI_END_ACTION:
        cut_short(pinned, find(pinned, true, 0));
        break;
    case SPI_MONTAGE_INTERRUPTED:
    case SPI_MONTAGE_END:
        cut_short(pinned, find(pinned, false, boundary->montage));
        break;
    case SPI_RATE_CHANGE:
        change_rate(pinned, boundary->montage, boundary->play_rate);
        break;
    default:
        break;
    }
    pinned->boundaries += accepted;
}

static void announce(spi_pinned *pinned, play *open) {
    if (open->rate == 0) {
        tell(pinned, open, open->owned, true);
    }
    open->foretold_by = (spi_clock){pinned->latest, position_of(open), open->rate};
    open->owes_forecasts = false;
    tell(pinned, open, open->owned, false);
}

/* The clocks add up their steps in floats, as the server's do, so that they agree to the bit. */
static void analyze(spi_pinned *pinned) {
    float seconds = spi_narrow(pinned->latest - pinned->analyzed_at);
    pinned->analyzed_at = pinned->latest;
    pinned->boundaries = 0;
    for (play *open = pinned->plays; open < pinned->plays + pinned->play_count; open++) {
        open->played += open->fresh ? 0 : seconds * open->rate;
        open->fresh = false;
        if (open->owes_forecasts) {
            announce(pinned, open);
        }
    }
    play *action = find(pinned, true, 0);
    if (action && !action->hold_open && action->played >= LONGEST_EXPLICIT_ACTION) {
        forget(pinned, action); /* its animation may well go on, so what it foretold stands */
    }
}

void spi_pinned_snapshot(spi_pinned *pinned, double time) {
    if (pinned && time - pinned->analyzed_at > SPI_SAME_TIME) {
        pinned->latest = time;
        if (!pinned->preview) {
            analyze(pinned);
        }
    }
}

void spi_pinned_advance(spi_pinned *pinned, double time) {
    if (pinned && pinned->latest > pinned->analyzed_at && pinned->latest - time <= SPI_SAME_TIME) {
        analyze(pinned);
    }
}

void spi_pinned_reset(spi_pinned *pinned) {
    if (!pinned) {
        return;
    }
    while (pinned->play_count > 0) {
        cut_short(pinned, &pinned->plays[0]);
    }
    pinned->boundaries = 0;
    pinned->analyzed_at = SPI_NO_WATERMARK;
    pinned->latest = SPI_NO_WATERMARK;
}
