#include "client/clips/fbx/document.h"

bool spi_fbx_add_record(spi_fbx_document *document, int depth, spi_fbx_text name,
                        spi_error *error) {
    if (depth >= SPI_FBX_MAX_DEPTH) {
        return spi_fail(error, "the FBX is over the limit of %d nested records; export it again",
                        SPI_FBX_MAX_DEPTH);
    }
    if (++document->record_count > SPI_FBX_MAX_RECORDS) {
        return spi_fail(error, "the FBX is over the limit of %d records; split the file",
                        SPI_FBX_MAX_RECORDS);
    }
    spi_fbx_record *record = spi_fbx_allocate(&document->arena, 1, sizeof *record, error);
    if (!record) {
        return false;
    }
    record->name = name;
    spi_fbx_record *parent = depth > 0 ? document->path[depth - 1] : &document->root;
    spi_fbx_record *elder = document->path[depth];
    *(elder ? &elder->next : &parent->children) = record;
    document->path[depth] = document->latest = record;
    document->path[depth + 1] = NULL;
    return true;
}

bool spi_fbx_add_value(spi_fbx_document *document, spi_fbx_value value, spi_error *error) {
    if (++document->value_count > SPI_FBX_MAX_VALUES) {
        return spi_fail(error, "the FBX is over the limit of %d values; split the file",
                        SPI_FBX_MAX_VALUES);
    }
    return spi_buffer_append(&document->pending, &value, sizeof value) || spi_fbx_no_memory(error);
}

bool spi_fbx_end_values(spi_fbx_document *document, spi_error *error) {
    size_t count = document->pending.size / sizeof(spi_fbx_value);
    if (count == 0) {
        return true;
    }
    spi_fbx_value *values = spi_fbx_allocate(&document->arena, count, sizeof *values, error);
    if (!values) {
        return false;
    }
    document->latest->values = memcpy(values, document->pending.bytes, document->pending.size);
    document->latest->value_count = count;
    spi_buffer_clear(&document->pending);
    return true;
}

void spi_fbx_document_free(spi_fbx_document *document) {
    spi_fbx_arena_free(&document->arena);
    spi_buffer_free(&document->pending);
}

const spi_fbx_record *spi_fbx_children(const spi_fbx_record *record) {
    return record ? record->children : NULL;
}

const spi_fbx_record *spi_fbx_child(const spi_fbx_record *record, const char *name) {
    const spi_fbx_record *child = spi_fbx_children(record);
    while (child && !spi_fbx_is(child->name, name)) {
        child = child->next;
    }
    return child;
}

static bool has(const spi_fbx_record *record, size_t index, spi_fbx_form form) {
    return record && index < record->value_count && record->values[index].form == form;
}

spi_fbx_text spi_fbx_text_at(const spi_fbx_record *record, size_t index) {
    return has(record, index, SPI_FBX_TEXT) ? record->values[index].text : (spi_fbx_text){"", 0};
}

int64_t spi_fbx_integer_at(const spi_fbx_record *record, size_t index, int64_t absent) {
    return has(record, index, SPI_FBX_INTEGER) ? record->values[index].integer : absent;
}

double spi_fbx_real_at(const spi_fbx_record *record, size_t index, double absent) {
    if (has(record, index, SPI_FBX_INTEGER)) {
        return (double)record->values[index].integer;
    }
    return has(record, index, SPI_FBX_REAL) ? record->values[index].real : absent;
}
