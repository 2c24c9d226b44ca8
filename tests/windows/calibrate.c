/* Calibrates a walk and a punch through the public header, and prints what was found. */
#include <string.h>

#include "sixphase_calibrate.h"
#include "tests/portable/body.h"
#include "tests/windows/require.h"

enum {
    FRAMES = 121
};

#define FRAME_SECONDS (1.0 / 60)

typedef struct samples {
    float positions[FRAMES][BODY_BONES][3];
    float rotations[FRAMES][BODY_BONES][4];
} samples;

static sp_sampled_clip sample(const char *name, body mover, const spi_profile *profile,
                              samples *room) {
    test_random random = {0};
    for (size_t frame = 0; frame < FRAMES; frame++) {
        body_pose pose = body_take_pose(&mover, profile, &random);
        memcpy(room->positions[frame], pose.positions, sizeof pose.positions);
        memcpy(room->rotations[frame], pose.rotations, sizeof pose.rotations);
        body_advance(&mover, FRAME_SECONDS);
    }
    return *SP_WITH(sp_sampled_clip, .name = name, .frame_count = FRAMES,
                    .frame_time = FRAME_SECONDS, .positions = (const float *)room->positions,
                    .rotations = (const float *)room->rotations);
}

static sp_measured_clip print_clip(sp_calibration *calibration, size_t index) {
    sp_measured_clip clip = SP_DEFAULT(sp_measured_clip);
    require(sp_calibration_clip(calibration, index, &clip) == SP_OK,
            sp_calibration_error(calibration));
    printf("clip %zu speed=%.9g confidence=%.9g\n", index, clip.ground_speed, clip.confidence);
    for (size_t i = 0; i < clip.footfall_count; i++) {
        const sp_clip_footfall *fall = &clip.footfalls[i];
        printf("footfall %s kind=%d time=%.9g\n", fall->foot, fall->kind, fall->time);
    }
    for (size_t i = 0; i < clip.hit_count; i++) {
        const sp_hit *hit = &clip.hits[i];
        printf("hit %s open=%.9g close=%.9g\n", hit->region, hit->open, hit->close);
    }
    return clip;
}

int main(void) {
    sp_profile spec = {sizeof spec, .name = "humanoid", .skeleton = body_bones,
                       .skeleton_count = BODY_BONES};
    spi_profile *profile = NULL;
    spi_error error;
    require(spi_profile_create(&spec, NULL, &profile, &error) == SP_OK, error.message);

    static samples rooms[2];
    const body walker = {.scale = 1, .speed = 1.3, .walk_rate = 1, .position = BODY_ACTION_SECONDS};
    const body boxer = {.scale = 1, .action_rate = 1};
    const sp_sampled_clip clips[] = {sample("walk", walker, profile, &rooms[0]),
                                     sample("punch", boxer, profile, &rooms[1])};
    static const int32_t parents[BODY_BONES] = {-1, 0, 1, 1, 1, 0, 0, 5, 6};
    sp_calibration *calibration = sp_calibrate(
        SP_WITH(sp_character, .up_axis = SP_AXIS_Z, .bone_names = body_bones, .parents = parents,
                .bone_count = BODY_BONES, .clips = clips, .clip_count = SPI_COUNT(clips)));
    require(print_clip(calibration, 0).footfall_count > 0, "the walk has no footfall");
    require(print_clip(calibration, 1).hit_count > 0, "the punch has no hit");

    sp_calibration_free(calibration);
    spi_profile_release(profile);
    return 0;
}
