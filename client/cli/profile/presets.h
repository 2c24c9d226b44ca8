/* The files of presets/, which are built into the program. */
#ifndef SPI_CLI_PRESETS_H
#define SPI_CLI_PRESETS_H

#include <stddef.h>

#define SPI_PRESET_NAMES "unreal, unity, godot, gltf or als"

/* The JSON of the preset with this name in any case, which has no terminator; or NULL. */
const void *spi_preset_find(const char *name, size_t *size);

#endif
