/* The chain of transforms that places a node. In its parent's space it is
 *
 *     T * Roff * Rp * Rpre * R * Rpost^-1 * Rp^-1 * Soff * Sp * S * Sp^-1
 *
 * and its inheritance says how its parent's scale reaches it. */
#ifndef SPI_CLIPS_FBX_TRANSFORM_H
#define SPI_CLIPS_FBX_TRANSFORM_H

#include "client/clips/fbx/document.h"
#include "client/clips/fbx/rotation.h"
#include "client/clips/scene.h"

/* Each is a property of three numbers, which a take may move. */
typedef enum spi_fbx_term {
    SPI_FBX_TRANSLATION,
    SPI_FBX_ROTATION_OFFSET,
    SPI_FBX_ROTATION_PIVOT,
    SPI_FBX_PRE_ROTATION,
    SPI_FBX_ROTATION,
    SPI_FBX_POST_ROTATION,
    SPI_FBX_SCALING_OFFSET,
    SPI_FBX_SCALING_PIVOT,
    SPI_FBX_SCALING,
    SPI_FBX_TERM_COUNT
} spi_fbx_term;

/* Numbered as in the file. In the format's names, capitals are the parent's. */
typedef enum spi_fbx_inheritance {
    SPI_FBX_SCALE_OWN_AXES,    /* RrSs: the parent's scale stretches the child's own axes */
    SPI_FBX_SCALE_AS_MATRIX,   /* RSrs: it stretches the parent's axes, and may shear the child */
    SPI_FBX_SKIP_PARENT_SCALE, /* Rrs: it only moves the child, as with Maya's joints */
    SPI_FBX_INHERITANCE_COUNT
} spi_fbx_inheritance;

typedef struct spi_fbx_transform {
    double terms[SPI_FBX_TERM_COUNT][3];
    spi_fbx_order order;
    spi_fbx_inheritance inheritance;
    /* Unless rotation is active, and for more than limits, the order and the pre- and
     * post-rotation do not count. */
    bool rotation_active;
    bool only_for_limits;
} spi_fbx_transform;

/* A placed node's axes, taken apart for the children that inherit only some of its scale. */
typedef struct spi_fbx_heritage {
    double unscaled[3][3];
    double inherited_scale[3];
    double scale[3]; /* the inherited one times its own */
} spi_fbx_heritage;

/* What holds where neither a node nor its template says otherwise. */
extern const spi_fbx_transform spi_fbx_identity;

/* Overwrites what a model, or the template of models, sets. */
void spi_fbx_read_transform(const spi_fbx_record *record, spi_fbx_transform *transform);

/* SPI_FBX_TERM_COUNT for a property that is no part of the chain. */
spi_fbx_term spi_fbx_term_named(spi_fbx_text property);

/* The order in which its rotation's angles apply. */
spi_fbx_order spi_fbx_order_of(const spi_fbx_transform *transform);

/* Fills in item `node` of both lists, from item `parent` unless that is SPI_SCENE_NO_PARENT. */
void spi_fbx_place(const spi_fbx_transform *transform, int node, int parent,
                   spi_placement *placements, spi_fbx_heritage *heritages);

#endif
