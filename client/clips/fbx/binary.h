/* The records of a binary FBX. Arrays are passed over, and stay as they are stored. */
#ifndef SPI_CLIPS_FBX_BINARY_H
#define SPI_CLIPS_FBX_BINARY_H

#include "client/clips/fbx/document.h"

bool spi_fbx_is_binary(const uint8_t *bytes, size_t size);

/* Fills an empty document. Its version is set even if the rest cannot be read. */
bool spi_fbx_parse_binary(spi_fbx_document *document, const uint8_t *bytes, size_t size,
                          spi_error *error);

/* The size of a number with this type code, or 0 if it is no number's. An array's code is that of
 * its elements in lower case. */
size_t spi_fbx_binary_size(char code);

/* The number at `bytes`, given a code that has a size. */
spi_fbx_value spi_fbx_binary_number(char code, const uint8_t *bytes);

#endif
