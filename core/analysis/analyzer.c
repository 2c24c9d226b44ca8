#include "core/analysis/analyzer.h"

#include "core/analysis/actions.h"
#include "core/model/number.h"

/* Seconds between poses past which nothing can be said of the motion between them. */
#define LONGEST_STEP 0.3

void spi_analyzer_lay_out(spi_analyzer *analyzer, spi_analysis_host *host,
                          const spi_profile *profile, uint64_t character, spi_block *block) {
    analyzer->host = host;
    analyzer->profile = profile;
    analyzer->character = character;
    analyzer->next = spi_pose_lay_out(profile, block);
    analyzer->last = spi_pose_lay_out(profile, block);
    analyzer->last.time = SPI_NO_WATERMARK;
    analyzer->tracks = spi_block_take(block, spi_track, profile->region_count);
    for (uint32_t i = 0; analyzer->tracks && i < profile->region_count; i++) {
        spi_track_forget_blends(&analyzer->tracks[i]);
    }
}

spi_status spi_analyzer_queue_boundary(spi_analyzer *analyzer, const spi_boundary_spec *boundary,
                                       spi_region_set regions, spi_error *error) {
    if (analyzer->profile->motion.disable_signals) {
        return SPI_OK;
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
    bool starts = boundary->kind == SPI_START_ACTION || boundary->kind == SPI_MONTAGE_START;
    spi_status status =
        spi_contexts_intern(contexts, starts ? boundary->context : NULL, &queued.context, error);
    if (status == SPI_OK) {
        status = spi_windows_queue(&analyzer->windows, &queued, &analyzer->host->store, error);
    }
    if (status != SPI_OK) {
        spi_contexts_release(contexts, queued.context);
    }
    return status;
}

static spi_track_label label_for(const spi_analyzer *analyzer, uint32_t region, spi_context context,
                                 uint64_t montage) {
    return (spi_track_label){
        .sink = &analyzer->host->sink,
        .profile = analyzer->profile,
        .region = &analyzer->profile->regions[region],
        .character = analyzer->character,
        .context = spi_contexts_text(&analyzer->host->store.contexts, context),
        .montage = montage,
    };
}

static spi_track_label label_of_owner(const spi_analyzer *analyzer, uint32_t region) {
    const spi_window *owner = spi_windows_owner(&analyzer->windows, region);
    return label_for(analyzer, region, owner ? owner->context : 0, owner ? owner->montage : 0);
}

/* In units at scale 1, so that a change of scale is no motion. */
static vec3s displacement(const spi_analyzer *analyzer, uint32_t index) {
    const spi_region *region = &analyzer->profile->regions[index];
    const spi_pose *from = &analyzer->last;
    const spi_pose *to = &analyzer->next;
    if (!spi_region_in_world(region)) {
        return glms_vec3_sub(to->regions[index], from->regions[index]);
    }
    vec3s travel = spi_pose_travel(from, to);
    if (region->point_count == 0) {
        return travel;
    }
    vec3s before = spi_rotate(from->rotation, glms_vec3_mul(to->shape, from->regions[index]));
    return glms_vec3_add(travel, glms_vec3_sub(spi_pose_orient(to, to->regions[index]), before));
}

static void follow(spi_analyzer *analyzer, uint32_t index, float seconds) {
    const spi_region *region = &analyzer->profile->regions[index];
    const spi_window *owner = spi_windows_owner(&analyzer->windows, index);
    spi_track *track = &analyzer->tracks[index];
    spi_step step = {
        .moved = glms_vec3_scale(displacement(analyzer, index),
                                 region->sensitivity / analyzer->profile->height),
        .seconds = seconds,
        .played = seconds * (owner ? owner->rate : 1),
    };
    spi_marks marks;
    spi_stages_follow(&track->stages, &track->gauge, &step, analyzer->next.time, &marks);
    if (marks.count == 0) {
        return;
    }
    spi_track_label label = label_of_owner(analyzer, index);
    analyzer->responses += spi_track_report(track, &marks, &analyzer->next, &label);
    bool cycling = spi_track_in_cycle(track);
    analyzer->cycling = (analyzer->cycling & ~(1U << index)) | (spi_region_set)cycling << index;
    if (!owner && (!cycling || track->stages.stage == SPI_STAGE_ACCELERATE)) {
        spi_track_forget_blends(track);
    }
}

static void take_effect(spi_analyzer *analyzer, uint32_t index, const spi_effects *effects) {
    spi_track *track = &analyzer->tracks[index];
    if (effects->cut >> index & 1) {
        const spi_cut *cut = &effects->cuts[index];
        spi_track_label label = label_for(analyzer, index, cut->context, cut->montage);
        spi_track_end_cycle(track, cut->reason, analyzer->next.time, &label);
        if (!spi_windows_owner(&analyzer->windows, index)) {
            spi_track_forget_blends(track);
        }
    }
    if (effects->restarted >> index & 1) {
        spi_track_restart(track);
    }
    if (effects->silenced >> index & 1) {
        spi_stages_silence(&track->stages);
    }
}

static void analyze_regions(spi_analyzer *analyzer, double seconds) {
    const spi_profile *profile = analyzer->profile;
    spi_effects effects;
    spi_actions_advance(analyzer, spi_narrow(seconds), &effects);
    bool watching = !profile->motion.only_during_action || analyzer->windows.open_count > 0;
    bool rebase = effects.rebase || analyzer->unseeded || seconds > LONGEST_STEP + SPI_SAME_TIME;
    spi_region_set touched = effects.cut | effects.restarted | effects.silenced;

    for (uint32_t i = 0; i < profile->region_count; i++) {
        if (touched >> i & 1) {
            take_effect(analyzer, i, &effects);
        }
        bool enabled = !profile->motion.disable_region_signals || !profile->regions[i].point_count;
        if (rebase) {
            spi_gauge_rebase(&analyzer->tracks[i].gauge);
        } else if (watching && enabled && !(effects.restarted >> i & 1)) {
            follow(analyzer, i, (float)seconds);
        }
    }
    analyzer->unseeded = false;
    spi_actions_observe(analyzer);
}

void spi_analyzer_analyze(spi_analyzer *analyzer) {
    if (!analyzer->profile->motion.disable_signals) {
        analyze_regions(analyzer, analyzer->next.time - analyzer->last.time);
    }
    if (analyzer->last.time == SPI_NO_WATERMARK ||
        !spi_pose_repeats(&analyzer->next, &analyzer->last, analyzer->profile)) {
        analyzer->refreshed_at = analyzer->next.time;
    }
    spi_pose spare = analyzer->last;
    analyzer->last = analyzer->next;
    analyzer->next = spare;
}

void spi_analyzer_end_cycles(spi_analyzer *analyzer, spi_end_reason reason) {
    for (uint32_t i = 0; i < analyzer->profile->region_count; i++) {
        spi_track_label label = label_of_owner(analyzer, i);
        spi_track_end_cycle(&analyzer->tracks[i], reason, analyzer->last.time, &label);
        spi_track_restart(&analyzer->tracks[i]);
        analyzer->tracks[i].gauge = (spi_gauge){0}; /* its noise too */
    }
    analyzer->cycling = 0;
    analyzer->unseeded = true;
}

void spi_analyzer_forget(spi_analyzer *analyzer) {
    spi_windows_clear(&analyzer->windows, &analyzer->host->store);
    for (uint32_t i = 0; i < analyzer->profile->region_count; i++) {
        spi_track_forget_blends(&analyzer->tracks[i]);
    }
    analyzer->last.time = SPI_NO_WATERMARK;
}
