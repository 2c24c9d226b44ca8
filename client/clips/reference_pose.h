/* Many exporters put a T-pose before the motion. Played, its jump would be the fastest stroke. */
#ifndef SPI_CLIPS_REFERENCE_POSE_H
#define SPI_CLIPS_REFERENCE_POSE_H

#include "client/clips/motion/clip.h"

/* How many frames at the start are no part of the motion: a first one that the rest does not
 * continue, and up to 50 ms that a filter has smeared it into. Always fewer than all. */
size_t spi_count_reference_frames(const spi_clip *clip);

/* Moves a keyed clip's first frame past such a pose, which a capture keeps when it is converted.
 * The jump then takes several frames. Fails only when memory runs out. */
bool spi_skip_keyed_reference_pose(spi_clip *clip, spi_error *error);

#endif
