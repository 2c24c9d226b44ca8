/* Gives the world in this process what a server did not answer. Each returns false when memory runs
 * out, having given a part. */
#ifndef SPI_SDK_REPLAY_H
#define SPI_SDK_REPLAY_H

#include "client/sdk/handover/handover.h"

/* The journal's commands from the tick after `answered` on: of one character, or with NULL of all.
 * None is given twice. Characters that the local world lacks are opened in it. */
bool spi_replay(spi_pair *pair, uint64_t answered, spi_character *only);

/* Ends the character's local session, if it has one, and its cycles for this reason. */
bool spi_replay_dismiss(spi_pair *pair, spi_character *character, sp_end_reason reason);

#endif
