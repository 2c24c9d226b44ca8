/* From a Profile message to the core's spec. It checks nothing: the core does. */
#ifndef SPI_PROTO_MESSAGES_READ_PROFILE_H
#define SPI_PROTO_MESSAGES_READ_PROFILE_H

#include "core/model/profile_spec.h"
#include "proto/messages/arena.h"
#include "sixphase/v1/profile.pb-c.h"

/* `spec` borrows from the message, which may live anywhere, and from the arena. Returns false if
 * the arena has failed. */
bool spi_read_profile(const Sixphase__V1__Profile *message, spi_arena *arena,
                      spi_profile_spec *spec);

#endif
