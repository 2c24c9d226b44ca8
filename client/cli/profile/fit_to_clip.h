/* Fits a profile to the clip that it is played with. */
#ifndef SPI_CLI_FIT_TO_CLIP_H
#define SPI_CLI_FIT_TO_CLIP_H

#include "client/clips/motion/performance.h"
#include "core/model/profile.h"
#include "proto/messages/arena.h"
#include "sixphase/v1/profile.pb-c.h"

/* Fills in from the clip what the message leaves out, and borrows nothing. Speeds and curves with
 * no units are in centimetres, and are converted to the clip's. Fails only if the arena does. */
bool spi_profile_fit(Sixphase__V1__Profile *message, const spi_performance *performance,
                     spi_arena *arena);

#endif
