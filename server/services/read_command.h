/* From a Command message to the core's command. It checks nothing: the core does. */
#ifndef SPI_SERVER_SERVICES_READ_COMMAND_H
#define SPI_SERVER_SERVICES_READ_COMMAND_H

#include "core/world/command.h"
#include "sixphase/v1/command.pb-c.h"

/* The command borrows from the message. */
spi_command spi_read_command(const Sixphase__V1__Command *message);

#endif
