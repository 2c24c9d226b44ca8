/* The names that an FBX's nodes go by, bones or not: a second "Arm" is "Arm001", and a node with no
 * name is named as a second of its parent. */
#ifndef SPI_CLIPS_SCENE_NAMES_H
#define SPI_CLIPS_SCENE_NAMES_H

#include "client/clips/scene.h"

typedef struct spi_node_name {
    char text[SPI_CLIP_MAX_NAME_SIZE + sizeof "2147483647"];
    int namesakes; /* the last number that was tried after it */
} spi_node_name;

/* One for each node, and no two the same; or NULL if memory runs out. The caller releases them. */
spi_node_name *spi_scene_unique_names(const spi_scene *scene);

#endif
