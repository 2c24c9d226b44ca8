/* Tells the node's script, and through it the game, what has happened.
 *
 * Every call is deferred to just after the skeleton's update. A game's handler then sees the final
 * bones, and may free the character or start another animation. */
#ifndef SPI_GODOT_SIGNALS_H
#define SPI_GODOT_SIGNALS_H

#include "client/godot/extension/plays.h"

typedef struct spi_gd_signals {
    spi_gd_object node;
    int64_t session; /* by which the script knows a call that was meant for an earlier one */
    double time;     /* of the latest snapshot */
    double seconds;  /* since the one before */
    spi_gd_vector carried;
} spi_gd_signals;

/* The names of the signals, which last from one call to the other. */
void spi_gd_signals_begin(void);
void spi_gd_signals_end(void);

/* Any but a footfall. */
void spi_gd_tell_event(const spi_gd_signals *signals, const sp_event *event);

void spi_gd_tell_footfall(const spi_gd_signals *signals, const sp_footfall *fall);

/* What a play showed in this frame, for a hitbox to be swept along. */
void spi_gd_tell_swing(const spi_gd_signals *signals, const spi_gd_play *play);

/* Calls a method of the script that takes no argument. */
void spi_gd_tell(spi_gd_object node, const char *method);

#endif
