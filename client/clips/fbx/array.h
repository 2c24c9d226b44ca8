/* An array's numbers, however they are stored. Only what is asked for here is ever inflated. */
#ifndef SPI_CLIPS_FBX_ARRAY_H
#define SPI_CLIPS_FBX_ARRAY_H

#include "client/clips/fbx/document.h"

typedef struct spi_fbx_array {
    double *numbers;
    size_t count;
    bool was_ascii;
} spi_fbx_array;

/* Reads the array in the child `name` of `record`. One that is absent is empty. The caller frees
 * it, also after a failure. */
bool spi_fbx_read_array(spi_fbx_document *document, const spi_fbx_record *record, const char *name,
                        spi_fbx_array *array, spi_error *error);

void spi_fbx_array_free(spi_fbx_array *array);

#endif
