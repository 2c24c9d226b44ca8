/* The box around a node's mesh. The vertices of a skinned mesh are never read. */
#ifndef SPI_CLIPS_FBX_MESH_H
#define SPI_CLIPS_FBX_MESH_H

#include "client/clips/fbx/reader.h"
#include "client/clips/scene.h"

/* Moves a node's mesh, and not its children. 3ds Max keeps pivots so. */
typedef struct spi_fbx_geometric {
    double translation[3];
    double rotation[3];
    double scaling[3];
} spi_fbx_geometric;

/* Overwrites what a model, or the template of models, sets. */
void spi_fbx_read_geometric(const spi_fbx_record *record, spi_fbx_geometric *geometric);

/* Sets the node's `has_mesh`, `has_box` and `box`. */
bool spi_fbx_read_mesh(spi_fbx_reader *reader, const spi_fbx_object *model,
                       const spi_fbx_geometric *geometric, spi_node *node);

#endif
