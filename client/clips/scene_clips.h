/* Samples a scene's takes into clips. */
#ifndef SPI_CLIPS_SCENE_CLIPS_H
#define SPI_CLIPS_SCENE_CLIPS_H

#include "client/clips/scene_bones.h"

enum {
    SPI_SCENE_MAX_PLACEMENTS = 1 << 26 /* nodes times frames, which bounds the time that it takes */
};

/* Fills a clip for each take, all but its name, with 120 to 150 frames a second: where it can, at a
 * rate that puts a frame on every key. A take of no length gives one frame. All get one skeleton
 * and one body. The caller frees the clips even on failure. */
bool spi_scene_sample(const spi_scene *scene, spi_scene_format format, spi_clip *clips,
                      spi_error *error);

#endif
