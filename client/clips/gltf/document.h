/* A glTF's JSON, taken out of a GLB if it is in one, and the ways to look into it. */
#ifndef SPI_CLIPS_GLTF_DOCUMENT_H
#define SPI_CLIPS_GLTF_DOCUMENT_H

#include <jansson.h>
#include <stdint.h>

#include "base/error.h"

enum {
    SPI_GLTF_MAX_VALUES = 1 << 22 /* in the JSON, where each takes up to 300 bytes once parsed */
};

/* What stands for an index or a size that is no whole number. It is beyond every list. */
#define SPI_GLTF_INVALID SIZE_MAX

typedef struct spi_gltf_bytes {
    const uint8_t *start;
    size_t size;
} spi_gltf_bytes;

typedef struct spi_gltf_document {
    json_t *root;
    spi_gltf_bytes chunk; /* a GLB's binary one, within the file's bytes; else it is NULL */
} spi_gltf_document;

/* Close `document` even on failure. */
bool spi_gltf_document_open(spi_gltf_document *document, spi_gltf_bytes file, spi_error *error);
void spi_gltf_document_close(spi_gltf_document *document);

/* One of the lists at the top, such as "nodes". As in jansson, NULL is an empty list or object. */
const json_t *spi_gltf_list(const spi_gltf_document *document, const char *name);

/* Fails if `object` has an extension without which, the file says, it cannot be understood. */
bool spi_gltf_check_extensions(const spi_gltf_document *document, const json_t *object,
                               spi_error *error);

/* A whole number below 2^32, or SPI_GLTF_INVALID. */
size_t spi_gltf_whole(const json_t *value);

/* The same of `object[key]`, or `absent`. */
size_t spi_gltf_size(const json_t *object, const char *key, size_t absent);

/* The item of `list` that `object[key]` is the index of, or NULL. */
const json_t *spi_gltf_follow(const json_t *list, const json_t *object, const char *key);

/* The string `object[key]`, or "". */
const char *spi_gltf_text(const json_t *object, const char *key);

/* Whether `list` is just `count` numbers, which it then gives. */
bool spi_gltf_numbers(const json_t *list, double *numbers, size_t count);

/* An unsigned little-endian number of up to 4 bytes. */
static inline uint32_t spi_gltf_unsigned(const uint8_t *bytes, size_t size) {
    uint32_t number = 0;
    while (size-- > 0) {
        number = number << 8 | bytes[size];
    }
    return number;
}

#endif
