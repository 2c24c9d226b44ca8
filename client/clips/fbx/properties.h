/* The named properties of an object, and the templates that give their defaults. */
#ifndef SPI_CLIPS_FBX_PROPERTIES_H
#define SPI_CLIPS_FBX_PROPERTIES_H

#include "client/clips/fbx/document.h"

/* The record whose properties are the defaults for a type of object, such as "Model", or NULL. */
const spi_fbx_record *spi_fbx_template(const spi_fbx_document *document, const char *type);

/* Overwrites `count` numbers with those of a property, if `record` is there and has it. */
void spi_fbx_read_property(const spi_fbx_record *record, const char *name, double *numbers,
                           size_t count);

/* A property of one number. */
double spi_fbx_number(const spi_fbx_record *record, const char *name, double absent);

/* A property that is one of `count` choices from 0 on. Any other value is as none. */
int spi_fbx_choice(const spi_fbx_record *record, const char *name, int count, int absent);

#endif
