/* What boundaries do, and how windows close by themselves. */
#ifndef SPI_ANALYSIS_ACTIONS_H
#define SPI_ANALYSIS_ACTIONS_H

#include "core/analysis/analyzer.h"

/* The end of a cycle that was cut short, with the action that it belonged to. */
typedef struct spi_cut {
    uint64_t montage;
    spi_context context;
    sp_end_reason reason;
} spi_cut;

/* What the boundaries ask of the regions. It is carried out region by region, so that the events
 * of one analysis come in that order. */
typedef struct spi_effects {
    spi_region_set cut;       /* their cycles end, as `cuts` says */
    spi_region_set restarted; /* they start from rest, with this pose as their baseline */
    spi_region_set silenced;  /* they stay silent until they have rested or turned */
    bool rebase;              /* the step to this pose is no motion */
    bool teleported;
    spi_cut cuts[SPI_MAX_REGIONS];
} spi_effects;

/* Brings the windows to the time of the next pose, `seconds` after the last, and empties the queue
 * of boundaries. */
void spi_actions_advance(spi_analyzer *analyzer, float seconds, spi_effects *effects);

/* Notes the cycles that run now, which decide when the explicit window closes by itself. */
void spi_actions_observe(spi_analyzer *analyzer);

#endif
