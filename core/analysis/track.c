#include "core/analysis/track.h"

#include "core/model/number.h"

void spi_track_forget_blends(spi_track *track) {
    track->blend_in_end = -INFINITY;
    track->blend_out_start = INFINITY;
}

void spi_track_go_back(spi_track *track, double wild, double now) {
    if (track->blend_in_end > now + SPI_LEAP) {
        track->blend_in_end = now + spi_max(track->blend_in_end - wild, 0);
    }
    if (isfinite(track->blend_out_start)) {
        track->blend_out_start = spi_min(track->blend_out_start, now);
    }
    if (track->main_stroke > 0) {
        track->main_time = spi_min(track->main_time, now);
    }
}

float spi_strength_of(float speed, float rate, const spi_region *region) {
    return spi_narrow((double)speed * rate / region->sensitivity);
}

/* Fills in the direction and speed that the motion has in the world. */
static void place_in_world(sp_response *response, spi_vec velocity, const spi_pose *pose,
                           const spi_track_label *label) {
    spi_vec direction = spi_normalize(velocity);
    double stretch = 1;
    if (!label->in_world) {
        spi_vec oriented = spi_pose_orient(pose, direction);
        float length = spi_length(oriented);
        /* A component that is flattened along the motion leaves it no direction of its own. */
        bool usable = isnormal(length * length);
        direction = usable ? spi_over(oriented, length) : spi_rotate(pose->rotation, direction);
        stretch = usable ? length : 0;
    }
    for (int axis = 0; axis < 3; axis++) {
        response->direction[axis] = SPI_LANE(direction, axis);
    }
    response->speed =
        spi_narrow(stretch * response->strength * label->profile->height * pose->scale);
}

static void respond(const spi_track *track, const spi_mark *mark, const spi_pose *pose,
                    const spi_track_label *label) {
    sp_event event = {.kind = SP_EVENT_RESPONSE, .character = label->character};
    event.response = (sp_response){
        .region = label->region->name,
        .stage = mark->stage,
        .time = mark->time,
        .detected_at = pose->time,
        .cycle = track->cycle,
        .stroke = track->stroke,
        .strength = spi_strength_of(mark->speed, mark->rate, label->region),
        .context = label->context,
        .montage = label->montage,
    };
    place_in_world(&event.response, mark->heading, pose, label);
    label->sink->take(label->sink->user, &event);
}

static void consider_as_main(spi_track *track, const spi_mark *peak, const spi_region *region) {
    bool in_blend = peak->time < track->blend_in_end || peak->time >= track->blend_out_start;
    if (!in_blend && peak->speed > track->main_speed) {
        track->main_stroke = track->stroke;
        track->main_time = peak->time;
        track->main_speed = peak->speed;
        track->main_strength = spi_strength_of(peak->speed, peak->rate, region);
    }
}

uint32_t spi_track_report(spi_track *track, const spi_marks *marks, const spi_pose *pose,
                          const spi_track_label *label) {
    uint32_t reported = 0;
    for (uint32_t i = 0; i < marks->count; i++) {
        const spi_mark *mark = &marks->items[i];
        if (mark->stage == SPI_STAGE_REST) {
            spi_track_end_cycle(track, SP_END_SETTLED, pose->time, label);
            continue;
        }
        if (mark->stage == SP_STAGE_ONSET) {
            track->cycle++;
            track->stroke = 1;
        } else if (mark->stage == SP_STAGE_ACCELERATE) {
            /* ONSET comes in one reading with the first ACCELERATE, and has counted its stroke. */
            track->stroke += i == 0 || mark[-1].stage != SP_STAGE_ONSET;
        } else if (mark->stage == SP_STAGE_PEAK) {
            consider_as_main(track, mark, label->region);
        }
        if (label->profile->stages >> mark->stage & 1) {
            respond(track, mark, pose, label);
            reported++;
        }
    }
    return reported;
}

SPI_RARE void spi_track_end_cycle(spi_track *track, sp_end_reason reason, double time,
                                  const spi_track_label *label) {
    if (!spi_track_in_cycle(track)) {
        return;
    }
    sp_event event = {.kind = SP_EVENT_CYCLE_END, .character = label->character};
    event.cycle_end = (sp_cycle_end){
        .region = label->region->name,
        .cycle = track->cycle,
        .reason = reason,
        .time = time,
        .main_stroke = track->main_stroke,
        .main_peak_time = track->main_time,
        .main_strength = track->main_strength,
        .context = label->context,
        .montage = label->montage,
    };
    track->stroke = 0;
    track->main_stroke = 0;
    track->main_time = 0;
    track->main_speed = 0;
    track->main_strength = 0;
    label->sink->take(label->sink->user, &event);
}
