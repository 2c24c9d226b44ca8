/* All that is measured of a file: its character, each clip's pace and strikes, and the profile
 * that follows. */
#ifndef SPI_CLI_CALIBRATION_H
#define SPI_CLI_CALIBRATION_H

#include "client/cli/calibrate/gaits.h"
#include "client/cli/calibrate/pace.h"
#include "client/cli/calibrate/strikes.h"

typedef struct spi_calibrated_clip {
    const spi_clip *clip;
    spi_pace pace;
    spi_gait_kind gait; /* whose speed in the profile it gives, or none */
    spi_clip_strikes strikes;
    bool pinned; /* its strikes are among the profile's actions */
} spi_calibrated_clip;

/* It is never copied, and the file outlives it. A zeroed one can be freed. */
typedef struct spi_calibration {
    spi_clip_rig rig;
    spi_calibrated_clip *clips;
    size_t clip_count;
    sp_pinned_action *actions;
    size_t action_count;
} spi_calibration;

/* Measures the clip `only`, or all for NULL. Free the calibration also after a failure. */
bool spi_calibrate(spi_calibration *calibration, const spi_clip_file *file, const spi_clip *only,
                   spi_error *error);

/* It has no name, so that it takes its file's. It borrows from the calibration. */
sp_profile spi_calibration_profile(const spi_calibration *calibration);

void spi_calibration_free(spi_calibration *calibration);

#endif
