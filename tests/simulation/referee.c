#include "tests/simulation/referee.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "tests/core/invariants.h"
#include "tests/simulation/verdict.h"

enum {
    RECOVERY_FRAMES = FRAME_RATE / 2,  /* after which the peaks agree again */
    DETECTION_FRAMES = FRAME_RATE / 6, /* that it may take to see a peak */
};

/* ---- Events that must be the same ------------------------------------------------------------ */

typedef bool entry_filter(const sim_entry *entry);

static bool is_pinned(const sim_entry *entry) {
    return entry->event.kind == SP_EVENT_FORECAST && entry->event.character == JABBER;
}

static bool is_hit(const sim_entry *entry) {
    return entry->event.kind == SP_EVENT_HIT_WINDOW;
}

static bool is_pinned_hit(const sim_entry *entry) {
    return is_hit(entry) && entry->event.character == JABBER;
}

/* Only it plays these, and never two in a row, so their lessons are in time whatever the delay. */
static bool is_learned_hit(const sim_entry *entry) {
    return is_hit(entry) && entry->event.character == BOXER;
}

/* Hits and pinned forecasts overtake the rest, so they are compared apart. */
static bool is_from_server(const sim_entry *entry) {
    return !is_pinned(entry) && !is_hit(entry);
}

static bool is_rate(const sim_entry *entry) {
    return entry->event.kind == SP_EVENT_PLAY_RATE;
}

static const char *next_text(const sim_game *game, const sim_entry **cursor, entry_filter *wanted) {
    while (*cursor < game_log_end(game)) {
        const sim_entry *entry = (*cursor)++;
        if (wanted(entry)) {
            return entry->text;
        }
    }
    return "";
}

/* The first pair that differs, where "" is the end of a log. */
typedef struct difference {
    const char *got, *calm;
} difference;

static bool differ(const sim_game *game, const sim_game *calm, entry_filter *wanted,
                   difference *first) {
    const sim_entry *ours = game_log_begin(game);
    const sim_entry *theirs = game_log_begin(calm);
    do {
        *first = (difference){next_text(game, &ours, wanted), next_text(calm, &theirs, wanted)};
        if (strcmp(first->got, first->calm) != 0) {
            return true;
        }
    } while (*first->got);
    return false;
}

static void expect_same(const sim_game *game, const sim_game *calm, entry_filter *wanted) {
    difference first;
    expect(!differ(game, calm, wanted, &first), "got [%s] in place of [%s]", first.got, first.calm);
}

static entry_filter *const PARTS[] = {is_pinned, is_pinned_hit, is_learned_hit, is_from_server};

bool is_identical(const sim_game *game, const sim_game *calm) {
    bool same = true;
    for (size_t i = 0; same && i < SPI_COUNT(PARTS); i++) {
        same = !differ(game, calm, PARTS[i], &(difference){0});
    }
    return same;
}

void expect_identical(const sim_game *game, const sim_game *calm) {
    for (size_t i = 0; i < SPI_COUNT(PARTS); i++) {
        expect_same(game, calm, PARTS[i]);
    }
}

/* ---- Hits ------------------------------------------------------------------------------------ */

void expect_whole_hits(const sim_game *game) {
    hit_history regions[MAX_CHARACTERS * 2] = {0};
    for (const sim_entry *entry = game_log_begin(game); entry < game_log_end(game); entry++) {
        const sp_hit_window *window = &entry->event.hit_window;
        if (is_hit(entry)) {
            hit_history *past =
                &regions[entry->event.character * 2 + (strcmp(window->region, "left") == 0)];
            const char *broken = broken_hit_invariant(past, window);
            expect(!broken, "[%s] breaks the rule that %s", entry->text, broken);
        }
    }
    for (size_t i = 0; i < SPI_COUNT(regions); i++) {
        expect(regions[i].open == 0, "a hit of character %zu never closes", i / 2);
    }
}

/* ---- Cycles ---------------------------------------------------------------------------------- */

typedef struct history {
    sp_stage stage; /* 0 between cycles */
    uint32_t cycle;
    uint32_t stroke;
    double time;
} history;

static bool may_follow(sp_stage stage, sp_stage last) {
    switch (stage) {
    case SP_STAGE_ONSET:
        return last == 0;
    case SP_STAGE_ACCELERATE:
        return last != 0 && last != SP_STAGE_ACCELERATE;
    case SP_STAGE_PEAK:
        return last == SP_STAGE_ACCELERATE;
    case SP_STAGE_BRAKE:
        return last == SP_STAGE_PEAK;
    case SP_STAGE_REVERSE:
        return last == SP_STAGE_BRAKE || last == SP_STAGE_SETTLE;
    default:
        return last == SP_STAGE_BRAKE;
    }
}

