#include "core/analysis/forecasts.h"

static const char *context_of(const spi_analyzer *analyzer, const spi_window *window) {
    return spi_contexts_text(&analyzer->host->store.contexts, window->context);
}

/* If memory runs out, the play foretells nothing. */
static void recall_strikes(spi_analyzer *analyzer, spi_window *window) {
    const spi_learned_action *learned = spi_learned_actions_recall(
        &analyzer->host->learned, analyzer->profile, context_of(analyzer, window));
    spi_strike strikes[SPI_MAX_REGIONS * SPI_MAX_STRIKES];
    size_t count = learned ? spi_learned_strikes(&learned->strokes, strikes) : 0;
    if (spi_buffer_append(&window->play->strikes, strikes, count * sizeof *strikes)) {
        window->strikes = (const spi_strike *)window->play->strikes.bytes;
        window->strike_count = (uint32_t)count;
    }
}

void spi_forecasts_open(spi_analyzer *analyzer, const spi_boundary *start) {
    spi_analysis_host *host = analyzer->host;
    spi_forecaster forecaster = spi_forecaster_of(analyzer);
    spi_window *window = spi_windows_open(&analyzer->windows, start, &forecaster);
    if (window->context && window->owned && !window->is_pinned) {
        window->play =
            spi_play_borrow(&host->spare_plays, host->store.contexts.by_text.allocator,
                            analyzer->profile->region_count,
                            spi_window_clock(window, analyzer->next.time), start->blend_in);
    }
    if (window->play) {
        recall_strikes(analyzer, window);
    }
}

void spi_forecasts_close(spi_analyzer *analyzer, spi_window *window) {
    if (window->play) {
        spi_play_give_back(&analyzer->host->spare_plays, window->play);
    }
    spi_windows_close(&analyzer->windows, window, &analyzer->host->store);
}

void spi_forecasts_set_rate(spi_analyzer *analyzer, spi_window *window, float play_rate) {
    spi_window_set_rate(window, play_rate);
    if (window->play) {
        double since = window->head.fresh ? analyzer->next.time : analyzer->last.time;
        spi_play_change_rate(window->play, spi_window_clock(window, since));
    }
}

SPI_RARE void spi_forecasts_lose_sight(const spi_analyzer *analyzer, spi_window *window) {
    if (window->play && window->head.rate > 0) {
        spi_play_lose_sight(window->play, analyzer->last.time, window->head.rate);
    }
}

void spi_forecasts_let_go(spi_analyzer *analyzer, spi_window *window, spi_region_set regions) {
    spi_play *play = window->play;
    regions &= window->owned;
    spi_forecaster forecaster = spi_forecaster_of(analyzer);
    spi_window_withdraw(window, regions, &forecaster);
    if (!play || !regions || !play->learns || window->head.fresh) {
        return;
    }
    spi_lesson lesson = spi_play_lesson(play, regions, analyzer->last.time);
    if (lesson.stroke_count == 0 && lesson.to <= lesson.from) {
        return;
    }
    spi_learned_action *action = spi_learned_actions_admit(
        &analyzer->host->learned, analyzer->profile, context_of(analyzer, window));
    if (action) {
        spi_learn_strokes(&action->strokes, &lesson);
        action->plays += !play->counted;
        play->counted = true;
    }
}
