/* What an engine did between two poses, besides animating: skipping an update, jumping, or giving
 * them times that are only roughly right. */
#ifndef SPI_ANALYSIS_CONTINUITY_H
#define SPI_ANALYSIS_CONTINUITY_H

#include "core/analysis/beat.h"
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
    float tick;    /* that they really were, which a coarse clock hides */
    float bone_seconds;   /* that the bones' motion took: more, after poses that were unrefreshed */
    float unseen_seconds; /* of those, more than its ticks: after a stop, or for a whole key */
    spi_vec travel;       /* of the component, in the world's axes and at scale 1 */
} spi_passage;

/* Zeroed, it has seen no pose. */
typedef struct spi_continuity {
    double refreshed_at; /* the time of the last pose whose bones had moved */
    float cadence;       /* seconds between the last two of those, while they moved */
    bool stopped;
    bool paused;  /* the regions say that the bones repeat for a hit-stop, and not to hold a key */
    bool wary;    /* the next passage's times may be rough */
    uint8_t gaps; /* in a row, up to the last pose; only tools read it */
    uint8_t float_steps; /* likewise, those between times that are floats */
    uint8_t snapping;    /* poses for which the bones may still be showing whole keys */
    uint8_t passed_over; /* snapshots since the last pose that were not analyzed */
    spi_beat beat;
} spi_continuity;

/* `from` has the time SPI_NO_WATERMARK if there is none. */
spi_passage spi_continuity_judge(spi_continuity *continuity, const spi_profile *profile,
                                 const spi_pose *from, const spi_pose *to);

/* A snapshot will never be analyzed. On a coarse clock, it was a frame of its own all the same. */
static inline void spi_continuity_pass_over(spi_continuity *continuity) {
    if (continuity->passed_over < UINT8_MAX) {
        continuity->passed_over++;
    }
}

/* The seconds from this time to the next that a 32-bit float can hold, or 0 if it is no float. */
float spi_float_grain(double time);

#endif
