#include "core/analysis/analyzer.h"

#include "core/analysis/forecasts.h"
#include "core/analysis/regions.h"

void spi_analyzer_lay_out(spi_analyzer *analyzer, spi_analysis_host *host, spi_profile *profile,
                          uint64_t character, spi_block *block) {
    analyzer->host = host;
    analyzer->profile = profile;
    analyzer->character = character;
    /* In the order of their use, which the processor then fetches ahead by itself. */
    analyzer->next = spi_pose_lay_out(profile, block);
    analyzer->last = spi_pose_lay_out(profile, block);
    analyzer->last.time = SPI_NO_WATERMARK;
    analyzer->banks = spi_block_take(block, spi_region_bank, spi_banks_for(profile->region_count));
    analyzer->tracks = spi_block_take(block, spi_track, profile->region_count);
    analyzer->feet = spi_feet_lay_out(profile, block);
    if (block->memory) {
        spi_regions_open(analyzer);
    }
}

sp_status spi_analyzer_queue_boundary(spi_analyzer *analyzer, const spi_boundary_spec *boundary,
                                      spi_region_set regions, spi_error *error) {
    if (analyzer->profile->motion.disable_signals) {
        return SP_OK;
    }
    spi_boundary queued = {
        .montage = boundary->montage,
        .regions = regions,
        .play_rate = boundary->play_rate,
        .blend_in = boundary->blend_in,
        .position = boundary->position,
        .kind = (uint8_t)boundary->kind,
        .hold_open = boundary->hold_open,
    };
    spi_contexts *contexts = &analyzer->host->store.contexts;
    bool starts = spi_boundary_starts(boundary->kind);
    sp_status status =
        spi_contexts_intern(contexts, starts ? boundary->context : NULL, &queued.context, error);
    if (status == SP_OK) {
        status = spi_windows_queue(&analyzer->windows, &queued, &analyzer->host->store, error);
    }
    if (status != SP_OK) {
        spi_contexts_release(contexts, queued.context);
    }
    return status;
}

static void follow_feet(spi_analyzer *analyzer, const spi_passage *passage, bool rebase) {
    const spi_profile *profile = analyzer->profile;
    bool stale = passage->kind == SPI_PASSAGE_UNREFRESHED;
    if (rebase || analyzer->feet_unseeded || passage->kind == SPI_PASSAGE_JUMP) {
        spi_feet_rebase(&analyzer->feet, profile, &analyzer->next);
        analyzer->feet_unseeded = stale;
    } else if (!stale) {
        const spi_sink *sink = profile->motion.disable_signals ? NULL : &analyzer->host->sink;
        spi_feet_follow(&analyzer->feet,
                        &(spi_feet_step){profile, &analyzer->last, &analyzer->next, passage->travel,
                                         passage->bone_seconds, sink, analyzer->character});
    }
}

SPI_HOT void spi_analyzer_analyze(spi_analyzer *analyzer) {
    const spi_profile *profile = analyzer->profile;
    spi_passage passage =
        spi_continuity_judge(&analyzer->continuity, profile, &analyzer->last, &analyzer->next);
    for (size_t i = 0; passage.gap && i < analyzer->windows.open_count; i++) {
        spi_forecasts_lose_sight(analyzer, &analyzer->windows.open[i]);
    }
    spi_effects effects;
    spi_actions_advance(analyzer, passage.seconds, &effects);
    if (!profile->motion.disable_signals) {
        spi_regions_follow(analyzer, &passage, &effects);
        spi_actions_observe(analyzer);
    }
    if (profile->foot_count > 0) {
        follow_feet(analyzer, &passage, effects.rebase);
    }
    spi_pose_hand_on(&analyzer->next, &analyzer->last);
}

void spi_analyzer_end_actions(spi_analyzer *analyzer) {
    while (analyzer->windows.open_count > 0) {
        spi_window *window = &analyzer->windows.open[0];
        spi_forecasts_let_go(analyzer, window, window->owned);
        spi_windows_close(&analyzer->windows, window, &analyzer->host->store);
    }
}

void spi_analyzer_forget(spi_analyzer *analyzer) {
    spi_windows_clear(&analyzer->windows, &analyzer->host->store);
    for (uint32_t i = 0; i < analyzer->profile->region_count; i++) {
        spi_track_forget_blends(&analyzer->tracks[i]);
    }
    spi_feet_forget(&analyzer->feet, analyzer->profile);
    analyzer->continuity = (spi_continuity){0};
    analyzer->last.time = SPI_NO_WATERMARK;
}
