#include "core/analysis/analyzer.h"

#include "core/analysis/learning.h"
#include "core/analysis/regions.h"

void spi_analysis_host_free(spi_analysis_host *host) {
    spi_learned_actions_free(&host->learned);
    spi_tracings_free_spares(&host->tracings);
    spi_play_free_spares(&host->spare_plays);
    spi_boundary_rooms_free(&host->spare_rooms, host->store.contexts.by_text.allocator);
    spi_window_store_free(&host->store);
}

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
    spi_analysis_host *host = analyzer->host;
    if (analyzer->boundaries.count == SPI_MAX_QUEUED_BOUNDARIES) {
        spi_actions_apply_early(analyzer);
    }
    spi_boundary queued;
    sp_status status = spi_boundary_make(boundary, regions, &host->store.contexts, &queued, error);
    if (status == SP_OK) {
        status = spi_boundary_queue_add(&analyzer->boundaries, &queued, &analyzer->windows,
                                        &host->store, &host->spare_rooms, error);
    }
    if (status == SP_OK) {
        spi_actions_foresee(analyzer, &queued);
    } else {
        spi_contexts_release(&host->store.contexts, queued.context);
    }
    return status;
}

static void follow_feet(spi_analyzer *analyzer, const spi_passage *passage,
                        const spi_effects *effects) {
    const spi_profile *profile = analyzer->profile;
    spi_feet_step step = {profile,
                          &analyzer->last,
                          &analyzer->next,
                          passage->travel,
                          passage->bone_seconds,
                          passage->tick,
                          &analyzer->host->sink,
                          analyzer->character};
    /* Bones that stand still while the game asks for speed have been paused. */
    bool stale = passage->kind == SPI_PASSAGE_UNREFRESHED ||
                 (analyzer->continuity.stopped && spi_pace_is_moving(&analyzer->feet.pace));
    bool jumped = passage->kind == SPI_PASSAGE_JUMP;
    bool broken = effects->rebase || analyzer->feet.unseeded || jumped;
    if (broken) {
        spi_feet_rebase(&analyzer->feet, profile, &analyzer->next);
        analyzer->feet.unseeded = stale;
    } else if (!stale) {
        spi_feet_follow(&analyzer->feet, &step);
    }
    if (profile->plants_feet) {
        spi_plant_break how = jumped || effects->teleported ? SPI_PLANT_LET_GO : SPI_PLANT_POPPED;
        spi_feet_plant(&analyzer->feet, &step, broken ? how : SPI_PLANT_UNBROKEN);
    }
}

SPI_HOT void spi_analyzer_analyze(spi_analyzer *analyzer) {
    const spi_profile *profile = analyzer->profile;
    spi_passage passage =
        spi_continuity_judge(&analyzer->continuity, profile, &analyzer->last, &analyzer->next);
    for (size_t i = 0; passage.gap && i < analyzer->windows.open_count; i++) {
        spi_learning_lose_sight(analyzer, &analyzer->windows.open[i]);
    }
    spi_effects effects;
    spi_actions_advance(analyzer, &passage, &effects);
    if (!profile->motion.disable_signals) {
        spi_regions_follow(analyzer, &passage, &effects);
    }
    if (profile->foot_count > 0) {
        follow_feet(analyzer, &passage, &effects);
    }
    spi_pose_hand_on(&analyzer->next, &analyzer->last);
}

void spi_analyzer_forget(spi_analyzer *analyzer) {
    spi_analysis_host *host = analyzer->host;
    for (size_t i = 0; i < analyzer->windows.open_count; i++) {
        spi_learning_end(analyzer, &analyzer->windows.open[i]);
    }
    spi_windows_clear(&analyzer->windows, &host->store);
    for (size_t i = 0; i < analyzer->boundaries.count; i++) {
        spi_contexts_release(&host->store.contexts, analyzer->boundaries.room->items[i].context);
    }
    if (analyzer->boundaries.room) {
        spi_boundary_queue_empty(&analyzer->boundaries, &host->spare_rooms);
    }
    for (uint32_t i = 0; i < analyzer->profile->region_count; i++) {
        spi_track_forget_blends(&analyzer->tracks[i]);
    }
    spi_feet_forget(&analyzer->feet, analyzer->profile);
    analyzer->continuity = (spi_continuity){0};
    analyzer->last.time = SPI_NO_WATERMARK;
}
