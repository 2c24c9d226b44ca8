/* Carries a character's regions from one pose to the next, four at a time. */
#ifndef SPI_ANALYSIS_REGIONS_H
#define SPI_ANALYSIS_REGIONS_H

#include "core/analysis/actions.h"

/* Readies the zeroed banks and tracks of an analyzer that has just been laid out. */
void spi_regions_open(spi_analyzer *analyzer);

/* Carries out the boundaries' effects and follows the motion, region by region. */
void spi_regions_follow(spi_analyzer *analyzer, const spi_passage *passage,
                        const spi_effects *effects);

/* The same effects with no next pose, as of the last. */
void spi_regions_take_effect(spi_analyzer *analyzer, const spi_effects *effects);

/* Ends every cycle, and forgets all motion. Windows and boundaries stay. */
void spi_regions_end_cycles(spi_analyzer *analyzer, sp_end_reason reason);

/* Takes a region back to the game's clock from that of an action at this rate. */
void spi_region_leave_clock(spi_analyzer *analyzer, uint32_t region, float rate);

sp_stage spi_region_stage(const spi_analyzer *analyzer, uint32_t region);

/* Its last speed, in body heights a second. */
float spi_region_strength(const spi_analyzer *analyzer, uint32_t region);

#endif
