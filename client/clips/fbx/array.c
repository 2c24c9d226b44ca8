#include "client/clips/fbx/array.h"

#include <zlib.h>

#include "client/clips/fbx/ascii.h"
#include "client/clips/fbx/binary.h"

enum {
    GREATEST_DEFLATION = 1032 /* that the format of zlib allows */
};

/* So that a small file cannot ask for much memory. */
static bool could_hold_its_count(const spi_fbx_value *stored) {
    uint64_t size = (uint64_t)stored->count * spi_fbx_binary_size(stored->element);
    switch (stored->form) {
    case SPI_FBX_ASCII_ARRAY:
        return stored->count <= stored->text.size;
    case SPI_FBX_PLAIN_ARRAY:
        return size == stored->text.size;
    case SPI_FBX_DEFLATED_ARRAY:
        return size / GREATEST_DEFLATION <= stored->text.size;
    default:
        return false;
    }
}

/* From the last to the first, so that `bytes` may be `numbers` itself. */
static void widen(const spi_fbx_value *stored, const uint8_t *bytes, double *numbers) {
    size_t size = spi_fbx_binary_size(stored->element);
    for (size_t i = stored->count; i-- > 0;) {
        spi_fbx_value value = spi_fbx_binary_number(stored->element, bytes + i * size);
        numbers[i] = value.form == SPI_FBX_REAL ? value.real : (double)value.integer;
    }
}

static bool decode(const spi_fbx_value *stored, double *numbers) {
    if (stored->form == SPI_FBX_ASCII_ARRAY) {
        return spi_fbx_ascii_numbers(stored->text, numbers, stored->count);
    }
    const uint8_t *bytes = (const uint8_t *)stored->text.bytes;
    if (stored->form == SPI_FBX_DEFLATED_ARRAY && stored->count > 0) {
        /* The limits on files and on their numbers keep both sizes within 32 bits. */
        uLongf wanted = (uLongf)(stored->count * spi_fbx_binary_size(stored->element));
        uLongf size = wanted;
        if (uncompress((Bytef *)numbers, &size, bytes, (uLong)stored->text.size) != Z_OK ||
            size != wanted) {
            return false;
        }
        bytes = (const uint8_t *)numbers;
    }
    widen(stored, bytes, numbers);
    return true;
}

static bool damaged(const char *name, spi_error *error) {
    return spi_fail(error, "an array of %s in the FBX is damaged; copy or export it again", name);
}

bool spi_fbx_read_array(spi_fbx_document *document, const spi_fbx_record *record, const char *name,
                        spi_fbx_array *array, spi_error *error) {
    *array = (spi_fbx_array){0};
    const spi_fbx_record *holder = spi_fbx_child(record, name);
    if (!holder || holder->value_count == 0) {
        return true;
    }
    const spi_fbx_value *stored = holder->values;
    if (stored->count > SPI_FBX_MAX_NUMBERS - document->numbers_read) {
        return spi_fail(error,
                        "the FBX is over the limit of %d numbers in keys and unskinned meshes; "
                        "split the file, or export it without meshes",
                        SPI_FBX_MAX_NUMBERS);
    }
    if (!could_hold_its_count(stored)) {
        return damaged(name, error);
    }
    document->numbers_read += stored->count;
    array->numbers = spi_allocate(NULL, stored->count * sizeof *array->numbers);
    if (!array->numbers) {
        return spi_fbx_no_memory(error);
    }
    array->count = stored->count;
    array->was_ascii = stored->form == SPI_FBX_ASCII_ARRAY;
    return decode(stored, array->numbers) || damaged(name, error);
}

void spi_fbx_array_free(spi_fbx_array *array) {
    spi_release(NULL, array->numbers);
    *array = (spi_fbx_array){0};
}
