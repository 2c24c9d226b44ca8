#include "core/analysis/regions.h"

static spi_stages *stages_of(const spi_analyzer *analyzer, uint32_t region) {
    return &analyzer->banks[region / SPI_LANES].stages;
}

static spi_track_label label_for(const spi_analyzer *analyzer, uint32_t region, spi_context context,
                                 uint64_t montage) {
    return (spi_track_label){
        .sink = &analyzer->host->sink,
        .profile = analyzer->profile,
        .region = &analyzer->profile->regions[region],
        .in_world = analyzer->profile->world_regions >> region & 1,
        .character = analyzer->character,
        .context = spi_contexts_text(&analyzer->host->store.contexts, context),
        .montage = montage,
    };
}

static spi_track_label label_of(const spi_analyzer *analyzer, uint32_t region,
                                const spi_window *owner) {
    return label_for(analyzer, region, owner ? owner->context : 0, owner ? owner->montage : 0);
}

/* Of a region in world space, in units at scale 1, so that a change of scale is no motion. */
static spi_vec world_displacement(const spi_analyzer *analyzer, uint32_t index,
                                  const spi_passage *passage) {
    const spi_pose *from = &analyzer->last;
    const spi_pose *to = &analyzer->next;
    if (analyzer->profile->travel_regions >> index & 1) {
        return passage->travel;
    }
    spi_vec travel = passage->travel;
    if (passage->unseen_seconds != 0) { /* it is taken for as long as the bones' motion */
        travel = spi_scale(travel, 1 + passage->unseen_seconds / passage->tick);
    }
    spi_vec before = spi_rotate(from->rotation, spi_mul(to->shape, spi_pose_region(from, index)));
    return spi_add(travel, spi_sub(spi_pose_orient(to, spi_pose_region(to, index)), before));
}

/* The rate of each region's clock, in the bank that begins with region `first`. */
static spi_lanes rates_of(const spi_windows *windows, uint32_t first) {
    spi_lanes rates = spi_splat(1);
    for (size_t i = 0; i < windows->open_count; i++) {
        const spi_window *window = &windows->open[i];
        if (window->head.rate != 1) {
            rates = spi_select(spi_mask_of(window->owned >> first), spi_splat(window->head.rate),
                               rates);
        }
    }
    return rates;
}

/* Takes out of `stepping` the regions whose actions are paused. */
static spi_steps steps_of(const spi_analyzer *analyzer, uint32_t first, const spi_passage *passage,
                          spi_mask *stepping) {
    uint32_t bank = first / SPI_LANES;
    spi_lanes3 moved = spi_lanes3_sub(analyzer->next.regions[bank], analyzer->last.regions[bank]);
    spi_region_set in_world = analyzer->profile->world_regions >> first & SPI_ALL_LANES;
    for (spi_region_set left = in_world; left;) {
        uint32_t lane = spi_pop_bit(&left);
        spi_vec way = world_displacement(analyzer, first + lane, passage);
        moved = spi_select3(spi_mask_of(1U << lane), spi_vec_in_all_lanes(way), moved);
    }
    spi_lanes rates = rates_of(&analyzer->windows, first);
    *stepping = spi_and(*stepping, spi_above(rates, 0));
    spi_lanes seconds = spi_splat(passage->tick);
    if (passage->unseen_seconds != 0) {
        spi_mask of_bones = spi_not(spi_mask_of(analyzer->profile->travel_regions >> first));
        seconds = spi_add(seconds, spi_only(of_bones, spi_splat(passage->unseen_seconds)));
    }
    seconds = spi_only(*stepping, seconds);
    moved = spi_lanes3_scale(moved, analyzer->banks[bank].gains);
    return (spi_steps){spi_only3(*stepping, moved), seconds, spi_mul(seconds, rates)};
}

static void report(spi_analyzer *analyzer, uint32_t index, const spi_marks *marks) {
    const spi_window *owner = spi_windows_owner(&analyzer->windows, index);
    spi_track *track = &analyzer->tracks[index];
    spi_track_label label = label_of(analyzer, index, owner);
    analyzer->responses += spi_track_report(track, marks, &analyzer->next, &label);
    const spi_window *striker = owner ? owner : spi_windows_explicit(&analyzer->windows);
    if (striker && striker->striking >> index & 1 && striker->play && striker->play->learns) {
        /* The regions of one that has settled are on the game's clock. */
        float rate = owner || striker->head.rate == 0 ? 1 : striker->head.rate;
        spi_play_note(striker->play, index, marks, label.region->sensitivity * rate);
    }
    bool cycling = spi_track_in_cycle(track);
    analyzer->cycling = (analyzer->cycling & ~(1U << index)) | (spi_region_set)cycling << index;
    if (!owner && (!cycling || marks->items[marks->count - 1].stage == SP_STAGE_ACCELERATE)) {
        spi_track_forget_blends(track);
    }
}

