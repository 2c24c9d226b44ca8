#include "tests/simulation/referee.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "tests/core/invariants.h"
#include "tests/simulation/feet.h"
#include "tests/simulation/moments.h"
#include "tests/simulation/verdict.h"

/* ---- Events that must be the same ------------------------------------------------------------ */

#define ANYONE UINT64_MAX

typedef bool entry_filter(const sim_entry *entry);

static bool is_forecast(const sim_entry *entry) {
    return entry->event.kind == SP_EVENT_FORECAST;
}

static bool is_hit(const sim_entry *entry) {
    return entry->event.kind == SP_EVENT_HIT_WINDOW;
}

static bool is_rate(const sim_entry *entry) {
    return entry->event.kind == SP_EVENT_PLAY_RATE;
}

/* Hits and pinned forecasts overtake the rest, so they are compared apart. */
static bool is_from_server(const sim_entry *entry) {
    bool plays_pinned = entry->event.character == JABBER || entry->event.character == FEINTER;
    return !is_hit(entry) && !(is_forecast(entry) && plays_pinned);
}

/* Events that keep their order among themselves. */
typedef struct part {
    entry_filter *has;
    uint64_t character; /* or ANYONE */
} part;

static const part PINNED[] = {
    {is_forecast, JABBER}, {is_hit, JABBER}, {is_forecast, FEINTER}, {is_hit, FEINTER}};

/* Only the boxer plays its actions, and never one twice in a row, so their lessons are in time
 * whatever the delay. */
static const part UNPINNED[] = {{is_hit, BOXER}, {is_from_server, ANYONE}};

static const char *next_text(const sim_game *game, const sim_entry **cursor, part wanted) {
    while (*cursor < game_log_end(game)) {
        const sim_entry *entry = (*cursor)++;
        if (wanted.has(entry) &&
            (wanted.character == ANYONE || wanted.character == entry->event.character)) {
            return entry->text;
        }
    }
    return "";
}

/* The first pair that differs, where "" is the end of a log. */
typedef struct difference {
    const char *got, *calm;
} difference;

static bool differ(const sim_game *game, const sim_game *calm, part wanted, difference *first) {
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

static void expect_same(const sim_game *game, const sim_game *calm, part wanted) {
    difference first;
    expect(!differ(game, calm, wanted, &first), "got [%s] in place of [%s]", first.got, first.calm);
}

static bool are_same(const sim_game *game, const sim_game *calm, const part *parts, size_t count) {
    bool same = true;
    for (size_t i = 0; same && i < count; i++) {
        same = !differ(game, calm, parts[i], &(difference){0});
    }
    return same;
}

bool is_identical(const sim_game *game, const sim_game *calm) {
    return are_same(game, calm, PINNED, SPI_COUNT(PINNED)) &&
           are_same(game, calm, UNPINNED, SPI_COUNT(UNPINNED));
}

static void expect_the_same_pins(const sim_game *game, const sim_game *calm) {
    for (size_t i = 0; i < SPI_COUNT(PINNED); i++) {
        expect_same(game, calm, PINNED[i]);
    }
}

void expect_identical(const sim_game *game, const sim_game *calm) {
    expect_the_same_pins(game, calm);
    for (size_t i = 0; i < SPI_COUNT(UNPINNED); i++) {
        expect_same(game, calm, UNPINNED[i]);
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
        expect(kind != SP_EVENT_REFUSAL ||
                   (game->servers[0].max_sessions && entry->event.problem.status == SP_OVER_LIMIT),
               "[%s] is a refusal", entry->text);
        if (kind == SP_EVENT_CUT_OFF || kind == SP_EVENT_RECONNECTED) {
            expect(cut_off == (kind == SP_EVENT_RECONNECTED), "[%s] is out of turn", entry->text);
            cut_off = !cut_off;
        }
    }
    expect(cut_off == (game->state.connection == SP_CONNECTION_CUT_OFF),
           "the game was not told of the last change");
}

void expect_survival(const sim_game *game, const sim_game *calm) {
    expect_orderly_news(game);
    expect_whole_cycles(game);
    expect_whole_hits(game);
    expect_contexts(game);
    expect_the_same_pins(game, calm);
    for (uint64_t character = 0; character <= FEINTER; character++) {
        expect_same(game, calm, (part){is_rate, character});
    }
    expect(game->state.poses_dropped == 0 || heap_failed(&game->heap),
           "%" PRIu64 " poses were dropped", game->state.poses_dropped);
    expect_an_offset_for_each_pose(game);
    expect_alternating_footfalls(game);
    expect_the_same_peaks(game, calm);
    expect_the_same_footfalls(game, calm);
}
