#include "core/analysis/continuity.h"

#include <string.h>

#include "base/hints.h"
#include "core/model/number.h"

/* Seconds between poses past which nothing can be said of the motion between them. */
#define LONGEST_STEP 0.3
/* Bones that repeat for fewer seconds than this were not refreshed. */
#define LONGEST_REPEAT 0.15
/* Heights a second that no component travels. */
#define JUMP_TRAVEL_SPEED 30.0f
/* Heights, and heights a second, that a whole body never moves in one step. Real hands reach 14. */
#define JUMP_BONE_DISTANCE 0.3f
#define JUMP_BONE_SPEED 15.0f
/* Seconds of a float's grain that are too few to matter. */
#define FINE_GRAIN 2e-4f
/* A key is shown up to a tick late, and ticks differ. */
#define KEY_SLACK 1.3f

enum {
    SNAPPING_POSES = 100 /* after a repeat: keys that come nearly as often as ticks seldom repeat */
};

/* Of things in a row. */
static uint8_t count_on(uint8_t count, bool goes_on) {
    return goes_on ? (uint8_t)(count + (count < UINT8_MAX)) : 0;
}

static bool component_jumped(const spi_profile *profile, const spi_passage *passage) {
    return spi_length(passage->travel) / profile->height > JUMP_TRAVEL_SPEED * passage->seconds;
}

/* As at the seam of a looping clip that travels. One bone alone could be a fast hand. */
static bool bones_jumped(const spi_profile *profile, const spi_pose *from, const spi_pose *to,
                         float seconds) {
    float far = spi_maxf(JUMP_BONE_DISTANCE, JUMP_BONE_SPEED * seconds) * profile->height;
    for (uint32_t i = 0; i < profile->bone_count; i++) {
        if (spi_distance(spi_pose_bone(to, i), spi_pose_bone(from, i)) <= far) {
            return false;
        }
    }
    return profile->bone_count >= 2;
}

static void judge_repeat(spi_continuity *continuity, double unchanged, spi_passage *passage) {
    if (continuity->stopped) {
        return;
    }
    continuity->stopped = unchanged >= LONGEST_REPEAT - SPI_SAME_TIME;
    passage->kind = continuity->stopped ? SPI_PASSAGE_STOP : SPI_PASSAGE_UNREFRESHED;
    passage->bone_seconds = (float)unchanged;
    continuity->wary = true;
}

static bool is_float(double time) {
    uint64_t bits = 0;
    memcpy(&bits, &time, sizeof bits);
    return bits % (UINT64_C(1) << (DBL_MANT_DIG - FLT_MANT_DIG)) == 0;
}

float spi_float_grain(double time) {
    float size = fabsf((float)time);
    return is_float(time) && isfinite(size) ? nextafterf(size, INFINITY) - size : 0;
}

/* One number for a motion. It is taken aslant, since motions are often along an axis or mirrored.
 */
static float measure_of(spi_vec moved) {
    return spi_dot(moved, spi_xyz(1, 0.73f, 0.41f));
}

static float bones_moved(const spi_profile *profile, const spi_pose *from, const spi_pose *to) {
    spi_vec moved = spi_zero();
    for (uint32_t i = 0; i < profile->bone_count; i++) {
        moved = spi_add(moved, spi_sub(spi_pose_bone(to, i), spi_pose_bone(from, i)));
    }
    return measure_of(moved);
}

static void time_key(spi_continuity *continuity, float grain, float moved, spi_passage *passage) {
    bool one_key = passage->tick < KEY_SLACK * continuity->beat.seconds; /* a hitch spans several */
    float slack = one_key ? KEY_SLACK * passage->tick + grain : grain;
    float key = spi_beat_time(&continuity->beat,
                              (spi_rough_step){passage->bone_seconds, slack, 1, moved, true});
    passage->unseen_seconds = spi_maxf(key - passage->bone_seconds, -passage->tick);
    continuity->cadence = spi_minf(key, (float)LONGEST_REPEAT);
    passage->bone_seconds = key;
}

