/* The review sheet: one page of HTML, with no script, that needs no other file. */
#ifndef SPI_CLI_SHEET_H
#define SPI_CLI_SHEET_H

#include "client/cli/calibrate/collection.h"
#include "client/cli/review/marks.h"

typedef struct spi_sheet {
    const spi_marks *clips; /* in the order in which they were measured */
    size_t count;
    const spi_profile *profile;
    const char *profile_path; /* where corrections go, or NULL if no profile was written */
} spi_sheet;

/* Has one of the collection's files in memory at a time. */
bool spi_sheet_write(const char *path, const spi_sheet *sheet, spi_collection *collection,
                     spi_error *error);

#endif
