#include "core/analysis/continuity.h"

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

static bool component_jumped(const spi_profile *profile, const spi_passage *passage) {
    return spi_length(passage->travel) / profile->height > JUMP_TRAVEL_SPEED * passage->seconds;
}

/* As at the seam of a looping clip that travels. One bone alone could be a fast hand. */
static bool bones_jumped(const spi_profile *profile, const spi_pose *from, const spi_pose *to,
                         float seconds) {
    float far = spi_maxf(JUMP_BONE_DISTANCE, JUMP_BONE_SPEED * seconds) * profile->height;
    for (uint32_t i = 0; i < profile->bone_count; i++) {
        if (spi_length(spi_pose_bone(to, i) - spi_pose_bone(from, i)) <= far) {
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
}

spi_passage spi_continuity_judge(spi_continuity *continuity, const spi_profile *profile,
                                 const spi_pose *from, const spi_pose *to) {
    double seconds = to->time - from->time;
    double unchanged = to->time - continuity->refreshed_at;
    bool gap = seconds > LONGEST_STEP + SPI_SAME_TIME || seconds < 0;
    spi_passage passage = {SPI_PASSAGE_MOTION, gap, spi_narrow(seconds), spi_narrow(seconds)};
    continuity->gaps = gap ? (uint8_t)(continuity->gaps + (continuity->gaps < UINT8_MAX)) : 0;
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
    return passage;
}
