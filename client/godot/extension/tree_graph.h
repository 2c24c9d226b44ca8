/* The graph of an AnimationTree, reduced by SixphaseMixerLayout to what decides which clips play.
 */
#ifndef SPI_GODOT_TREE_GRAPH_H
#define SPI_GODOT_TREE_GRAPH_H

#include "client/godot/extension/variant.h"

/* As SixphaseMixerLayout.Kind, each with the parameters that it has. */
typedef enum spi_gd_node_kind {
    SPI_GD_NODE_GROUP,         /* none: all of its inputs play */
    SPI_GD_NODE_CLIP,          /* current_position, current_delta */
    SPI_GD_NODE_TIME_SCALE,    /* scale */
    SPI_GD_NODE_ONE_SHOT,      /* internal_active, active */
    SPI_GD_NODE_STATE_MACHINE, /* playback */
    SPI_GD_NODE_TRANSITION,    /* current_index, prev_index */
    SPI_GD_NODE_BLEND,         /* an amount, or a position among its inputs' points */
} spi_gd_node_kind;

/* An AnimationNodeAnimation's own timeline. */
typedef struct spi_gd_timeline {
    double length; /* 0: it goes by the clip's */
    double offset;
    int loop_mode;
    bool stretches;
    bool backward;
} spi_gd_timeline;

typedef struct spi_gd_node spi_gd_node;
struct spi_gd_node {
    spi_gd_node_kind kind;
    spi_gd_name parameters[2];
    spi_gd_node *inputs;
    size_t input_count;
    size_t first_head; /* its clips have the playheads from here up to `end_head` */
    size_t end_head;

    /* As an input. */
    spi_gd_name state;
    spi_gd_vector point;

    float fade_in;
    float fade_out;
    bool layers;     /* its other inputs play over the one whose point is 0 */
    bool takes_legs; /* and yet they move the legs in its place */
    bool discrete;   /* a blend that plays only its nearest input */
    size_t *corners; /* of a plane's triangles: three inputs for each */
    size_t corner_count;
    size_t chosen; /* the input of a blend that counts as playing */

    spi_gd_variant source; /* of a clip: its AnimationNodeAnimation */
    spi_gd_timeline timeline;
};

/* Fills `node`, which is zeroed, and numbers its clips from `*head_count` on. Returns false when
 * memory runs out; free it then too. */
bool spi_gd_node_read(spi_gd_node *node, const spi_gd_variant *layout, size_t *head_count);

void spi_gd_node_free(spi_gd_node *node);

#endif
