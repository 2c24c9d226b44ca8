/* The records of an ASCII FBX. Arrays are passed over, and stay as text. */
#ifndef SPI_CLIPS_FBX_ASCII_H
#define SPI_CLIPS_FBX_ASCII_H

#include "client/clips/fbx/document.h"

/* Fills an empty document. Its version is set, if the file gives one, even if the rest cannot be
 * read. */
bool spi_fbx_parse_ascii(spi_fbx_document *document, const uint8_t *bytes, size_t size,
                         spi_error *error);

/* Reads the text of an array. Returns whether it holds just `count` numbers. */
bool spi_fbx_ascii_numbers(spi_fbx_text text, double *numbers, size_t count);

#endif