static void follow_response(history *past, const sim_entry *entry) {
    const sp_response *response = &entry->event.response;
    expect(may_follow(response->stage, past->stage), "[%s] follows stage %d", entry->text,
           past->stage);
    if (response->stage == SP_STAGE_ONSET) {
        expect(response->cycle > past->cycle, "[%s] follows cycle %u", entry->text, past->cycle);
        *past = (history){.cycle = response->cycle, .stroke = 1, .time = response->time};
    }
    past->stroke += response->stage == SP_STAGE_ACCELERATE && past->stage != SP_STAGE_ONSET;
    expect(response->cycle == past->cycle && response->stroke == past->stroke &&
               response->time >= past->time,
           "[%s] comes in cycle %u.%u, after %g", entry->text, past->cycle, past->stroke,
           past->time);
    past->stage = response->stage;
    past->time = response->time;
}

static void follow_end(history *past, const sim_entry *entry) {
    const sp_cycle_end *end = &entry->event.cycle_end;
    expect(past->stage != 0 && end->cycle == past->cycle, "[%s] ends no open cycle", entry->text);
    expect(end->time >= past->time && end->main_stroke <= past->stroke,
           "[%s] does not fit its cycle", entry->text);
    past->stage = 0;
}

void expect_whole_cycles(const sim_game *game) {
    history regions[MAX_CHARACTERS * 2] = {0};
    for (const sim_entry *entry = game_log_begin(game); entry < game_log_end(game); entry++) {
        expect(entry->event.character < MAX_CHARACTERS, "[%s] is of a stranger", entry->text);
        history *past = &regions[entry->event.character * 2 + (strcmp(entry->region, "left") == 0)];
        if (entry->event.kind == SP_EVENT_RESPONSE) {
            follow_response(past, entry);
        } else if (entry->event.kind == SP_EVENT_CYCLE_END) {
            follow_end(past, entry);
        }
    }
    for (size_t i = 0; i < SPI_COUNT(regions); i++) {
        expect(regions[i].stage == 0, "cycle %u of character %zu never ends", regions[i].cycle,
               i / 2);
    }
}

/* ---- Peaks ----------------------------------------------------------------------------------- */

static bool is_peak(const sim_entry *entry) {
    return entry->event.kind == SP_EVENT_RESPONSE && entry->event.response.stage == SP_STAGE_PEAK;
}

static bool is_near_trouble(const sim_game *game, double time) {
    long at = lround(time * FRAME_RATE);
    for (long frame = at - RECOVERY_FRAMES; frame <= at + DETECTION_FRAMES; frame++) {
        if (frame >= 0 && frame < MAX_FRAMES && game->troubled[frame]) {
            return true;
        }
    }
    return false;
}

static bool has_peak(const sim_game *game, const sim_entry *peak) {
    for (const sim_entry *entry = game_log_begin(game); entry < game_log_end(game); entry++) {
        if (is_peak(entry) && entry->event.character == peak->event.character &&
            strcmp(entry->region, peak->region) == 0 &&
            entry->event.response.montage == peak->event.response.montage &&
            fabs(entry->event.response.time - peak->event.response.time) < 1e-3) {
            return true;
        }
    }
    return false;
}

static void expect_peaks_in(const sim_game *other, const sim_game *source, const sim_game *troubled,
                            const char *complaint) {
    for (const sim_entry *entry = game_log_begin(source); entry < game_log_end(source); entry++) {
        if (is_peak(entry) && !is_near_trouble(troubled, entry->event.response.time)) {
            expect(has_peak(other, entry), "[%s] is %s", entry->text, complaint);
        }
    }
}

/* ---- All together ---------------------------------------------------------------------------- */

static void expect_contexts(const sim_game *game) {
    for (const sim_entry *entry = game_log_begin(game); entry < game_log_end(game); entry++) {
        if (entry->event.kind == SP_EVENT_RESPONSE) {
            const char *context = script_context(&game->script, entry->event.character,
                                                 entry->region, entry->event.response.detected_at);
            expect(strcmp(entry->context, context) == 0, "[%s] lacks context \"%s\"", entry->text,
                   context);
        }
    }
}

static void expect_orderly_news(const sim_game *game) {
    bool cut_off = false;
    for (const sim_entry *entry = game_log_begin(game); entry < game_log_end(game); entry++) {
        sp_event_kind kind = entry->event.kind;
        expect(kind != SP_EVENT_REFUSAL, "[%s] is a refusal", entry->text);
        if (kind == SP_EVENT_CUT_OFF || kind == SP_EVENT_RECONNECTED) {
            expect(cut_off == (kind == SP_EVENT_RECONNECTED), "[%s] is out of turn", entry->text);
            cut_off = !cut_off;
        }
    }
    expect(!cut_off, "the game was not told of the last recovery");
}

void expect_survival(const sim_game *game, const sim_game *calm) {
    expect_orderly_news(game);
    expect_whole_cycles(game);
    expect_whole_hits(game);
    expect_contexts(game);
    expect_same(game, calm, is_rate);
    expect_same(game, calm, is_pinned);
    expect_same(game, calm, is_pinned_hit);
    expect_peaks_in(game, calm, game, "missing");
    expect_peaks_in(calm, game, game, "not in the calm run");
}
