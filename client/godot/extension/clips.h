/* What is known of a character's animations. The node's script is asked for each when it first
 * plays. */
#ifndef SPI_GODOT_CLIPS_H
#define SPI_GODOT_CLIPS_H

#include "client/godot/extension/variant.h"
#include "sixphase.h"

/* A calibrated footfall. */
typedef struct spi_gd_mark {
    size_t foot; /* among the profile's */
    float time;
    sp_footfall_kind kind;
    float strength;
} spi_gd_mark;

typedef struct spi_gd_clip spi_gd_clip;
struct spi_gd_clip {
    spi_gd_clip *next;
    spi_gd_name name;
    char *context;
    spi_gd_variant animation;

    bool calibrated;
    bool attacks;
    float first_hit; /* the seconds between which all of its hits lie */
    float last_hit;
    char *regions[SP_MAX_HITS]; /* that hit or strike */
    uint32_t region_count;

    float ground_speed; /* 0 unless it is a gait */
    float gait;
    float crouch;
    float stride;  /* the seconds from one landing of its first foot to the next, or 0 */
    float landing; /* when one of those is */
    float duty;    /* the share of the stride for which that foot is down */

    spi_gd_mark *marks; /* in order of time */
    size_t mark_count;
    bool corrected; /* by somebody, in its footfalls */
};

/* Set the node, and zero the rest. */
typedef struct spi_gd_clips {
    spi_gd_object node;
    spi_gd_clip *first;
} spi_gd_clips;

/* NULL if the mixer has no such animation. It lasts until the clips are freed. */
const spi_gd_clip *spi_gd_clips_find(spi_gd_clips *clips, spi_gd_name name);

void spi_gd_clips_free(spi_gd_clips *clips);

#endif
