/* What an engine did between two poses, besides animating: skipping an update, or jumping. */
#ifndef SPI_ANALYSIS_CONTINUITY_H
#define SPI_ANALYSIS_CONTINUITY_H

#include "core/model/pose.h"

typedef enum spi_passage_kind {
    SPI_PASSAGE_MOTION,      /* the bones moved, or have long been still */
    SPI_PASSAGE_UNREFRESHED, /* the bones repeat, as when an engine skips an update */
    SPI_PASSAGE_STOP,        /* they have now repeated for so long that they had really stopped */
    SPI_PASSAGE_JUMP,        /* nothing that a body could do, or nothing that can be known */
} spi_passage_kind;

/* From one pose to the next. */
typedef struct spi_passage {
    spi_passage_kind kind;
    bool gap;      /* so long that nothing is known of the motion in it; it is then a jump too */
    float seconds; /* below 0 on the way back from a wild time, which is a gap */
    float bone_seconds;   /* that the bones' motion took: more, after poses that were unrefreshed */
    float unseen_seconds; /* of those, the ones that seemed to belong to a stop */
    spi_vec travel;       /* of the component, in the world's axes and at scale 1 */
} spi_passage;

/* Zeroed, it has seen no pose. */
typedef struct spi_continuity {
    double refreshed_at; /* the time of the last pose whose bones had moved */
    float cadence;       /* seconds between the last two of those, while they moved */
    bool stopped;
    uint8_t gaps; /* in a row, up to the last pose; only tools read it */
} spi_continuity;

/* `from` has the time SPI_NO_WATERMARK if there is none. */
spi_passage spi_continuity_judge(spi_continuity *continuity, const spi_profile *profile,
                                 const spi_pose *from, const spi_pose *to);

#endif
