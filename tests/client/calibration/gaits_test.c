#include "client/calibration/gaits.h"

#include "base/memory.h"
#include "tests/support/test.h"

static const struct {
    const char *name;
    spi_gait_kind gait;
} NAMES[] = {
    {"Walk", SPI_GAIT_WALK},
    {"Run_Rig|WALKING_B", SPI_GAIT_WALK},
    {"MF_RunFwd01", SPI_GAIT_RUN},
    {"jog loop", SPI_GAIT_RUN},
    {"Sprint_Loop", SPI_GAIT_SPRINT},
    {"Crouch_Walk", SPI_GAIT_CROUCH},
    {"WalkCrouched", SPI_GAIT_CROUCH},
    {"Walking_Backwards", SPI_GAIT_NONE},
    {"Running_Strafe_Left", SPI_GAIT_NONE},
    {"WalkToRun", SPI_GAIT_NONE},
    {"great sword walk (2)", SPI_GAIT_WALK},
    {"Sprint Bot@walk", SPI_GAIT_WALK},
    {"walk@idle", SPI_GAIT_NONE},
    {"Drunk", SPI_GAIT_NONE},
    {"歩く", SPI_GAIT_NONE},
    {"", SPI_GAIT_NONE},
};

TEST_EACH(a_name_tells_its_gait_by_whole_words, SPI_COUNT(NAMES)) {
    ck_assert_int_eq(spi_gait_name_read(NAMES[_i].name).gait, NAMES[_i].gait);
}
