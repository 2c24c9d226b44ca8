/* The box of the meshes that hang from each bone, which tells a weapon's reach. */
#ifndef SPI_CLIPS_SCENE_BOXES_H
#define SPI_CLIPS_SCENE_BOXES_H

#include "client/clips/scene_bones.h"

/* Gives `skeleton` its boxes, for the nodes at `placements`. Fails only when memory runs out. */
bool spi_scene_add_boxes(const spi_scene *scene, const spi_scene_bones *bones,
                         const spi_placement *placements, spi_skeleton *skeleton, spi_error *error);

#endif
