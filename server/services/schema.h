/* The .proto files of every service that we serve, as the build embedded them, and their names. */
#ifndef SPI_SERVER_SERVICES_SCHEMA_H
#define SPI_SERVER_SERVICES_SCHEMA_H

#include <protobuf-c/protobuf-c.h>

#include "base/table.h"
#include "proto/messages/arena.h"

enum {
    SPI_SCHEMA_MAX_FILES = 32, /* a set of files is a 32-bit mask */
    SPI_SCHEMA_MAX_SERVICES = 8,
};

typedef struct spi_schema_file {
    const char *name;
    ProtobufCBinaryData descriptor; /* a FileDescriptorProto, with its comments */
    uint32_t imports;               /* bit i: it needs file i, directly or not */
} spi_schema_file;

typedef enum spi_symbol_kind {
    SPI_SYMBOL_SERVICE,
    SPI_SYMBOL_MESSAGE,
    SPI_SYMBOL_OTHER,
} spi_symbol_kind;

typedef struct spi_symbol {
    spi_symbol_kind kind;
    const spi_schema_file *file;
    char name[]; /* in full: "sixphase.v1.Tick.sequence" */
} spi_symbol;

/* Once it is loaded, it must stay where it is, and never changes. */
typedef struct spi_schema {
    spi_schema_file files[SPI_SCHEMA_MAX_FILES];
    size_t file_count;
    const spi_symbol *services[SPI_SCHEMA_MAX_SERVICES];
    size_t service_count;
    spi_table symbols;
    spi_arena arena;
} spi_schema;

/* Returns false when memory runs out. The schema must be freed either way. */
bool spi_schema_load(spi_schema *schema, const spi_allocator *allocator);
void spi_schema_free(spi_schema *schema);

/* Each returns NULL for a name that it does not know. */
const spi_schema_file *spi_schema_find_file(const spi_schema *schema, const char *name);
const spi_symbol *spi_schema_find_symbol(const spi_schema *schema, const char *name);

#endif
