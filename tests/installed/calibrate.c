/* Calibrates a character of one pose with the installed library, and defines its profile. It is C
 * and C++ alike. */
#include <sixphase_calibrate.h>
#include <stdio.h>

static const char *const NAMES[] = {"pelvis", "spine_01", "head",  "hand_l",
                                    "hand_r", "foot_l",   "foot_r"};
static const int32_t PARENTS[] = {-1, 0, 1, 1, 1, 0, 0};
static const float POSITIONS[][3] = {{0, 1, 0},     {0, 1.2f, 0}, {0, 1.6f, 0}, {0.3f, 1, 0},
                                     {-0.3f, 1, 0}, {0.1f, 0, 0}, {-0.1f, 0, 0}};

enum {
    BONE_COUNT = sizeof NAMES / sizeof *NAMES
};

static sp_calibration *calibrate(void) {
    float rotations[BONE_COUNT][4] = {{0}};
    for (int i = 0; i < BONE_COUNT; i++) {
        rotations[i][3] = 1;
    }
    sp_sampled_clip clip = SP_DEFAULT(sp_sampled_clip);
    clip.name = "Stand";
    clip.frame_count = 1;
    clip.positions = POSITIONS[0];
    clip.rotations = rotations[0];
    sp_character character = SP_DEFAULT(sp_character);
    character.bone_names = NAMES;
    character.parents = PARENTS;
    character.bone_count = BONE_COUNT;
    character.clips = &clip;
    character.clip_count = 1;
    return sp_calibrate(&character);
}

int main(void) {
    sp_calibration *calibration = calibrate();
    sp_profile profile = SP_DEFAULT(sp_profile);
    sp_status status = sp_calibration_profile(calibration, &profile);
    profile.name = "figure";
    sp_options options = SP_DEFAULT(sp_options);
    options.flags = SP_CONNECT_IN_PROCESS;
    sp_client *client = sp_connect(&options);
    status = status == SP_OK ? sp_define_profile(client, &profile) : status;
    printf("%zu feet %s%s\n", profile.foot_count, sp_calibration_error(calibration),
           sp_last_error(client));
    sp_disconnect(client);
    sp_calibration_free(calibration);
    return status != SP_OK || profile.foot_count != 2;
}
