#include "core/analysis/regions.h"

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

static spi_track_label label_of(const spi_analyzer *analyzer, uint32_t region,
                                const spi_window *owner) {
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

static void report(spi_analyzer *analyzer, uint32_t index, const spi_window *owner,
                   const spi_marks *marks) {
    spi_track *track = &analyzer->tracks[index];
    spi_track_label label = label_of(analyzer, index, owner);
    analyzer->responses += spi_track_report(track, marks, &analyzer->next, &label);
    if (owner && owner->play && owner->play->learns) {
        spi_play_note(owner->play, index, marks, label.region->sensitivity);
    }
    bool cycling = spi_track_in_cycle(track);
    analyzer->cycling = (analyzer->cycling & ~(1U << index)) | (spi_region_set)cycling << index;
    if (!owner && (!cycling || track->stages.stage == SPI_STAGE_ACCELERATE)) {
        spi_track_forget_blends(track);
    }
}

static void take_step(spi_analyzer *analyzer, uint32_t index, const spi_window *owner,
                      const spi_step *step, double end) {
    spi_track *track = &analyzer->tracks[index];
    spi_marks marks;
    spi_stages_follow(&track->stages, &track->gauge, step, end, &marks);
    if (marks.count > 0) {
        report(analyzer, index, owner, &marks);
    }
}

static spi_step share_of(const spi_step *step, float share) {
    return (spi_step){glms_vec3_scale(step->moved, share), step->seconds * share,
                      step->played * share};
}

/* The bones stopped when they began to repeat, so the first tick of that is a step of its own. */
static void take_stop(spi_analyzer *analyzer, uint32_t index, const spi_window *owner,
                      const spi_step *last_tick) {
    spi_gauge *gauge = &analyzer->tracks[index].gauge;
    spi_gauge_defer(gauge, last_tick);
    spi_step whole = spi_gauge_take_deferred(gauge);
    float share = last_tick->seconds / whole.seconds;
    spi_step first = share_of(&whole, share);
    spi_step rest = share_of(&whole, 1 - share);
    take_step(analyzer, index, owner, &first, analyzer->next.time - rest.seconds);
    if (rest.played > 0) {
        take_step(analyzer, index, owner, &rest, analyzer->next.time);
    }
}

static void follow(spi_analyzer *analyzer, uint32_t index, const spi_passage *passage) {
    const spi_region *region = &analyzer->profile->regions[index];
    const spi_window *owner = spi_windows_owner(&analyzer->windows, index);
    float rate = owner ? owner->rate : 1;
    if (rate == 0) {
        return;
    }
    float seconds = passage->seconds + (spi_region_in_world(region) ? 0 : passage->unseen_seconds);
    float to_heights = region->sensitivity / analyzer->profile->height;
    spi_step step = {glms_vec3_scale(displacement(analyzer, index), to_heights), seconds,
                     seconds * rate};
    if (passage->kind == SPI_PASSAGE_MOTION || region->point_count == 0) {
        take_step(analyzer, index, owner, &step, analyzer->next.time);
    } else if (passage->kind == SPI_PASSAGE_STOP) {
        take_stop(analyzer, index, owner, &step);
    } else {
        spi_gauge_defer(&analyzer->tracks[index].gauge, &step);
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

void spi_regions_follow(spi_analyzer *analyzer, const spi_passage *passage,
                        const spi_effects *effects) {
    const spi_profile *profile = analyzer->profile;
    spi_region_set all = spi_profile_all_regions(profile);
    spi_region_set watched = profile->motion.disable_region_signals ? profile->travel_regions : all;
    if (profile->motion.only_during_action && analyzer->windows.open_count == 0) {
        watched = 0;
    }
    bool rebase = effects->rebase || passage->kind == SPI_PASSAGE_JUMP;
    spi_region_set seeded = rebase ? all : analyzer->unseeded | effects->restarted;
    spi_region_set touched = effects->cut | effects->restarted | effects->silenced;

    for (uint32_t i = 0; i < profile->region_count; i++) {
        if (touched >> i & 1) {
            take_effect(analyzer, i, effects);
        }
        if (seeded >> i & 1) {
            spi_gauge_rebase(&analyzer->tracks[i].gauge);
        } else if (watched >> i & 1) {
            follow(analyzer, i, passage);
        }
    }
    /* Bones that were not refreshed are no baseline: the pop is still to come. */
    bool stale = passage->kind == SPI_PASSAGE_UNREFRESHED;
    analyzer->unseeded = stale ? seeded & ~profile->travel_regions : 0;
}

void spi_regions_end_cycles(spi_analyzer *analyzer, spi_end_reason reason) {
    for (uint32_t i = 0; i < analyzer->profile->region_count; i++) {
        spi_track_label label = label_of(analyzer, i, spi_windows_owner(&analyzer->windows, i));
        spi_track_end_cycle(&analyzer->tracks[i], reason, analyzer->last.time, &label);
        spi_track_restart(&analyzer->tracks[i]);
        analyzer->tracks[i].gauge = (spi_gauge){0}; /* its noise too */
    }
    analyzer->cycling = 0;
    analyzer->unseeded = spi_profile_all_regions(analyzer->profile);
}
