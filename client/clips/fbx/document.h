/* An FBX as a tree of records, each with a name and values. The binary and the ASCII form give the
 * same tree. It points into the file's bytes, which must outlive it. */
#ifndef SPI_CLIPS_FBX_DOCUMENT_H
#define SPI_CLIPS_FBX_DOCUMENT_H

#include <stdint.h>
#include <string.h>

#include "base/buffer.h"
#include "client/clips/fbx/arena.h"
#include "client/clips/fbx/bounds.h"

/* Bytes of the file, with no terminator. */
typedef struct spi_fbx_text {
    const char *bytes;
    size_t size;
} spi_fbx_text;

typedef enum spi_fbx_form {
    SPI_FBX_INTEGER,
    SPI_FBX_REAL,
    SPI_FBX_TEXT,
    SPI_FBX_ASCII_ARRAY,
    SPI_FBX_PLAIN_ARRAY,
    SPI_FBX_DEFLATED_ARRAY,
} spi_fbx_form;

typedef struct spi_fbx_value {
    uint8_t form;
    char element;   /* the type code of a binary array */
    uint32_t count; /* that an array declares */
    union {
        int64_t integer;
        double real;
        spi_fbx_text text; /* also an array, as it is stored */
    };
} spi_fbx_value;

typedef struct spi_fbx_record spi_fbx_record;
struct spi_fbx_record {
    spi_fbx_text name;
    const spi_fbx_value *values;
    size_t value_count;
    spi_fbx_record *children;
    spi_fbx_record *next;
};

/* A zeroed document is empty. */
typedef struct spi_fbx_document {
    spi_fbx_record root;
    int64_t version;     /* 7400 is 7.4 */
    size_t numbers_read; /* from its arrays, so far */
    spi_fbx_arena arena; /* for the tree, and for all else that only reading needs */

    /* While it is being built: */
    spi_fbx_record *path[SPI_FBX_MAX_DEPTH + 1]; /* the latest record at each depth */
    spi_fbx_record *latest;
    spi_buffer pending; /* the values of `latest` */
    size_t record_count;
    size_t value_count;
} spi_fbx_document;

/* Building. A record at depth 0 is the root's, and any other is in the latest one a level up. Its
 * values follow it, and then the end of its values. */
bool spi_fbx_add_record(spi_fbx_document *document, int depth, spi_fbx_text name, spi_error *error);
bool spi_fbx_add_value(spi_fbx_document *document, spi_fbx_value value, spi_error *error);
bool spi_fbx_end_values(spi_fbx_document *document, spi_error *error);

void spi_fbx_document_free(spi_fbx_document *document);

/* Reading. `record` may be NULL. What is absent, or of another form, is NULL, empty or `absent`. */
const spi_fbx_record *spi_fbx_children(const spi_fbx_record *record);
const spi_fbx_record *spi_fbx_child(const spi_fbx_record *record, const char *name);
spi_fbx_text spi_fbx_text_at(const spi_fbx_record *record, size_t index);
int64_t spi_fbx_integer_at(const spi_fbx_record *record, size_t index, int64_t absent);
double spi_fbx_real_at(const spi_fbx_record *record, size_t index, double absent);

static inline bool spi_fbx_is(spi_fbx_text text, const char *word) {
    return text.size == strlen(word) && memcmp(text.bytes, word, text.size) == 0;
}

#endif
