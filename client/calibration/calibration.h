/* All that is measured of a character: its rig, each clip's pace, footfalls, hits and strikes,
 * and the profile that follows. */
#ifndef SPI_CALIBRATION_H
#define SPI_CALIBRATION_H

#include "client/calibration/footfalls.h"
#include "client/calibration/gaits.h"
#include "client/calibration/hits.h"
#include "client/calibration/pace.h"
#include "client/calibration/strikes.h"
#include "core/model/profile.h"

/* Whether a clip is among the profile's actions, or why not. */
typedef enum spi_pinning {
    SPI_PINNED,
    SPI_NAME_IS_TAKEN,
    SPI_NAME_IS_NO_CONTEXT,
    SPI_PROFILE_IS_FULL,
} spi_pinning;

typedef struct spi_calibrated_clip {
    char *name;
    const char *path; /* of its file, if it has one; borrowed */
    double seconds;
    bool loops; /* its last pose is its first */
    spi_pace pace;
    spi_gait_kind gait; /* whose speed in the profile it gives, or none */
    spi_clip_footfalls footfalls;
    spi_clip_strikes strikes;
    spi_clip_hits hits;
    spi_pinning pinning;
} spi_calibrated_clip;

/* Whether it has hits or strikes. */
bool spi_calibrated_clip_acts(const spi_calibrated_clip *each);

/* It is never copied. A zeroed one can be freed. */
typedef struct spi_calibration {
    spi_clip_rig rig; /* as it was found */
    /* What the clips are measured with: that rig, or one that was described. */
    sp_profile figure;
    spi_profile *described;
    sp_region regions[SPI_MAX_REGIONS]; /* its own, with the sizes that the SDK asks for */
    sp_foot feet[SPI_MAX_FEET];
    spi_calibrated_clip *clips;
    size_t clip_count;
    sp_pinned_action actions[SPI_MAX_ACTIONS];
    size_t action_count;
} spi_calibration;

/* Finds the rig in `sample`, which outlives the calibration. */
bool spi_calibration_begin(spi_calibration *calibration, const spi_clip_set *sample,
                           spi_error *error);

/* Before any clip is added: measures with this profile's size, axes, regions and feet instead, and
 * holds it. */
void spi_calibration_describe(spi_calibration *calibration, spi_profile *profile);

/* Measures a clip, and borrows nothing from it. A failure adds nothing. */
bool spi_calibration_add(spi_calibration *calibration, const spi_clip *clip, const char *path,
                         spi_error *error);

/* With the rig that was found. It has no name, so that it takes its file's, and it borrows from the
 * calibration. */
sp_profile spi_calibration_profile(const spi_calibration *calibration);

void spi_calibration_free(spi_calibration *calibration);

#endif
