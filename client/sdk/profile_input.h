/* A game's profile, given as structs or as bytes, becomes the model's; and goes on to a server. */
#ifndef SPI_SDK_PROFILE_INPUT_H
#define SPI_SDK_PROFILE_INPUT_H

#include "base/buffer.h"
#include "core/model/profile.h"

/* Each is as spi_profile_create. */
sp_status spi_profile_from_struct(const sp_profile *given, const spi_allocator *allocator,
                                  spi_profile **profile, spi_error *error);
sp_status spi_profile_from_bytes(const void *bytes, size_t size, const spi_allocator *allocator,
                                 spi_profile **profile, spi_error *error);

/* Appends a field of a Tick, with explicit regions and feet and no skeleton, so that the server
 * requires the bones that we do. Returns false, having appended nothing, if memory runs out. */
bool spi_encode_profile(spi_buffer *tick, const spi_profile *profile);

#endif
