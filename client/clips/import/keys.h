/* Samples an animation's keys into a clip's frames. */
#ifndef SPI_CLIPS_KEYS_H
#define SPI_CLIPS_KEYS_H

#include "client/clips/import/scene.h"

/* Fills an empty clip, all but its name, with 120 to 150 frames a second: where it can, at a rate
 * that puts a frame on every key. An animation of no length gives one frame. `room` is how many
 * transforms the clip may have. The caller frees the clip even on failure. */
bool spi_keys_sample(const spi_scene *scene, unsigned animation, size_t room, spi_clip *clip,
                     spi_error *error);

/* The same for the pose that the nodes have with no animation: one frame. */
bool spi_keys_rest_pose(const spi_scene *scene, spi_clip *clip, spi_error *error);

#endif
