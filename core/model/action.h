/* The strikes and hits of an action, and what a play of it foretells. The SDK and the server share
 * this, so that both give them the same times. */
#ifndef SPI_MODEL_ACTION_H
#define SPI_MODEL_ACTION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "sixphase.h"

/* Times are seconds into the action, and the strength is at play rate 1. */
typedef struct spi_strike {
    float start;
    float peak;
    float end;
    float strength;
    float spread;   /* seconds by which plays have differed; 0 if it is pinned */
    uint8_t region; /* among the profile's */
    uint8_t number; /* counted from 1 in its region */
} spi_strike;

/* Likewise. It is open from `open` on, and closed again at `close`. */
typedef struct spi_hit {
    float open;
    float close;
    float strength;
    uint8_t region;
} spi_hit;

/* Its strikes are in order of region, and then of time. Its hits are in the order of their numbers.
 */
typedef struct spi_action {
    const char *context;
    const spi_strike *strikes;
    const spi_hit *hits;
    uint32_t strike_count;
    uint32_t hit_count;
    float confidence;
    bool no_attack;
} spi_action;

/* Whether it says that it has these hits, or that it has none. */
static inline bool spi_action_knows_hits(const spi_action *action) {
    return action->hit_count > 0 || action->no_attack;
}

/* Whether a pinned one foretells only what it lists. One with hits alone learns its strikes. */
static inline bool spi_action_pins_strikes(const spi_action *pinned) {
    return pinned && (pinned->strike_count > 0 || pinned->hit_count == 0);
}

/* What a world knows of an action. */
typedef struct spi_lesson {
    spi_action action;
    bool provisional; /* its hits are from plays that were cut short or joined late */
} spi_lesson;

/* Where an action's clock stood at one moment, and how fast it ran from then on. */
typedef struct spi_clock {
    double time;
    float position;
    float rate;
} spi_clock;

/* Whether a strike can have these times: in order, with a peak after 0, and within the limit. */
bool spi_strike_times_hold(float start, float peak, float end);

/* A strike's numbers on a clock that is not paused. The caller fills in whose it is. */
sp_forecast spi_strike_foretell(const spi_strike *strike, spi_clock clock);

/* Puts strikes in an action's order, and numbers them. */
void spi_strikes_order(spi_strike *strikes, size_t count);

/* Puts hits in the order in which they open. */
void spi_hits_order(spi_hit *hits, size_t count);

#endif
