#include "client/sdk/sized.h"

#include <inttypes.h>
#include <string.h>

enum {
    LARGEST_SIZE = 4096
};

bool spi_sized_check(spi_layout layout, const char *field, size_t size, spi_error *error) {
    if (size == 0 || size > LARGEST_SIZE || size % layout.alignment != 0) {
        return spi_fail(error, "the %s of the %s is %zu; set it to sizeof(%s)", field, layout.name,
                        size, layout.name);
    }
    return true;
}

bool spi_sized_convert(spi_layout layout, const void *theirs, void *ours, spi_error *error) {
    if (!theirs) {
        return spi_fail(error, "the %s is NULL; pass one", layout.name);
    }
    if (!spi_sized_check(layout, "size", spi_sized_size(theirs), error)) {
        return false;
    }
    spi_sized_copy(ours, layout.size, theirs, spi_sized_size(theirs));
    return true;
}

bool spi_sized_read_item(spi_layout layout, const void *array, size_t index, void *ours,
                         spi_error *error) {
    size_t stride = spi_sized_size(array);
    if (!spi_sized_check(layout, "size", stride, error)) {
        return false;
    }
    const char *item = (const char *)array + index * stride;
    if (spi_sized_size(item) != stride) {
        return spi_fail(error, "its size is %u, and the first's is %zu; set each to sizeof(%s)",
                        spi_sized_size(item), stride, layout.name);
    }
    spi_sized_copy(ours, layout.size, item, stride);
    return true;
}

bool spi_flags_check(const char *field, uint64_t flags, uint64_t known, spi_error *error) {
    if (flags & ~known) {
        return spi_fail(error,
                        "%s has bits 0x%" PRIx64 ", which this SDK does not know; clear them",
                        field, flags & ~known);
    }
    return true;
}
