/* Prepares a glTF or GLB for assimp, and remembers what assimp would lose.
 *
 * assimp ties channels to nodes by name, though names may repeat or be absent. It forgets STEP
 * interpolation, and refuses a file for a mesh or a texture that we have no use for. So it is given
 * a GLB of nothing but nodes and animations, where each node's name is an alias: its index. */
#ifndef SPI_CLIPS_GLTF_H
#define SPI_CLIPS_GLTF_H

#include <jansson.h>

#include "base/buffer.h"
#include "base/error.h"

typedef struct spi_gltf {
    spi_buffer glb; /* for assimp */
    json_t *names;  /* by alias */
    json_t *joints; /* a set of aliases */
    json_t *steps;  /* a set of channels */
} spi_gltf;

/* `path` is where external buffers are looked for. Close `gltf` even on failure. */
bool spi_gltf_open(spi_gltf *gltf, const char *path, const uint8_t *bytes, size_t size,
                   spi_error *error);

void spi_gltf_close(spi_gltf *gltf);

/* Empty if the node has none. */
const char *spi_gltf_node_name(const spi_gltf *gltf, const char *alias);

bool spi_gltf_is_joint(const spi_gltf *gltf, const char *alias);

/* Whether a channel holds each key until the next. `property` is a target's path, as "scale". */
bool spi_gltf_steps(const spi_gltf *gltf, size_t animation, const char *alias,
                    const char *property);

#endif
