#include "client/clips/gltf/document.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

enum {
    WORD = 4,
    HEADER_SIZE = 3 * WORD,       /* "glTF", the version and the file's size */
    CHUNK_HEADER_SIZE = 2 * WORD, /* its size and its type */
    MAX_EXTENSIONS = 256,
    MAX_EXTENSION_NAME_SIZE = 128,
};

static bool starts_with(spi_gltf_bytes bytes, const char *start) {
    return bytes.size >= strlen(start) && memcmp(bytes.start, start, strlen(start)) == 0;
}

static spi_gltf_bytes after(spi_gltf_bytes bytes, size_t size) {
    return (spi_gltf_bytes){bytes.start + size, bytes.size - size};
}

static bool refuse_version(spi_error *error) {
    return spi_fail(error, "it is not glTF 2; export it again as that");
}

static bool refuse_cut(size_t size, spi_error *error) {
    return spi_fail(error, "the GLB is cut off after %zu bytes; copy or export it again", size);
}

/* The first chunk is the JSON. Chunks of other types than that and the binary one are skipped. */
static bool unpack_glb(spi_gltf_bytes glb, spi_gltf_bytes *text, spi_gltf_bytes *binary,
                       spi_error *error) {
    if (glb.size < HEADER_SIZE + CHUNK_HEADER_SIZE) {
        return refuse_cut(glb.size, error);
    }
    if (spi_gltf_unsigned(glb.start + WORD, WORD) == 1) {
        return refuse_version(error);
    }
    if (spi_gltf_unsigned(glb.start + HEADER_SIZE - WORD, WORD) > glb.size) {
        return refuse_cut(glb.size, error);
    }
    spi_gltf_bytes rest = after(glb, HEADER_SIZE);
    for (bool first = true; !binary->start && rest.size >= CHUNK_HEADER_SIZE; first = false) {
        spi_gltf_bytes chunk = {rest.start + CHUNK_HEADER_SIZE,
                                spi_gltf_unsigned(rest.start, WORD)};
        bool is_binary = memcmp(rest.start + WORD, "BIN", WORD) == 0;
        if (chunk.size > rest.size - CHUNK_HEADER_SIZE) {
            return !(first || is_binary) || refuse_cut(glb.size, error);
        }
        if (first) {
            *text = chunk;
        } else if (is_binary) {
            *binary = chunk;
        }
        rest = after(rest, CHUNK_HEADER_SIZE + chunk.size);
    }
    return true;
}

/* Never too few: each value but the outermost follows one of these. */
static size_t count_values(spi_gltf_bytes text) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        count += text.start[i] == ',' || text.start[i] == '[' || text.start[i] == '{';
    }
    return count;
}

static bool parse(spi_gltf_document *document, spi_gltf_bytes text, spi_error *error) {
    static const char order_mark[] = "\xEF\xBB\xBF";
    if (starts_with(text, order_mark)) {
        text = after(text, strlen(order_mark));
    }
    if (count_values(text) > SPI_GLTF_MAX_VALUES) {
        return spi_fail(error, "its JSON is over the limit of %d values; split the file",
                        SPI_GLTF_MAX_VALUES);
    }
    /* Some exporters pad the text with zeros, and an index may be written as 1.0. */
    size_t flags = JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL;
    json_error_t problem;
    document->root = json_loadb((const char *)text.start, text.size, flags, &problem);
    return document->root ||
           spi_fail(error, "line %d: the glTF's JSON is broken: %s; export it again", problem.line,
                    problem.text);
}

/* Each is looked for in every channel, so they must be few and short. */
static bool check_required(const json_t *required, spi_error *error) {
    if (json_array_size(required) > MAX_EXTENSIONS) {
        return spi_fail(error, "it requires over %d extensions; export it again", MAX_EXTENSIONS);
    }
    for (size_t i = 0; i < json_array_size(required); i++) {
        if (json_string_length(json_array_get(required, i)) > MAX_EXTENSION_NAME_SIZE) {
            return spi_fail(error, "an extension's name is over %d bytes; export the file again",
                            MAX_EXTENSION_NAME_SIZE);
        }
    }
    return true;
}

bool spi_gltf_document_open(spi_gltf_document *document, spi_gltf_bytes file, spi_error *error) {
    *document = (spi_gltf_document){0};
    spi_gltf_bytes text = file;
    if ((starts_with(file, "glTF") && !unpack_glb(file, &text, &document->chunk, error)) ||
        !parse(document, text, error) ||
        !check_required(spi_gltf_list(document, "extensionsRequired"), error)) {
        return false;
    }
    return spi_gltf_text(json_object_get(document->root, "asset"), "version")[0] == '2' ||
           refuse_version(error);
}

void spi_gltf_document_close(spi_gltf_document *document) {
    json_decref(document->root);
    *document = (spi_gltf_document){0};
}

const json_t *spi_gltf_list(const spi_gltf_document *document, const char *name) {
    return json_object_get(document->root, name);
}

bool spi_gltf_check_extensions(const spi_gltf_document *document, const json_t *object,
                               spi_error *error) {
    const json_t *extensions = json_object_get(object, "extensions");
    const json_t *required = spi_gltf_list(document, "extensionsRequired");
    for (size_t i = 0; extensions && i < json_array_size(required); i++) {
        const char *name = spi_text_or_empty(json_string_value(json_array_get(required, i)));
        if (json_object_get(extensions, name)) {
            return spi_fail(error, "the extension %.64s hides its keys; export it without %s", name,
                            strstr(name, "compression") ? "compression" : "that");
        }
    }
    return true;
}

size_t spi_gltf_whole(const json_t *value) {
    double number = json_is_number(value) ? json_number_value(value) : -1;
    return number >= 0 && number < UINT32_MAX && number == floor(number) ? (size_t)number
                                                                         : SPI_GLTF_INVALID;
}

size_t spi_gltf_size(const json_t *object, const char *key, size_t absent) {
    const json_t *value = json_object_get(object, key);
    return value ? spi_gltf_whole(value) : absent;
}

const json_t *spi_gltf_follow(const json_t *list, const json_t *object, const char *key) {
    return json_array_get(list, spi_gltf_size(object, key, SPI_GLTF_INVALID));
}

const char *spi_gltf_text(const json_t *object, const char *key) {
    return spi_text_or_empty(json_string_value(json_object_get(object, key)));
}

bool spi_gltf_numbers(const json_t *list, double *numbers, size_t count) {
    bool fits = json_array_size(list) == count;
    for (size_t i = 0; fits && i < count; i++) {
        fits = json_is_number(json_array_get(list, i));
        numbers[i] = json_number_value(json_array_get(list, i));
    }
    return fits;
}
