/* The search for the most characters that a server keeps up with: doubling, then bisection. */
#ifndef SPI_CLI_SEARCH_H
#define SPI_CLI_SEARCH_H

#include "client/cli/load/outcome.h"

/* Set the first two fields and zero the rest. */
typedef struct spi_search {
    size_t next;    /* characters to try; 0 once the capacity is known to within 5% */
    size_t ceiling; /* the most that may be tried */

    size_t capacity; /* the most that were kept up with, or 0 */
    size_t too_many; /* the fewest that were not, or 0 */
    bool tool_bound; /* at `too_many` */
} spi_search;

/* Takes the outcome of trying `next`. */
void spi_search_take(spi_search *search, const spi_outcome *outcome);

#endif
