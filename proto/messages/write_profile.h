/* From the core's spec to a Profile message. It checks nothing. */
#ifndef SPI_PROTO_MESSAGES_WRITE_PROFILE_H
#define SPI_PROTO_MESSAGES_WRITE_PROFILE_H

#include "core/model/profile_spec.h"
#include "proto/messages/arena.h"
#include "sixphase/v1/profile.pb-c.h"

/* The message lives in the arena and borrows from `spec`. Settings that are all at their defaults
 * are left unset. Returns NULL if the arena has failed. */
Sixphase__V1__Profile *spi_write_profile(const spi_profile_spec *spec, spi_arena *arena);

#endif
