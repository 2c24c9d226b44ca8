/* Telling a new server what the game has told the old ones. */
#ifndef SPI_SDK_REBUILD_H
#define SPI_SDK_REBUILD_H

#include "client/sdk/client.h"

/* Queues every profile and session. Returns false when memory runs out, having queued a part. */
bool spi_rebuild_world(sp_client *client);

/* A window's start must say where its clock stands in the next snapshot, so a character's windows
 * wait for that. Queues them before the snapshot of this time, or returns false when memory runs
 * out, and can then be called again. */
bool spi_rebuild_windows(sp_client *client, spi_character *character, double time);

#endif
