#include "core/analysis/lesson.h"

#include "core/analysis/tracing.h"

/* Seconds into an action within which a play has missed nothing: a frame or two. */
#define AT_THE_START 0.1f
/* Seconds within which two plays begin at the same point, which is then where the game starts it.
 */
#define SAME_START 0.001f
/* Seconds by which the strongest strike moves only if the animation has changed. */
#define MOVED 0.04f
/* And the share of its strength below which it falls only then. */
#define FADED 0.75f

/* Seconds after its last stroke from which a play is at rest. */
#define AT_REST 0.25f

/* Seconds between two plays of a well-known action that are studied. */
#define STUDY_EVERY 0.25

enum {
    WELL_KNOWN = 16, /* plays */
    /* A play that is cut short at rest may be a wind-up that was held, but hardly so many are. */
    RESTS_BELIEVED = 3
};

static bool has_come_to_rest(const spi_showing *showing) {
    const spi_seen_play *play = &showing->strokes;
    bool rests = play->stroke_count > 0;
    for (size_t i = 0; i < play->stroke_count; i++) {
        rests &= play->strokes[i].end + AT_REST <= showing->covered.to;
    }
    return rests;
}

static size_t strike_count(const spi_learned_action *action) {
    return action->strikes.size / sizeof(spi_strike);
}

/* If memory runs out, it has none until the next play. */
static void update_strikes(spi_learned_action *action) {
    spi_strike strikes[SPI_MAX_REGIONS * SPI_MAX_STRIKES];
    size_t count =
        action->believed ? spi_learned_strikes(&action->strokes, action->hits.list, strikes) : 0;
    spi_buffer_clear(&action->strikes);
    spi_buffer_append(&action->strikes, strikes, count * sizeof *strikes);
}

static void drop_anchor(spi_learned_action *action) {
    const spi_strike *strikes = (const spi_strike *)action->strikes.bytes;
    action->anchor = (spi_strike){0};
    for (size_t i = 0; i < strike_count(action); i++) {
        action->anchor =
            strikes[i].strength > action->anchor.strength ? strikes[i] : action->anchor;
    }
}

static bool anchor_holds(const spi_learned_action *action) {
    const spi_strike *strikes = (const spi_strike *)action->strikes.bytes;
    bool holds = action->anchor.strength == 0;
    for (size_t i = 0; i < strike_count(action); i++) {
        holds |= strikes[i].region == action->anchor.region &&
                 fabsf(strikes[i].peak - action->anchor.peak) <= MOVED &&
                 strikes[i].strength >= FADED * action->anchor.strength;
    }
    return holds;
}

static bool hits_after(const spi_hit_list *hits, float position) {
    return hits && hits->count > 0 && hits->items[hits->count - 1].close > position;
}

bool spi_lesson_wants_play(spi_learned_action *action, double time) {
    if (action->plays >= WELL_KNOWN && fabs(time - action->chosen_at) < STUDY_EVERY) {
        return false;
    }
    action->chosen_at = time;
    return true;
}

bool spi_lesson_is_joined_late(const spi_learned_action *action, float position) {
    return position > AT_THE_START &&
           !(action && fabsf(position - action->last_covered.from) <= SAME_START);
}

/* A feint may be blended out and ended like any play. So one that blends out in mid-motion counts
 * only up to there, unless the play before it was as long. */
static spi_trace trace_of(const spi_learned_action *action, const spi_showing *showing) {
    spi_trace all = showing->trace;
    all.cut_short = !showing->ended;
    spi_trace own = all;
    while (own.count > 1 && own.times[own.count - 1] > own.blend_out_start) {
        own.count--;
        own.cut_short = true;
    }
    bool usual = fabsf(showing->covered.to - action->last_covered.to) <= SPI_SAME_LENGTH;
    return usual || spi_trace_comes_back(&own) ? all : own;
}

void spi_lesson_study(spi_learned_action *action, const spi_showing *showing) {
    spi_learned_hits *hits = &action->hits;
    spi_trace trace = trace_of(action, showing);
    action->last_covered = showing->covered;
    bool was_believed = action->believed;
    bool new_hits =
        trace.count > 0 && spi_learn_hits(hits, &trace, showing->now, action->strikes.allocator);
    if (!was_believed && !trace.joined_late && has_come_to_rest(showing)) {
        action->rested++;
    }
    action->believed |= action->rested == RESTS_BELIEVED ||
                        (showing->ended && !trace.joined_late) || hits_after(hits->list, 0);

    /* What follows a rest may be anything, such as a walk, unless the game or a hit says otherwise.
     */
    if (!showing->after_rest || showing->ended || hits_after(hits->list, showing->strokes.from)) {
        spi_learn_strokes(&action->strokes, &showing->strokes);
        spi_learned_hits_note_play(hits, showing->covered);
    }
    update_strikes(action);
    bool changed = !new_hits && !anchor_holds(action);
    if (changed) {
        spi_learned_hits_doubt(hits);
    }
    if (changed || new_hits || action->believed != was_believed) {
        drop_anchor(action);
    }
    action->owes_lesson |= new_hits || changed || strike_count(action) > action->most_told;
}

void spi_lesson_tell(spi_learned_action *action, const spi_sink *sink, uint64_t character) {
    if (!action->owes_lesson || !sink->learned) {
        return;
    }
    spi_lesson lesson = spi_lesson_of(action);
    action->owes_lesson = !sink->learned(sink->user, character, action->profile, &lesson);
    if (strike_count(action) > action->most_told) {
        action->most_told = (uint16_t)strike_count(action);
    }
}

void spi_lesson_inherit(spi_learned_action *action, const spi_lesson *lesson) {
    const spi_action *known = &lesson->action;
    spi_learned_hits *hits = &action->hits;
    if (spi_action_knows_hits(known)) {
        /* How long its plays were is not passed on: at least as long as its hits, or long enough.
         */
        float last = known->hit_count > 0 ? known->hits[known->hit_count - 1].close : 0;
        hits->seen.to = lesson->provisional ? last : SPI_LONGEST_ACTION;
        hits->confidence = known->confidence;
        hits->whole_plays = lesson->provisional ? 0 : 2;
        spi_learned_hits_set(hits, known->hits, known->hit_count, (spi_moment){0, -INFINITY},
                             action->strikes.allocator);
    }
    spi_learn_strikes(&action->strokes, known->strikes, known->strike_count);
    action->believed = true;
    update_strikes(action);
    drop_anchor(action);
    action->most_told = (uint16_t)strike_count(action);
}

spi_lesson spi_lesson_of(const spi_learned_action *action) {
    const spi_action *pinned = spi_profile_find_action(action->profile, action->context);
    const spi_hit_list *hits = action->hits.list;
    spi_action known = {
        .context = action->context,
        .strikes = (const spi_strike *)action->strikes.bytes,
        .strike_count = (uint32_t)strike_count(action),
        .hits = hits ? hits->items : NULL,
        .hit_count = hits ? hits->count : 0,
        .confidence = action->hits.confidence,
        .no_attack = hits && hits->count == 0,
    };
    if (spi_action_pins_strikes(pinned)) {
        known.strikes = pinned->strikes;
        known.strike_count = pinned->strike_count;
    } else if (pinned) {
        known = (spi_action){known.context,      known.strikes,     pinned->hits,
                             known.strike_count, pinned->hit_count, pinned->confidence};
    }
    return (spi_lesson){known, .provisional = action->hits.whole_plays == 0};
}
