/* Turns what the playheads show into boundaries: starts, rates, blends, seeks and ends.
 *
 * A play's rate is how far its playhead really moved, so its hits stay on the clip's own frames
 * whatever has scaled, paused or delayed that. */
#ifndef SPI_GODOT_PLAYS_H
#define SPI_GODOT_PLAYS_H

#include "client/godot/extension/mixer.h"
#include "client/godot/extension/world.h"

/* One run of a clip, forwards. A zeroed one has never played. Times are seconds of the clip. */
typedef struct spi_gd_play {
    const spi_gd_clip *clip; /* NULL once it is over */
    uint64_t montage;        /* 0 if the world has no use for it, as for an idle */
    double position;
    double behind; /* its playhead, in its first frame */
    double end;
    float rate;
    bool loops;
    bool leaving; /* it is blending out, and will be played to its end */

    /* What was shown of it in this frame, if `shown` is not NULL. `to` may be past a loop's end. */
    const spi_gd_clip *shown;
    double from;
    double to;

    const spi_gd_clip *cut_short; /* what was last interrupted here, in case it goes on */
} spi_gd_play;

typedef struct spi_gd_plays {
    spi_gd_play *items; /* one for each of the mixer's playheads */
    uint64_t last_montage;
    bool told; /* in this frame, the world knew of one */
} spi_gd_plays;

/* Call it after reading the mixer and before the snapshot, which comes `seconds` after the last. */
void spi_gd_plays_follow(spi_gd_plays *plays, const spi_gd_mixer *mixer,
                         const spi_gd_member *member, double seconds);

#endif
