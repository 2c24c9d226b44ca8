/* What people have said of a character, which counts before what is measured: a profile to start
 * from, and what was changed by hand in the one that is about to be replaced.
 *
 * A change shows against the record of the last calibration. That lies beside the profile, since
 * a profile with a field of its own for it would be refused by older programs. With no record, all
 * that the profile says counts as a change. */
#ifndef SPI_CLI_CORRECTIONS_H
#define SPI_CLI_CORRECTIONS_H

#include "client/calibration/calibration.h"
#include "client/cli/calibrate/profile_parts.h"
#include "client/cli/calibrate/progress.h"

/* It borrows the two paths, and owns the rest. A zeroed one can be freed. */
typedef struct spi_corrections {
    const char *start;
    const char *output;
    spi_profile_file start_file;
    char *record_path; /* NULL if the output is no file, as a pipe is */

    /* Each is a profile's parts, or NULL. */
    json_t *stored;    /* in the output now */
    json_t *written;   /* there by the last calibration, but for corrections */
    json_t *measured;  /* by the last calibration */
    json_t *described; /* by the profile to start from, now or last time */
} spi_corrections;

/* Either path may be NULL. Free the corrections also after a failure. */
bool spi_corrections_read(spi_corrections *corrections, const char *start, const char *output,
                          spi_error *error);

/* Has a calibration that has just begun, from `sample`, measure with the rig as people gave it. */
bool spi_corrections_apply(spi_corrections *corrections, spi_calibration *calibration,
                           const spi_clip *sample, spi_progress *progress, spi_error *error);

/* Writes the output and its record, and notes each part that is not as it was measured. */
bool spi_corrections_write(const spi_corrections *corrections, const spi_calibration *calibration,
                           spi_progress *progress, spi_error *error);

/* The profile as it is written, or would be if there were an output. Free it also after a failure.
 */
bool spi_corrections_profile(const spi_corrections *corrections, const spi_calibration *calibration,
                             spi_profile_file *file, spi_error *error);

void spi_corrections_free(spi_corrections *corrections);

#endif
