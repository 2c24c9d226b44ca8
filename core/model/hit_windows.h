/* Opens and closes the hits of an action as it plays. Whatever opens here is closed here, once: by
 * its own time, or by a cut. */
#ifndef SPI_MODEL_HIT_WINDOWS_H
#define SPI_MODEL_HIT_WINDOWS_H

#include "core/model/windows.h"

enum {
    /* Of the laps that begin between two snapshots, only the last so many are told. */
    SPI_LAPS_TOLD = 2,
    /* Of one hit in one step: the end of an earlier lap's window, and both ends of those laps'. */
    SPI_MOST_HIT_EVENTS = 1 + 2 * SPI_LAPS_TOLD,
};

/* Gives learned hits to a window that awaits some. It holds the list. */
void spi_hits_adopt(spi_window *window, spi_hit_list *learned);

/* Tells what has opened and closed on the playhead's way to where it is. Returns how far it must
 * play before there is more to tell. */
double spi_hits_tell(spi_window *window, spi_pose_step step, const spi_forecaster *forecaster);

/* The action has played to its end, some time before the next pose. Tells the rest. */
void spi_hits_play_out(spi_window *window, spi_pose_step step, const spi_forecaster *forecaster);

/* Closes those of these regions where the playhead is, which `pose` shows. */
void spi_hits_cut(spi_window *window, spi_region_set regions, const spi_pose *pose,
                  const spi_forecaster *forecaster);

/* Whether one is open, or is still to open. */
bool spi_hits_remain(const spi_window *window);

#endif
