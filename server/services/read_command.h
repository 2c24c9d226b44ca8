/* From a Command message to the core's command. It checks nothing: the core does. */
#ifndef SPI_SERVER_SERVICES_READ_COMMAND_H
#define SPI_SERVER_SERVICES_READ_COMMAND_H

#include "core/world/command.h"
#include "proto/messages/arena.h"
#include "sixphase/v1/command.pb-c.h"

/* The command borrows from the message. */
spi_command spi_read_command(const Sixphase__V1__Command *message);

/* A command's lesson needs memory of its own, so that leaves it NULL. NULL if the arena has none.
 */
const spi_lesson_spec *spi_read_lesson_message(const Sixphase__V1__Lesson *message,
                                               spi_arena *arena);

#endif
