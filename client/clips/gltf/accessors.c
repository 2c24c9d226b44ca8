#include "client/clips/gltf/accessors.h"

#include <math.h>
#include <string.h>

typedef struct component {
    size_t code; /* OpenGL's */
    size_t size;
    enum {
        SIGNED,
        UNSIGNED,
        FLOAT
    } kind;
    double greatest; /* which stands for 1 when it is normalized */
} component;

static const component COMPONENTS[] = {
    {5120, 1, SIGNED, INT8_MAX},     {5121, 1, UNSIGNED, UINT8_MAX},  {5122, 2, SIGNED, INT16_MAX},
    {5123, 2, UNSIGNED, UINT16_MAX}, {5125, 4, UNSIGNED, UINT32_MAX}, {5126, 4, FLOAT, 1},
};

/* Elements as they lie in a buffer view. */
typedef struct run {
    const component *type;
    bool normalized;
    size_t width;
    size_t count;
    const uint8_t *start;
    size_t stride;
} run;

static const component *component_of(const json_t *object) {
    for (size_t i = 0; i < SPI_COUNT(COMPONENTS); i++) {
        if (COMPONENTS[i].code == spi_gltf_size(object, "componentType", 0)) {
            return &COMPONENTS[i];
        }
    }
    return NULL;
}

/* 0 for a matrix, which no key is. */
static size_t width_of(const json_t *accessor) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    for (size_t i = 0; i < SPI_COUNT(types); i++) {
        if (strcmp(types[i], spi_gltf_text(accessor, "type")) == 0) {
            return i + 1;
        }
    }
    return 0;
}

static run shape_of(const json_t *accessor) {
    return (run){.type = component_of(accessor),
                 .normalized = json_is_true(json_object_get(accessor, "normalized")),
                 .width = width_of(accessor),
                 .count = spi_gltf_size(accessor, "count", 0)};
}

static double meaning_of(const run *elements, double stored) {
    bool scaled = elements->normalized && elements->type->kind != FLOAT;
    return scaled ? fmax(stored / elements->type->greatest, -1) : stored;
}

static double stored_at(const component *type, const uint8_t *bytes) {
    uint32_t bits = spi_gltf_unsigned(bytes, type->size);
    if (type->kind == FLOAT) {
        float number;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    return bits > type->greatest ? bits - 2 * (type->greatest + 1) : bits;
}

static void read_element(const run *elements, size_t index, double *numbers) {
    const uint8_t *bytes = elements->start + index * elements->stride;
    for (size_t i = 0; i < elements->width; i++, bytes += elements->type->size) {
        numbers[i] = meaning_of(elements, stored_at(elements->type, bytes));
    }
}

/* Finds `elements` by the bufferView and the byteOffset of `place`. */
static bool locate(spi_gltf_buffers *buffers, const json_t *place, run *elements,
                   spi_error *error) {
    size_t index = spi_gltf_size(place, "bufferView", SPI_GLTF_INVALID);
    spi_gltf_bytes bytes;
    if (!spi_gltf_view(buffers, index, &bytes, error)) {
        return false;
    }
    const json_t *view = json_array_get(spi_gltf_list(buffers->document, "bufferViews"), index);
    size_t size = elements->width * elements->type->size;
    size_t stride = spi_gltf_size(view, "byteStride", 0);
    size_t offset = spi_gltf_size(place, "byteOffset", 0);
    elements->stride = stride ? stride : size;
    if (elements->stride < size || offset > bytes.size || size > bytes.size - offset ||
        elements->count - 1 > (bytes.size - offset - size) / elements->stride) {
        spi_fail(error, "it does not fit in bufferViews[%zu]; export the file again", index);
        return false;
    }
    elements->start = bytes.start + offset;
    return true;
}

static bool read_dense(spi_gltf_buffers *buffers, const json_t *accessor, double *numbers,
                       spi_error *error) {
    run values = shape_of(accessor);
    if (!locate(buffers, accessor, &values, error)) {
        return false;
    }
    for (size_t i = 0; i < values.count; i++) {
        read_element(&values, i, numbers + i * values.width);
    }
    return true;
}

/* Overwrites the elements that the accessor lists apart. */
static bool read_sparse(spi_gltf_buffers *buffers, const json_t *accessor, double *numbers,
                        spi_error *error) {
    const json_t *sparse = json_object_get(accessor, "sparse");
    const json_t *listed = json_object_get(sparse, "indices");
    run values = shape_of(accessor);
    size_t count = values.count;
    values.count = spi_gltf_size(sparse, "count", 0);
    run indices = {.type = component_of(listed), .width = 1, .count = values.count};
    if (values.count == 0 || values.count > count || !indices.type ||
        indices.type->kind != UNSIGNED) {
        return spi_fail(error, "its sparse count or type is wrong; export the file again");
    }
    if (!locate(buffers, listed, &indices, error) ||
        !locate(buffers, json_object_get(sparse, "values"), &values, error)) {
        return false;
    }
    for (size_t i = 0; i < values.count; i++) {
        double index = 0;
        read_element(&indices, i, &index);
        if (index >= (double)count) {
            return spi_fail(error, "a sparse index is past its end; export the file again");
        }
        read_element(&values, i, numbers + (size_t)index * values.width);
    }
    return true;
}

static bool ascends(const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i]) || (i > 0 && numbers[i] < numbers[i - 1])) {
            return false;
        }
    }
    return true;
}

