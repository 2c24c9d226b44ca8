/* What a calibration writes for people to check and import: the sheet, and the files of marks. */
#ifndef SPI_CLI_REVIEW_H
#define SPI_CLI_REVIEW_H

#include "base/options.h"
#include "client/calibration/calibration.h"
#include "client/cli/calibrate/collection.h"

typedef struct spi_review_files {
    const char *sheet; /* or NULL */
    spi_option_list marks;
} spi_review_files;

/* The marks' files, and then the sheet. */
size_t spi_review_file_count(const spi_review_files *files);
const char *spi_review_file(const spi_review_files *files, size_t index);

/* Whether each has a known format, and is neither a profile nor one of the others. */
bool spi_review_check_names(const spi_review_files *files, spi_error *error);

/* Whether none is the file at `path`, which may be NULL and need not exist yet. */
bool spi_review_spares(const spi_review_files *files, const char *path, spi_error *error);

bool spi_review_check_writable(const spi_review_files *files, spi_error *error);

/* `profile` has the marks as they stand, and was written to `profile_path` unless that is NULL. The
 * collection is the one that was measured; its clips are read again for their figures. */
bool spi_review_write(const spi_review_files *files, const spi_calibration *calibration,
                      const spi_profile *profile, const char *profile_path,
                      spi_collection *collection, spi_error *error);

#endif
