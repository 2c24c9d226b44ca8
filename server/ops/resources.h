/* What this process may take from the system, and what it has taken. */
#ifndef SPI_SERVER_OPS_RESOURCES_H
#define SPI_SERVER_OPS_RESOURCES_H

#include "server/ops/exposition.h"

/* Raises the soft limit on open files to the hard one, and returns the limit that then holds. */
uint64_t spi_raise_file_limit(void);

/* Left alone, glibc raises its thresholds to the largest block ever freed, and one large reply
 * would then weigh on the process for good. */
void spi_return_large_blocks_to_the_system(void);

/* Those too that lie between blocks in use, which glibc would keep. */
void spi_return_free_pages_to_the_system(void);

/* The process_* metrics of Prometheus's own clients, but for those that cannot be read now.
 * `start_time` is in seconds since 1970. */
void spi_expose_resources(spi_exposition *out, double start_time);

#endif
