#include "core/analysis/learning.h"

#include "core/analysis/lesson.h"
#include "core/model/hit_windows.h"

static const char *context_of(const spi_analyzer *analyzer, const spi_window *window) {
    return spi_contexts_text(&analyzer->host->store.contexts, window->context);
}

static spi_learned_action *recall(const spi_analyzer *analyzer, const spi_window *window) {
    return spi_learned_actions_recall(&analyzer->host->learned, analyzer->profile,
                                      context_of(analyzer, window));
}

static spi_moment now_of(const spi_analyzer *analyzer) {
    return (spi_moment){analyzer->host->ticks, analyzer->next.time};
}

void spi_learning_end(spi_analyzer *analyzer, spi_window *window) {
    if (window->play) {
        spi_tracings_take_back(&analyzer->host->tracings, window->play->tracing);
        spi_play_give_back(&analyzer->host->spare_plays, window->play);
        window->play = NULL;
    }
    window->strike_count = window->is_pinned ? window->strike_count : 0;
}

/* A new play, of the action or of its next lap. */
static void open_play(spi_analyzer *analyzer, spi_window *window, float blend_in) {
    spi_analysis_host *host = analyzer->host;
    const spi_allocator *allocator = host->store.contexts.by_text.allocator;
    spi_play *play = spi_play_borrow(&host->spare_plays, allocator, analyzer->profile->region_count,
                                     spi_playhead_clock(&window->head), blend_in);
    if (!(window->play = play)) {
        return;
    }
    spi_learned_action *learned = recall(analyzer, window);
    if (learned && !window->is_pinned &&
        spi_buffer_append(&play->strikes, learned->strikes.bytes, learned->strikes.size)) {
        window->strikes = (const spi_strike *)play->strikes.bytes;
        window->strike_count = (uint16_t)(play->strikes.size / sizeof(spi_strike));
    }
    play->learns =
        !window->blends_out && (!learned || spi_lesson_wants_play(learned, window->head.time));
    play->joined_late = !window->has_begun && spi_lesson_is_joined_late(learned, play->began_at);
    if (play->learns && !(learned && spi_learned_hits_are_settled(&learned->hits))) {
        spi_tracings_lend(&host->tracings, &play->tracing, analyzer->profile, window->context,
                          window->head.time, allocator);
    }
}

void spi_learning_begin(spi_analyzer *analyzer, spi_window *window) {
    if (window->context && window->striking && (window->hits.awaited || !window->is_pinned)) {
        open_play(analyzer, window, window->blend_in);
    }
}

static spi_showing showing_of(const spi_analyzer *analyzer, const spi_window *window,
                              spi_region_set regions, bool ended) {
    const spi_play *play = window->play;
    double until = spi_min(analyzer->last.time, play->out_of_sight ? play->until_time : INFINITY);
    spi_showing showing = {
        .strokes = spi_play_seen(play, regions, analyzer->last.time),
        .trace = {analyzer->profile},
        .covered = {play->began_at, spi_minf(spi_play_position_at(play, until),
                                             play->began_at + SPI_LONGEST_TRACE)},
        .ended = ended && !play->out_of_sight,
        .after_rest = window->settled,
        .now = now_of(analyzer),
    };
    if (play->tracing) {
        showing.trace = spi_tracing_trace(play->tracing);
        showing.trace.name = context_of(analyzer, window);
        showing.trace.regions = window->striking;
        showing.trace.blend_in_end = play->began_at + play->blend_in;
        showing.trace.blend_out_start = play->blend_out_start;
    }
    showing.trace.joined_late = play->joined_late;
    return showing;
}

SPI_RARE void spi_learning_conclude(spi_analyzer *analyzer, spi_window *window,
                                    spi_region_set regions, spi_parting parting) {
    spi_play *play = window->play;
    regions &= window->striking;
    if (!play || !play->learns || !regions) {
        return;
    }
    spi_showing showing = showing_of(analyzer, window, regions, parting != SPI_PLAY_CUT_SHORT);
    const spi_seen_play *seen = &showing.strokes;
    bool shows = seen->stroke_count > 0 || (seen->to > seen->from && !window->settled);
    spi_learned_action *action =
        shows ? spi_learned_actions_admit(&analyzer->host->learned, analyzer->profile,
                                          context_of(analyzer, window))
              : NULL;
    if (action) {
        spi_lesson_study(action, &showing);
        action->plays += !play->counted;
        play->counted = true;
        spi_lesson_tell(action, &analyzer->host->sink, analyzer->character);
    }
    if (parting == SPI_PLAY_CAME_TO_REST) {
        spi_play_begin_again(play, analyzer->last.time);
    } else if (play->tracing) {
        spi_tracings_take_back(&analyzer->host->tracings, play->tracing);
        if (action && spi_learned_hits_are_settled(&action->hits)) {
            spi_tracings_free_spares(&analyzer->host->tracings);
        }
    }
}

/* A play that outlasts its trace has shown all that will ever be learned of its hits. */
static void trace(spi_analyzer *analyzer, spi_window *window, const spi_passage *passage) {
    spi_play *play = window->play;
    spi_vec travel = passage->kind == SPI_PASSAGE_JUMP ? spi_zero() : passage->travel;
    bool repeats = passage->kind == SPI_PASSAGE_UNREFRESHED;
    float position = spi_playhead_position(&window->head);
    if (!play->out_of_sight &&
        !spi_tracing_add(play->tracing, position, &analyzer->next, travel, repeats)) {
        bool full = position - play->began_at > SPI_LONGEST_TRACE;
        spi_learning_conclude(analyzer, window, window->striking,
                              full ? SPI_PLAY_ENDED : SPI_PLAY_CUT_SHORT);
        spi_play_begin_again(play, analyzer->last.time);
    }
}

void spi_learning_follow(spi_analyzer *analyzer, spi_window *window, const spi_passage *passage) {
    const spi_playhead *head = &window->head;
    if (window->play && head->played_to >= spi_playhead_lap_end(head, window->told_to)) {
        spi_learning_conclude(analyzer, window, window->striking, SPI_PLAY_ENDED);
        spi_learning_end(analyzer, window);
        open_play(analyzer, window, 0);
    }
    if (spi_learning_traces(window)) {
        trace(analyzer, window, passage);
    }
    const spi_learned_action *learned = window->hits.awaited ? recall(analyzer, window) : NULL;
    spi_hit_list *hits = learned ? spi_learned_hits_at(&learned->hits, now_of(analyzer)) : NULL;
    if (hits) {
        spi_hits_adopt(window, hits);
    }
}

SPI_RARE void spi_learning_lose_sight(const spi_analyzer *analyzer, spi_window *window) {
    if (window->play && window->head.rate > 0) {
        spi_play_lose_sight(window->play, analyzer->last.time, window->head.rate);
    }
}
