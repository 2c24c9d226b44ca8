/* What `load` needs of its system. It is in load.c, of ../posix/ and of ../windows/. */
#ifndef SPI_CLI_LOAD_SYSTEM_H
#define SPI_CLI_LOAD_SYSTEM_H

#include "client/channel/system.h"

/* Readies this process, and the children that it will have, or fails and names the limit. */
bool spi_allow_connections(size_t connections, spi_error *error);

/* As poll, for less than a second, and as exactly as the system can. Returns whether any is ready.
 */
bool spi_await_connections(struct pollfd *descriptors, size_t count, double seconds);

/* For which this process has kept a processor busy. */
double spi_processor_seconds(void);

#endif
