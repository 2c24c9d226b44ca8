/* Gives a character's windows the strikes and hits that its world has learned, and shows the world
 * each play. An action that has no context, or is pinned in full, teaches nothing. If memory
 * runs out, a play foretells and teaches less. */
#ifndef SPI_ANALYSIS_LEARNING_H
#define SPI_ANALYSIS_LEARNING_H

#include "core/analysis/analyzer.h"

/* At a window's first analysis, once its playhead has a time. */
void spi_learning_begin(spi_analyzer *analyzer, spi_window *window);

/* At each analysis that is due, between the playhead's advance and what the window tells. */
void spi_learning_follow(spi_analyzer *analyzer, spi_window *window, const spi_passage *passage);

/* Whether the next analysis is due, whatever the window has to tell. */
static inline bool spi_learning_traces(const spi_window *window) {
    return window->play && window->play->tracing;
}

/* Before a gap in the poses: the play will teach only what it has shown so far. */
void spi_learning_lose_sight(const spi_analyzer *analyzer, spi_window *window);

typedef enum spi_parting {
    SPI_PLAY_CUT_SHORT,
    SPI_PLAY_ENDED,
    SPI_PLAY_CAME_TO_REST, /* it is watched further, in case that was a pause */
} spi_parting;

/* The world learns what the play has shown of these regions, up to the last pose. */
void spi_learning_conclude(spi_analyzer *analyzer, spi_window *window, spi_region_set regions,
                           spi_parting parting);

/* Before the window closes. */
void spi_learning_end(spi_analyzer *analyzer, spi_window *window);

#endif