static bool decode(spi_gltf_arrays *arrays, spi_gltf_buffers *buffers, size_t index,
                   spi_error *error) {
    const json_t *accessor = json_array_get(spi_gltf_list(buffers->document, "accessors"), index);
    run shape = shape_of(accessor);
    if (!spi_gltf_check_extensions(buffers->document, accessor, error)) {
        return false;
    }
    if (!shape.type || shape.width == 0 || shape.count == 0) {
        return spi_fail(error, "its type or count is none that keys have; export the file again");
    }
    if (shape.count > (SPI_GLTF_MAX_NUMBERS - arrays->number_count) / shape.width) {
        return spi_fail(error, "the file's keys are over the limit of %d numbers; split the file",
                        SPI_GLTF_MAX_NUMBERS);
    }
    size_t total = shape.count * shape.width;
    double *numbers = spi_allocate_zeroed(NULL, total, sizeof *numbers);
    if (!numbers) {
        return spi_fail(error, "there is no memory for its keys");
    }
    /* With no view, the elements start as zeros. */
    if ((json_object_get(accessor, "bufferView") &&
         !read_dense(buffers, accessor, numbers, error)) ||
        (json_object_get(accessor, "sparse") && !read_sparse(buffers, accessor, numbers, error))) {
        spi_release(NULL, numbers);
        return false;
    }
    arrays->number_count += total;
    arrays->items[index] =
        (spi_gltf_array){numbers, shape.count, shape.width, ascends(numbers, total)};
    return true;
}

const spi_gltf_array *spi_gltf_decode(spi_gltf_arrays *arrays, spi_gltf_buffers *buffers,
                                      size_t index, spi_error *error) {
    size_t count = json_array_size(spi_gltf_list(buffers->document, "accessors"));
    if (index >= count) {
        spi_fail(error, "its sampler, or an accessor of that, is not there; export the file again");
        return NULL;
    }
    if (!arrays->items) {
        arrays->items = spi_allocate_zeroed(NULL, count, sizeof *arrays->items);
        if (!arrays->items) {
            spi_fail(error, "there is no memory for the accessors");
            return NULL;
        }
        arrays->count = count;
    }
    if (!arrays->items[index].numbers && !decode(arrays, buffers, index, error)) {
        spi_error_locate(error, "accessors[%zu]", index);
        return NULL;
    }
    return &arrays->items[index];
}

void spi_gltf_arrays_free(spi_gltf_arrays *arrays) {
    for (size_t i = 0; i < arrays->count; i++) {
        spi_release(NULL, arrays->items[i].numbers);
    }
    spi_release(NULL, arrays->items);
    *arrays = (spi_gltf_arrays){0};
}

bool spi_gltf_bounds(const json_t *accessor, double corners[2][3]) {
    run shape = shape_of(accessor);
    if (!shape.type || !spi_gltf_numbers(json_object_get(accessor, "min"), corners[0], 3) ||
        !spi_gltf_numbers(json_object_get(accessor, "max"), corners[1], 3)) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) { /* they are given as stored */
        corners[0][axis] = meaning_of(&shape, corners[0][axis]);
        corners[1][axis] = meaning_of(&shape, corners[1][axis]);
    }
    return true;
}