static void time_frames(spi_continuity *continuity, float grain, float moved,
                        spi_passage *passage) {
    float frames = 1 + (float)continuity->passed_over;
    passage->tick =
        spi_beat_time(&continuity->beat, (spi_rough_step){passage->seconds, grain, frames,
                                                          moved + measure_of(passage->travel)});
    if (passage->bone_seconds == passage->seconds) {
        passage->bone_seconds = passage->tick;
    }
}

/* Corrects the seconds of a passage whose bones may show whole keys, or whose clock may be a float.
 */
SPI_APART static void find_true_times(spi_continuity *continuity, const spi_profile *profile,
                                      const spi_pose *from, const spi_pose *to,
                                      spi_passage *passage) {
    float grain = is_float(from->time) ? spi_float_grain(to->time) : 0;
    continuity->float_steps = count_on(continuity->float_steps, grain > 0);
    bool flows = passage->kind == SPI_PASSAGE_MOTION && !continuity->stopped &&
                 !continuity->paused && passage->unseen_seconds == 0;
    if (flows && passage->bone_seconds > passage->seconds) {
        continuity->snapping = SNAPPING_POSES;
    } else if (continuity->snapping > 0) {
        continuity->snapping--;
    }
    bool snaps = continuity->snapping > 0;
    if (snaps && flows) {
        time_key(continuity, grain, bones_moved(profile, from, to), passage);
    } else if (!snaps && grain > FINE_GRAIN && passage->kind != SPI_PASSAGE_JUMP) {
        time_frames(continuity, grain, bones_moved(profile, from, to), passage);
    } else if (passage->kind != SPI_PASSAGE_UNREFRESHED) {
        spi_beat_break(&continuity->beat);
    }
    continuity->passed_over = 0;
    continuity->paused &= passage->kind == SPI_PASSAGE_UNREFRESHED;
    continuity->wary = snaps || grain > 0 || passage->kind == SPI_PASSAGE_UNREFRESHED;
}

spi_passage spi_continuity_judge(spi_continuity *continuity, const spi_profile *profile,
                                 const spi_pose *from, const spi_pose *to) {
    double seconds = to->time - from->time;
    double unchanged = to->time - continuity->refreshed_at;
    bool gap = seconds > LONGEST_STEP + SPI_SAME_TIME || seconds < 0;
    float tick = gap ? spi_narrow(seconds) : (float)seconds;
    spi_passage passage = {SPI_PASSAGE_MOTION, gap, tick, tick, tick};
    continuity->gaps = count_on(continuity->gaps, gap);
    passage.travel = spi_pose_travel(from, to);
    if (spi_pose_repeats(from, to, profile) && from->time != SPI_NO_WATERMARK && seconds > 0) {
        judge_repeat(continuity, unchanged, &passage);
    } else {
        if (continuity->stopped) {
            /* The first step after a stop was as long as the engine's steps have been. */
            passage.bone_seconds = spi_maxf(passage.seconds, continuity->cadence);
            passage.unseen_seconds = passage.bone_seconds - passage.seconds;
        } else if (!gap) {
            passage.bone_seconds = (float)unchanged;
            continuity->cadence = spi_minf(passage.bone_seconds, (float)LONGEST_REPEAT);
        }
        continuity->refreshed_at = to->time;
        continuity->stopped = false;
    }
    if (gap || component_jumped(profile, &passage) ||
        bones_jumped(profile, from, to, passage.bone_seconds)) {
        passage.kind = SPI_PASSAGE_JUMP;
    }
    /* A finer clock has a float now and then, but seldom two in a row. */
    if (continuity->wary || (is_float(to->time) && is_float(from->time))) {
        spi_passage corrected = passage; /* so that in most frames it can stay in registers */
        find_true_times(continuity, profile, from, to, &corrected);
        return corrected;
    }
    return passage;
}
