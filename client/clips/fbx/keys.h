/* A curve's keys from its record, with the tangents that the file leaves to its reader. */
#ifndef SPI_CLIPS_FBX_KEYS_H
#define SPI_CLIPS_FBX_KEYS_H

#include "client/clips/fbx/curve.h"
#include "client/clips/fbx/reader.h"

/* The curve lasts as long as the scene, and may have no keys. Returns NULL on failure. */
const spi_fbx_curve *spi_fbx_read_curve(spi_fbx_reader *reader, spi_fbx_object *object);

#endif
