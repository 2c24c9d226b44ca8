/* What is known of one foot from step to step. */
#ifndef SPI_ANALYSIS_LEG_H
#define SPI_ANALYSIS_LEG_H

#include "core/analysis/footfalls.h"
#include "core/analysis/pace.h"

typedef struct spi_leg {
    spi_contact contact;
    spi_footfalls falls;
    float touched[3];  /* where it last touched or left the ground, in component space */
    double touched_at; /* and when */
    spi_stance_sums stance;
} spi_leg;

#endif
