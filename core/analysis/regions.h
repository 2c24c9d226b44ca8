/* Carries an analyzer's regions from its last pose to its next. */
#ifndef SPI_ANALYSIS_REGIONS_H
#define SPI_ANALYSIS_REGIONS_H

#include "core/analysis/actions.h"

/* Region by region: carries out the boundaries' effects, then follows the motion. */
void spi_regions_follow(spi_analyzer *analyzer, const spi_passage *passage,
                        const spi_effects *effects);

/* Ends every cycle, and forgets all motion. */
void spi_regions_end_cycles(spi_analyzer *analyzer, spi_end_reason reason);

#endif
