/* An animation file as it was keyed, before it is sampled into clips. */
#ifndef SPI_CLIPS_CLIP_KEYS_H
#define SPI_CLIPS_CLIP_KEYS_H

#include "client/clips/clip_file.h"
#include "client/clips/scene_bones.h"

typedef struct spi_clip_keys {
    spi_scene *scene; /* NULL for a BVH */
    spi_scene_format format;
} spi_clip_keys;

/* As spi_clip_file_load, but keys are not sampled: if there is a scene, `file` has a clip with only
 * a name for each take, and there may be none. On failure both are empty. */
bool spi_clip_file_load_keys(const char *path, spi_clip_set *file, spi_clip_keys *keys,
                             spi_error *error);

void spi_clip_keys_free(spi_clip_keys *keys);

#endif
