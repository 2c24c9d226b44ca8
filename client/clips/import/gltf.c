#include "client/clips/import/gltf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "client/clips/import/gltf_buffers.h"

enum {
    HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    FLOAT_COMPONENTS = 5126,
    KEY_SIZE = 64,
};

static uint32_t word_at(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static bool append_word(spi_buffer *out, size_t word) {
    uint8_t bytes[] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                       (uint8_t)(word >> 24)};
    return spi_buffer_append(out, bytes, sizeof bytes);
}

static const char *text_of(const json_t *object, const char *key) {
    return spi_text_or_empty(json_string_value(json_object_get(object, key)));
}

/* The item of `array` that `object[key]` is the index of, or NULL. */
static json_t *referred(const json_t *array, const json_t *object, const char *key) {
    const json_t *index = json_object_get(object, key);
    return json_is_integer(index) ? json_array_get(array, (size_t)json_integer_value(index)) : NULL;
}

/* Narrows a GLB to its JSON, and copies its binary chunk to `body`. */
static bool unpack_glb(const uint8_t **bytes, size_t *size, spi_buffer *body, spi_error *error) {
    const uint8_t *glb = *bytes;
    size_t start = HEADER_SIZE + CHUNK_HEADER_SIZE;
    if (*size >= start && word_at(glb + 4) == 1) {
        return spi_fail(error, "it is not glTF 2; export it again as that");
    }
    if (*size < start || word_at(glb + 8) > *size || word_at(glb + HEADER_SIZE) > *size - start) {
        return spi_fail(error, "the GLB is cut off after %zu bytes", *size);
    }
    size_t end = start + word_at(glb + HEADER_SIZE);
    size_t rest = *size - end;
    *bytes = glb + start;
    *size = end - start;
    return rest <= CHUNK_HEADER_SIZE ||
           spi_buffer_append(body, glb + end + CHUNK_HEADER_SIZE, rest - CHUNK_HEADER_SIZE) ||
           spi_fail(error, "there is no memory for the file");
}

static bool check_document(const json_t *document, spi_error *error) {
    const json_t *asset = json_object_get(document, "asset");
    if (text_of(asset, "version")[0] != '2') {
        return spi_fail(error, "it is not glTF 2, by its asset.version; export it again as that");
    }
    const json_t *required = json_object_get(document, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = spi_text_or_empty(json_string_value(json_array_get(required, i)));
        if (strstr(name, "meshopt_compression")) {
            return spi_fail(error, "it needs %.64s; export it without compression", name);
        }
    }
    return true;
}

static void keep_only(json_t *object, const char *const *keys) {
    const char *key = NULL;
    json_t *value = NULL;
    void *next = NULL;
    json_object_foreach_safe(object, next, key, value) {
        const char *const *kept = keys;
        while (*kept && strcmp(*kept, key) != 0) {
            kept++;
        }
        if (!*kept) {
            json_object_del(object, key);
        }
    }
}

static void alias_nodes(spi_gltf *gltf, const json_t *nodes) {
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        json_t *node = json_array_get(nodes, i);
        char alias[KEY_SIZE];
        snprintf(alias, sizeof alias, "%zu", i);
        json_object_set(gltf->names, alias, json_object_get(node, "name"));
        keep_only(node,
                  (const char *[]){"children", "matrix", "translation", "rotation", "scale", NULL});
        json_object_set_new(node, "name", json_string(alias));
    }
}

static void note_joints(spi_gltf *gltf, const json_t *skins) {
    for (size_t i = 0; i < json_array_size(skins); i++) {
        const json_t *joints = json_object_get(json_array_get(skins, i), "joints");
        for (size_t j = 0; j < json_array_size(joints); j++) {
            char alias[KEY_SIZE];
            snprintf(alias, sizeof alias, "%lld", json_integer_value(json_array_get(joints, j)));
            json_object_set(gltf->joints, alias, json_true());
        }
    }
}

static void name_channel(char *key, size_t animation, const char *alias, const char *property) {
    snprintf(key, KEY_SIZE, "%zu/%.20s/%.20s", animation, alias, property);
}

/* assimp reads a sampler's values as floats of the right number, without looking. */
static bool check_sampler(const json_t *accessors, const json_t *sampler, const char *property,
                          spi_error *error) {
    const json_t *times = referred(accessors, sampler, "input");
    const json_t *values = referred(accessors, sampler, "output");
    if (!times || !values) {
        return spi_fail(error, "its sampler, or an accessor of that, is not there");
    }
    if (json_integer_value(json_object_get(values, "componentType")) != FLOAT_COMPONENTS) {
        return spi_fail(error, "its keys are quantized; export it without compression");
    }
    json_int_t each = strcmp(text_of(sampler, "interpolation"), "CUBICSPLINE") == 0 ? 3 : 1;
    if (strcmp(text_of(values, "type"), strcmp(property, "rotation") == 0 ? "VEC4" : "VEC3") != 0 ||
        json_integer_value(json_object_get(values, "count")) / each <
            json_integer_value(json_object_get(times, "count"))) {
        return spi_fail(error, "it lacks a %.20s for each of its times", property);
    }
    return true;
}

