#include "server/services/schema.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "proto/messages/decode.h"
#include "server/services/descriptor_names.pb-c.h"

/* Made by the build: a FileDescriptorSet, in which each file follows those that it imports. */
extern const unsigned char spi_descriptor_set[];
extern const size_t spi_descriptor_set_size;

typedef struct indexer {
    spi_schema *schema;
    const spi_schema_file *file;
    bool failed;
} indexer;

/* Returns NULL when memory runs out. */
static const spi_symbol *add_symbol(indexer *index, const char *scope, const char *name,
                                    spi_symbol_kind kind) {
    size_t size = strlen(scope) + strlen(name) + sizeof ".";
    spi_symbol *symbol = spi_arena_allocate(&index->schema->arena, 1, sizeof *symbol + size);
    if (symbol) {
        *symbol = (spi_symbol){.kind = kind, .file = index->file};
        snprintf(symbol->name, size, "%s.%s", scope, name);
        if (spi_table_put(&index->schema->symbols, spi_name_key(symbol->name), symbol)) {
            return symbol;
        }
    }
    index->failed = true;
    return NULL;
}

static void add_members(indexer *index, const char *scope, Spi__Names__Member *const *members,
                        size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_symbol(index, scope, members[i]->name, SPI_SYMBOL_OTHER);
    }
}

/* An enum's values stand beside it, not within it. */
static void add_enums(indexer *index, const char *scope, Spi__Names__Group *const *enums,
                      size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_symbol(index, scope, enums[i]->name, SPI_SYMBOL_OTHER);
        add_members(index, scope, enums[i]->members, enums[i]->n_members);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes as deep as our own messages nest */
static void add_types(indexer *index, const char *scope, Spi__Names__Type *const *types,
                      size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Spi__Names__Type *type = types[i];
        const spi_symbol *symbol = add_symbol(index, scope, type->name, SPI_SYMBOL_MESSAGE);
        if (symbol) {
            add_members(index, symbol->name, type->fields, type->n_fields);
            add_members(index, symbol->name, type->oneofs, type->n_oneofs);
            add_enums(index, symbol->name, type->enums, type->n_enums);
            add_types(index, symbol->name, type->types, type->n_types);
        }
    }
}

static void add_services(indexer *index, const char *scope, Spi__Names__Group *const *services,
                         size_t count) {
    for (size_t i = 0; i < count; i++) {
        const spi_symbol *symbol = add_symbol(index, scope, services[i]->name, SPI_SYMBOL_SERVICE);
        if (symbol) {
            assert(index->schema->service_count < SPI_SCHEMA_MAX_SERVICES);
            index->schema->services[index->schema->service_count++] = symbol;
            add_members(index, symbol->name, services[i]->members, services[i]->n_members);
        }
    }
}

static uint32_t all_imports(const spi_schema *schema, const Spi__Names__File *names) {
    uint32_t imports = 0;
    for (size_t i = 0; i < names->n_imports; i++) {
        const spi_schema_file *imported = spi_schema_find_file(schema, names->imports[i]);
        assert(imported);
        imports |= imported->imports | UINT32_C(1) << (imported - schema->files);
    }
    return imports;
}

static bool add_file(spi_schema *schema, ProtobufCBinaryData descriptor) {
    spi_fault fault;
    const Spi__Names__File *names = spi_decode(&schema->arena, &spi__names__file__descriptor,
                                               descriptor.data, descriptor.len, &fault);
    if (!names) {
        return false;
    }
    assert(schema->file_count < SPI_SCHEMA_MAX_FILES);
    spi_schema_file *file = &schema->files[schema->file_count];
    *file = (spi_schema_file){names->name, descriptor, all_imports(schema, names)};
    schema->file_count++;

    indexer index = {.schema = schema, .file = file};
    add_types(&index, names->package, names->types, names->n_types);
    add_enums(&index, names->package, names->enums, names->n_enums);
    add_services(&index, names->package, names->services, names->n_services);
    return !index.failed;
}

bool spi_schema_load(spi_schema *schema, const spi_allocator *allocator) {
    *schema = (spi_schema){
        .symbols.allocator = allocator,
        .arena = {.limit = SPI_MAX_DECODED_SIZE, .allocator = allocator},
    };
    spi_fault fault;
    const Spi__Names__FileSet *set =
        spi_decode(&schema->arena, &spi__names__file_set__descriptor, spi_descriptor_set,
                   spi_descriptor_set_size, &fault);
    bool loaded = set != NULL;
    for (size_t i = 0; loaded && i < set->n_files; i++) {
        loaded = add_file(schema, set->files[i]);
    }
    return loaded;
}

void spi_schema_free(spi_schema *schema) {
    spi_table_free(&schema->symbols);
    spi_arena_free(&schema->arena);
}

const spi_schema_file *spi_schema_find_file(const spi_schema *schema, const char *name) {
    for (size_t i = 0; i < schema->file_count; i++) {
        if (strcmp(schema->files[i].name, name) == 0) {
            return &schema->files[i];
        }
    }
    return NULL;
}

const spi_symbol *spi_schema_find_symbol(const spi_schema *schema, const char *name) {
    return spi_table_find(&schema->symbols, spi_name_key(name));
}
