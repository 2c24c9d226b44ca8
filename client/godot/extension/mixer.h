/* An AnimationPlayer or an AnimationTree, seen as the places in it where clips play. It is only
 * looked at, once a frame, so it does not matter what made it play, seek or stop. */
#ifndef SPI_GODOT_MIXER_H
#define SPI_GODOT_MIXER_H

#include "client/godot/extension/clips.h"

/* Animation.LoopMode */
enum {
    SPI_GD_LOOP_NONE,
    SPI_GD_LOOP_LINEAR,
    SPI_GD_LOOP_PING_PONG,
};

/* A smaller change of rate is not worth setting. */
#define SPI_GD_RATE_TOLERANCE 0.001f

/* One such place, in this frame. Times are seconds of the clip. */
typedef struct spi_gd_playhead {
    const spi_gd_clip *clip; /* or NULL, and the rest means nothing */
    double position;
    double step; /* by which the mixer meant to move it; below 0 backwards */
    double end;
    bool loops;

    bool current; /* the game wants it played; else it is fading out, or silent */
    float fade;   /* the game's seconds in which it fades in or out, or 0 */
    bool blended; /* a blend chose it, and so it came with no jump */
    bool layered; /* it plays over another, which goes on */
    float legs;   /* its share in the legs' pose, once fades are over */
    float pace;   /* its seconds in one of the game's, but for our rate */
} spi_gd_playhead;

/* The plays that are being followed, one for each playhead. */
struct spi_gd_play;

typedef struct spi_gd_mixer spi_gd_mixer;
struct spi_gd_mixer {
    spi_gd_playhead *heads;
    size_t head_count;

    /* Fills the playheads, after a frame of `seconds`. */
    void (*read)(spi_gd_mixer *self, const struct spi_gd_play *plays, double seconds);

    /* Plays the gaits at this rate. With 0, leaves them to the game again. */
    void (*drive)(spi_gd_mixer *self, float rate);

    void (*free)(spi_gd_mixer *self);

    bool manual; /* the game advances it, by steps of its own choosing */
};

/* `layout` is a dictionary from SixphaseMixerLayout. The clips outlive the mixer, but the engine's
 * node need not. Each returns NULL when memory runs out. */
spi_gd_mixer *spi_gd_player_new(const spi_gd_variant *layout, spi_gd_clips *clips);
spi_gd_mixer *spi_gd_tree_new(const spi_gd_variant *layout, spi_gd_clips *clips);

#endif