/* What a bank's filters read in one analysis. */
typedef struct bank_readings {
    spi_readings last;    /* of the step that ends with the next pose */
    spi_readings stop;    /* only if the passage is a stop: of its first tick */
    spi_lanes since_stop; /* seconds from that tick's end to the next pose */
} bank_readings;

static void measure(spi_analyzer *analyzer, uint32_t first, const spi_passage *passage,
                    spi_region_set followed, bank_readings *readings) {
    spi_velocity_filter *filters = &analyzer->banks[first / SPI_LANES].filters;
    spi_mask ends = spi_mask_of(followed >> first);
    spi_steps steps = steps_of(analyzer, first, passage, &ends);
    if (passage->kind != SPI_PASSAGE_MOTION) {
        spi_mask of_bones =
            spi_and_not(ends, spi_mask_of(analyzer->profile->travel_regions >> first));
        if (passage->kind == SPI_PASSAGE_STOP) {
            /* The bones stopped when they began to repeat, so that tick is a step of its own. */
            spi_steps rest = spi_velocity_filter_split(filters, &steps, of_bones);
            spi_velocity_filter_add(filters, &steps, ends, &readings->stop);
            readings->since_stop = rest.seconds;
            steps = rest;
            ends = spi_above(rest.played, 0);
        } else {
            analyzer->continuity.paused |=
                passage->kind == SPI_PASSAGE_UNREFRESHED &&
                spi_mask_any(spi_and_not(spi_mask_of(followed >> first), ends));
            ends = spi_and_not(ends, of_bones);
        }
    }
    spi_velocity_filter_add(filters, &steps, ends, &readings->last);
}

/* Of the regions `lanes`, in the bank that begins with region `first`. */
static void read_stages(spi_analyzer *analyzer, uint32_t first, uint32_t lanes,
                        const spi_readings *readings, double end) {
    spi_marks marks[SPI_LANES];
    uint32_t marked =
        spi_stages_follow(stages_of(analyzer, first), readings, spi_mask_of(lanes), end, marks);
    while (marked) {
        uint32_t lane = spi_pop_bit(&marked);
        report(analyzer, first + lane, &marks[lane]);
    }
}

static void take_effect(spi_analyzer *analyzer, uint32_t index, const spi_effects *effects,
                        double time) {
    spi_track *track = &analyzer->tracks[index];
    if (effects->cut >> index & 1) {
        const spi_cut *cut = &effects->cuts[index];
        spi_track_label label = label_for(analyzer, index, cut->context, cut->montage);
        spi_track_end_cycle(track, cut->reason, time, &label);
        if (!spi_windows_owner(&analyzer->windows, index)) {
            spi_track_forget_blends(track);
        }
    }
    if (effects->restarted >> index & 1) {
        spi_stages_restart(stages_of(analyzer, index), index % SPI_LANES);
    }
    if (effects->silenced >> index & 1) {
        spi_stages_silence(stages_of(analyzer, index), index % SPI_LANES);
    }
}

void spi_regions_take_effect(spi_analyzer *analyzer, const spi_effects *effects) {
    for (uint32_t i = 0; i < analyzer->profile->region_count; i++) {
        take_effect(analyzer, i, effects, analyzer->last.time);
    }
    analyzer->unseeded |= effects->restarted;
}

/* For when a region may have more to report than one reading, which must stay together. */
SPI_RARE static void read_one_by_one(spi_analyzer *analyzer, uint32_t first,
                                     const spi_passage *passage, const spi_effects *effects,
                                     const bank_readings *readings) {
    double now = analyzer->next.time;
    for (uint32_t lane = 0; lane < SPI_LANES && first + lane < analyzer->profile->region_count;
         lane++) {
        take_effect(analyzer, first + lane, effects, now);
        if (passage->kind == SPI_PASSAGE_STOP) {
            read_stages(analyzer, first, 1U << lane, &readings->stop,
                        now - SPI_LANE(readings->since_stop, lane));
        }
        read_stages(analyzer, first, 1U << lane, &readings->last, now);
    }
}

static void reset_filters(spi_analyzer *analyzer) {
    for (uint32_t i = 0; i < spi_banks_for(analyzer->profile->region_count); i++) {
        spi_velocity_filter_reset(&analyzer->banks[i].filters);
    }
}

