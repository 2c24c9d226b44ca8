/* Keeps a planted foot where its leg can reach it. */
#ifndef SPI_ANALYSIS_REACH_H
#define SPI_ANALYSIS_REACH_H

#include "core/model/pose.h"

/* For a foot that has a hip and a knee, and an offset as in spi_plant, of at most `longest`. A game
 * may or may not turn the foot about `toe`, so the result suits both. Where the pose itself has the
 * leg at full stretch, that much is allowed. */
spi_vec spi_keep_within_reach(spi_vec offset, const spi_pose *pose, const spi_foot *foot,
                              spi_vec toe, spi_vec up, float longest);

#endif
