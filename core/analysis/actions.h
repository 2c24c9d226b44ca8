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
    bool has_pose; /* the boundaries are applied for the next pose, and not early */
    spi_cut cuts[SPI_MAX_REGIONS];
} spi_effects;

/* Brings the windows to the time of the next pose, and empties the queue of boundaries. */
void spi_actions_advance(spi_analyzer *analyzer, const spi_passage *passage, spi_effects *effects);

/* Makes room in a full queue, as that of a character which is culled while it fights: its
 * boundaries take effect as of the last pose. Only a jump, which is about the next pose, still
 * waits. */
void spi_actions_apply_early(spi_analyzer *analyzer);

/* Closes at once the hits that a boundary just queued will cut short, since the next pose may be
 * long in coming. */
void spi_actions_foresee(spi_analyzer *analyzer, const spi_boundary *queued);

/* Every action that is playing is cut short, and its window closes. */
void spi_actions_cut_short(spi_analyzer *analyzer);

#endif