void spi_regions_open(spi_analyzer *analyzer) {
    const spi_profile *profile = analyzer->profile;
    reset_filters(analyzer);
    for (uint32_t i = 0; i < profile->region_count; i++) {
        SPI_LANE(analyzer->banks[i / SPI_LANES].gains, i % SPI_LANES) =
            profile->regions[i].sensitivity / profile->height;
        spi_track_forget_blends(&analyzer->tracks[i]);
    }
}

/* The last bank's spare lanes follow a point that never moves, in step with the last region, so
 * that its masks too can hold in every lane. */
static spi_region_set with_spare_lanes(spi_region_set regions, const spi_profile *profile) {
    spi_region_set all = spi_profile_all_regions(profile);
    return regions > all / 2 ? regions | ~all : regions;
}

/* Cycles go on after a wild time, but nothing that they still have to tell may lie ahead. */
SPI_RARE static void go_back(spi_analyzer *analyzer) {
    for (uint32_t i = 0; i < analyzer->profile->region_count; i++) {
        spi_stages_go_back(stages_of(analyzer, i), i % SPI_LANES, analyzer->next.time);
        spi_track_go_back(&analyzer->tracks[i], analyzer->last.time, analyzer->next.time);
    }
}

void spi_regions_follow(spi_analyzer *analyzer, const spi_passage *passage,
                        const spi_effects *effects) {
    const spi_profile *profile = analyzer->profile;
    spi_region_set all = spi_profile_all_regions(profile);
    spi_region_set watched = profile->motion.disable_region_signals ? profile->travel_regions : all;
    if (profile->motion.only_during_action && spi_windows_playing(&analyzer->windows) == 0) {
        watched = 0;
    }
    bool rebase = effects->rebase || passage->kind == SPI_PASSAGE_JUMP;
    if (rebase && passage->seconds < 0) {
        go_back(analyzer);
    }
    spi_region_set seeded = rebase ? all : analyzer->unseeded | effects->restarted;
    spi_region_set followed = with_spare_lanes(watched & ~seeded, profile);
    spi_region_set touched = effects->cut | effects->restarted | effects->silenced;

    for (uint32_t first = 0; first < profile->region_count; first += SPI_LANES) {
        if (seeded) {
            spi_velocity_filter_rebase(&analyzer->banks[first / SPI_LANES].filters,
                                       spi_mask_of(with_spare_lanes(seeded, profile) >> first));
        }
        bank_readings readings;
        measure(analyzer, first, passage, followed, &readings);
        if (!touched && passage->kind != SPI_PASSAGE_STOP) {
            read_stages(analyzer, first, SPI_ALL_LANES, &readings.last, analyzer->next.time);
        } else {
            read_one_by_one(analyzer, first, passage, effects, &readings);
        }
    }
    /* Bones that were not refreshed are no baseline: the pop is still to come. */
    bool stale = passage->kind == SPI_PASSAGE_UNREFRESHED;
    analyzer->unseeded = stale ? seeded & ~profile->travel_regions : 0;
}

void spi_regions_end_cycles(spi_analyzer *analyzer, sp_end_reason reason) {
    for (uint32_t i = 0; i < analyzer->profile->region_count; i++) {
        spi_track_label label = label_of(analyzer, i, spi_windows_owner(&analyzer->windows, i));
        spi_track_end_cycle(&analyzer->tracks[i], reason, analyzer->last.time, &label);
        spi_stages_restart(stages_of(analyzer, i), i % SPI_LANES);
    }
    reset_filters(analyzer);
    analyzer->cycling = 0;
    analyzer->unseeded = spi_profile_all_regions(analyzer->profile);
}

void spi_region_leave_clock(spi_analyzer *analyzer, uint32_t region, float rate) {
    spi_region_bank *bank = &analyzer->banks[region / SPI_LANES];
    spi_velocity_filter_rebase(&bank->filters, spi_mask_of(1U << region % SPI_LANES));
    if (rate > 0) {
        spi_stages_rescale(&bank->stages, region % SPI_LANES, rate);
        analyzer->tracks[region].main_speed *= rate;
    }
}

sp_stage spi_region_stage(const spi_analyzer *analyzer, uint32_t region) {
    return spi_stages_current(stages_of(analyzer, region), region % SPI_LANES);
}

float spi_region_strength(const spi_analyzer *analyzer, uint32_t region) {
    const spi_stages *stages = stages_of(analyzer, region);
    return spi_strength_of(SPI_LANE(stages->last.speed, region % SPI_LANES),
                           SPI_LANE(stages->last.rate, region % SPI_LANES),
                           &analyzer->profile->regions[region]);
}
