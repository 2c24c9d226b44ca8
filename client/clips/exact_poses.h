/* Where a file puts its nodes at any time of one clip: by its own keys, with no resampling. */
#ifndef SPI_CLIPS_EXACT_POSES_H
#define SPI_CLIPS_EXACT_POSES_H

#include "client/clips/clip_keys.h"

typedef struct spi_posed_node {
    char *name; /* printable UTF-8. A bone's is the one that profiles use. */
    int index;  /* in the scene, or in a BVH's skeleton */
    double position[3];
} spi_posed_node;

typedef struct spi_exact_poses {
    spi_posed_node *nodes; /* the bones and all other nodes that have a name, in the file's order */
    size_t node_count;
    double last_time; /* the first is 0 */

    spi_clip_set file;
    spi_clip_keys keys;
    const spi_clip *clip;
    spi_placement *placements; /* of a scene's nodes */
    spi_bone_transform *blend; /* of a BVH's bones */
} spi_exact_poses;

/* `clip` is as for spi_clip_file_choose. Close `poses` even on failure. */
bool spi_exact_poses_open(spi_exact_poses *poses, const char *path, const char *clip,
                          spi_error *error);

/* Moves `nodes` to a time from 0 on. Fails if a position is not finite. */
bool spi_exact_poses_seek(spi_exact_poses *poses, double time, spi_error *error);

void spi_exact_poses_close(spi_exact_poses *poses);

#endif
