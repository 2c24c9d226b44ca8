/* The characters that a server has no room for. The world in this process serves them, from their
 * first command on, and the server is asked again now and then. */
#ifndef SPI_SDK_OVERFLOW_H
#define SPI_SDK_OVERFLOW_H

#include "client/sdk/handover/handover.h"

/* Moves the characters that the replies so far have refused or admitted, and asks for room if that
 * is due. Returns false when memory runs out, having done a part. */
bool spi_overflow_tend(spi_pair *pair);

/* Their world has been rebuilt on another server, with them in it. Returns false as above. */
bool spi_overflow_dismiss_all(spi_pair *pair);

#endif
