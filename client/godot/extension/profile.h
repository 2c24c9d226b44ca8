/* A SixphaseProfile, as the SDK takes it. */
#ifndef SPI_GODOT_PROFILE_H
#define SPI_GODOT_PROFILE_H

#include "base/buffer.h"
#include "client/godot/extension/variant.h"
#include "sixphase.h"

typedef struct spi_gd_profile {
    sp_profile spec;   /* with no name and no flags, and not yet checked */
    spi_buffer blocks; /* pointers to all that the spec points to */
    bool lacks_memory;
} spi_gd_profile;

/* It borrows nothing, and leaves out the empty slots of lists. NULL only when memory runs out. */
spi_gd_profile *spi_gd_profile_read(const spi_gd_variant *resource);

/* Does nothing for NULL. */
void spi_gd_profile_free(spi_gd_profile *profile);

#endif
