#include "core/analysis/forecasts.h"

static const char *context_of(const spi_analyzer *analyzer, const spi_window *window) {
    return spi_contexts_text(&analyzer->host->store.contexts, window->context);
}

static spi_clock clock_of(const spi_window *window, double time) {
    return (spi_clock){time, spi_playhead_position(&window->head), window->head.rate};
}

/* If memory runs out, the play foretells nothing. */
static void recall_strikes(spi_analyzer *analyzer, spi_play *play, const char *context) {
    const spi_action *pinned = spi_profile_find_action(analyzer->profile, context);
    if (pinned) {
        spi_buffer_append(&play->strikes, pinned->strikes,
                          pinned->strike_count * sizeof(spi_strike));
        return;
    }
    play->learns = true;
    const spi_learned_action *learned =
        spi_learned_actions_recall(&analyzer->host->learned, analyzer->profile, context);
    if (learned) {
        spi_strike strikes[SPI_MAX_REGIONS * SPI_MAX_STRIKES];
        size_t count = spi_learned_strikes(&learned->strokes, strikes);
        spi_buffer_append(&play->strikes, strikes, count * sizeof *strikes);
    }
}

void spi_forecasts_begin(spi_analyzer *analyzer, spi_window *window, float blend_in) {
    spi_window_store *store = &analyzer->host->store;
    if (window->context && window->owned) {
        window->play = spi_play_borrow(&store->spare_plays, store->contexts.by_text.allocator,
                                       analyzer->profile->region_count,
                                       clock_of(window, analyzer->next.time), blend_in);
    }
    if (window->play) {
        window->owes_forecasts = true;
        recall_strikes(analyzer, window->play, context_of(analyzer, window));
    }
}

/* Reports the strikes that are still to come in these regions, by the clock of the last forecast.
 */
SPI_RARE static void report(const spi_analyzer *analyzer, const spi_window *window,
                            spi_region_set regions, bool withdrawn) {
    const spi_play *play = window->play;
    if (play->foretold_by.rate == 0) {
        return;
    }
    const spi_strike *strikes = (const spi_strike *)play->strikes.bytes;
    for (size_t i = 0; i < play->strikes.size / sizeof *strikes; i++) {
        if (regions >> strikes[i].region & 1 &&
            strikes[i].peak > spi_playhead_position(&window->head)) {
            sp_event event = {.kind = SP_EVENT_FORECAST, .character = analyzer->character};
            event.forecast = spi_strike_foretell(&strikes[i], play->foretold_by);
            event.forecast.region = analyzer->profile->regions[strikes[i].region].name;
            event.forecast.context = context_of(analyzer, window);
            event.forecast.montage = window->montage;
            event.forecast.withdrawn = withdrawn;
            analyzer->host->sink.take(analyzer->host->sink.user, &event);
        }
    }
}

void spi_forecasts_change_rate(spi_analyzer *analyzer, spi_window *window) {
    if (window->play) {
        double since = window->head.fresh ? analyzer->next.time : analyzer->last.time;
        spi_play_change_rate(window->play, clock_of(window, since));
        window->owes_forecasts = true;
    }
}

SPI_RARE void spi_forecasts_lose_sight(const spi_analyzer *analyzer, spi_window *window) {
    if (window->play && window->head.rate > 0) {
        spi_play_lose_sight(window->play, analyzer->last.time, window->head.rate);
    }
}

void spi_forecasts_announce(spi_analyzer *analyzer, spi_window *window) {
    spi_play *play = window->play;
    if (!window->owes_forecasts) {
        return;
    }
    window->owes_forecasts = false;
    if (window->head.rate == 0) {
        report(analyzer, window, window->owned, true);
    }
    play->foretold_by = clock_of(window, analyzer->next.time);
    report(analyzer, window, window->owned, false);
}

void spi_forecasts_let_go(spi_analyzer *analyzer, spi_window *window, spi_region_set regions) {
    spi_play *play = window->play;
    regions &= window->owned;
    if (!play || !regions) {
        return;
    }
    report(analyzer, window, regions, true);
    if (!play->learns || window->head.fresh) {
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
