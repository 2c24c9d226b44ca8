/* For our own tools: all that a world in this process tells, as a server would put it in replies.
 */
#ifndef SPI_SDK_LOCAL_TAP_H
#define SPI_SDK_LOCAL_TAP_H

#include "core/world/world.h"

/* As sp_connect in process and with no address. `tap` is copied, needs all of its functions, and
 * must not call the SDK. */
sp_client *spi_client_connect_tapped(const spi_sink *tap);

#endif