/* Also drops the channels that move no node, such as a face's morph weights. */
static bool note_channels(spi_gltf *gltf, const json_t *document, size_t index, spi_error *error) {
    json_t *animation = json_array_get(json_object_get(document, "animations"), index);
    json_t *channels = json_object_get(animation, "channels");
    for (size_t i = json_array_size(channels); i-- > 0;) {
        const json_t *channel = json_array_get(channels, i);
        const json_t *target = json_object_get(channel, "target");
        const json_t *node = referred(json_object_get(document, "nodes"), target, "node");
        const json_t *sampler =
            referred(json_object_get(animation, "samplers"), channel, "sampler");
        const char *property = text_of(target, "path");
        if (!json_object_get(target, "node") || strcmp(property, "weights") == 0) {
            json_array_remove(channels, i);
        } else if (node ? !check_sampler(json_object_get(document, "accessors"), sampler, property,
                                         error)
                        : !spi_fail(error, "its node is not there")) {
            spi_error_locate(error, "animations[%zu].channels[%zu]", index, i);
            return false;
        } else if (strcmp(text_of(sampler, "interpolation"), "STEP") == 0) {
            char key[KEY_SIZE];
            name_channel(key, index, text_of(node, "name"), property);
            json_object_set(gltf->steps, key, json_true());
        }
    }
    return true;
}

static bool reduce(spi_gltf *gltf, json_t *document, spi_error *error) {
    alias_nodes(gltf, json_object_get(document, "nodes"));
    note_joints(gltf, json_object_get(document, "skins"));
    keep_only(document, (const char *[]){"asset", "scene", "scenes", "nodes", "animations",
                                         "accessors", "bufferViews", "buffers", NULL});
    for (size_t i = 0; i < json_array_size(json_object_get(document, "animations")); i++) {
        if (!note_channels(gltf, document, i, error)) {
            return false;
        }
    }
    return true;
}

/* Padding is never empty, since assimp would take an empty chunk for none. */
static size_t padded(size_t size) {
    return size + 4 - size % 4;
}

static bool append_chunk(spi_buffer *out, const char *type, const void *bytes, size_t size) {
    return append_word(out, padded(size)) && spi_buffer_append(out, type, 4) &&
           (size == 0 || spi_buffer_append(out, bytes, size)) &&
           spi_buffer_append(out, "    ", padded(size) - size);
}

static bool pack_glb(const json_t *document, const spi_buffer *body, spi_buffer *out,
                     spi_error *error) {
    char *text = json_dumps(document, JSON_COMPACT);
    size_t size = text ? strlen(text) : 0;
    bool packed =
        text && spi_buffer_append(out, "glTF", 4) && append_word(out, 2) &&
        append_word(out, HEADER_SIZE + 2 * CHUNK_HEADER_SIZE + padded(size) + padded(body->size)) &&
        append_chunk(out, "JSON", text, size) && append_chunk(out, "BIN", body->bytes, body->size);
    free(text);
    return packed || spi_fail(error, "there is no memory for the file");
}

static json_t *parse(const uint8_t *bytes, size_t size, spi_error *error) {
    json_error_t problem;
    json_t *document = json_loadb((const char *)bytes, size, JSON_DISABLE_EOF_CHECK, &problem);
    if (!document) {
        spi_fail(error, "line %d: the glTF's JSON is broken: %s", problem.line, problem.text);
    }
    return document;
}

bool spi_gltf_open(spi_gltf *gltf, const char *path, const uint8_t *bytes, size_t size,
                   spi_error *error) {
    *gltf = (spi_gltf){.names = json_object(), .joints = json_object(), .steps = json_object()};
    spi_buffer body = {0};
    bool binary = size >= 4 && memcmp(bytes, "glTF", 4) == 0;
    json_t *document =
        !binary || unpack_glb(&bytes, &size, &body, error) ? parse(bytes, size, error) : NULL;
    bool opened = document && check_document(document, error) && reduce(gltf, document, error) &&
                  spi_gltf_gather_buffers(document, path, &body, error) &&
                  pack_glb(document, &body, &gltf->glb, error);
    json_decref(document);
    spi_buffer_free(&body);
    return opened;
}

void spi_gltf_close(spi_gltf *gltf) {
    spi_buffer_free(&gltf->glb);
    json_decref(gltf->names);
    json_decref(gltf->joints);
    json_decref(gltf->steps);
    *gltf = (spi_gltf){0};
}

const char *spi_gltf_node_name(const spi_gltf *gltf, const char *alias) {
    return text_of(gltf->names, alias);
}

bool spi_gltf_is_joint(const spi_gltf *gltf, const char *alias) {
    return json_object_get(gltf->joints, alias) != NULL;
}

bool spi_gltf_steps(const spi_gltf *gltf, size_t animation, const char *alias,
                    const char *property) {
    char key[KEY_SIZE];
    name_channel(key, animation, alias, property);
    return json_object_get(gltf->steps, key) != NULL;
}
