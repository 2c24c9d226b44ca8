/* What the words of a bone's name say about it. */
#ifndef SPI_RIG_BONE_NAME_H
#define SPI_RIG_BONE_NAME_H

#include <stdbool.h>

typedef enum spi_body_part {
    SPI_PART_NONE, /* also a finger, and a bone that only serves a part: twist, IK, control */
    SPI_PART_HIPS,
    SPI_PART_PELVIS,
    SPI_PART_BELLY,
    SPI_PART_TORSO,
    SPI_PART_SPINE,
    SPI_PART_CHEST,
    SPI_PART_HEAD,
    SPI_PART_ARM,
    SPI_PART_FOREARM,
    SPI_PART_WRIST,
    SPI_PART_HAND,
    SPI_PART_PALM,
    SPI_PART_ANKLE,
    SPI_PART_FOOT,
    SPI_PART_TOE,
} spi_body_part;

typedef enum spi_body_side {
    SPI_SIDE_CENTER,
    SPI_SIDE_LEFT,
    SPI_SIDE_RIGHT,
} spi_body_side;

/* Rigify has up to three bones for a part. The later of these follows the skin more surely. */
typedef enum spi_bone_layer {
    SPI_LAYER_PLAIN,
    SPI_LAYER_ORIGINAL,
    SPI_LAYER_DEFORMING,
} spi_bone_layer;

typedef struct spi_bone_name {
    spi_body_part part; /* the last one named */
    spi_body_side side; /* the last one named */
    spi_bone_layer layer;
    bool has_part_word;  /* also where the bone only serves that part */
    int level;           /* 1 for "upper", -1 for "lower" */
    int number;          /* the first one after the part, or 0 */
    int number_count;    /* after the part */
    bool ends_in_number; /* as an exporter's index does: "Head_06" */
    bool blender_copy;   /* the number has three digits, as in "spine.006" */
    int words_before;    /* words that mean nothing to us, before the part */
    int words_after;     /* and after it */
    int lone_letters;    /* as in "Head_M" or "spine_b", which are no words */
} spi_bone_name;

/* Takes any bytes. A namespace, up to the last ':', '|' or '/', is ignored. */
spi_bone_name spi_bone_name_read(const char *name);

#endif
