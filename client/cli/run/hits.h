/* A run's hit windows, each put together from its opening and its close. */
#ifndef SPI_CLI_RUN_HITS_H
#define SPI_CLI_RUN_HITS_H

#include "client/cli/run/run.h"

/* Fails as spi_run_add_event. */
bool spi_run_add_hit_window(spi_run *run, const sp_hit_window *told);

const spi_run_hit *spi_run_hits(const spi_run *run, size_t *count);

/* The region's first hit after `previous`, which is NULL to begin with; or NULL. */
const spi_run_hit *spi_run_next_hit(const spi_run *run, const spi_run_region *region,
                                    const spi_run_hit *previous);

/* How many regions have a hit. */
size_t spi_run_hitting_regions(const spi_run *run);

/* Its close, or while it is open the run's last moment. */
double spi_run_hit_end(const spi_run *run, const spi_run_hit *hit);

#endif
