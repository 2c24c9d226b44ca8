#include "client/clips/import/gltf_buffers.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "client/clips/clip_file.h"

/* Where a buffer's bytes have gone. */
typedef struct place {
    json_int_t buffer;
    json_int_t offset;
    json_int_t size;
} place;

static json_int_t integer(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static void decode_percents(char *text) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2])) {
            *out++ = (char)strtol((char[]){in[1], in[2], '\0'}, NULL, 16);
            in += 2;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
}

static bool refuse_place(spi_error *error) {
    return spi_fail(error, "it is not a file in the glTF's own folder; move it there");
}

static bool read_beside(const char *path, const char *uri, spi_buffer *body, spi_error *error) {
    if (uri[0] == '/' || strstr(uri, "://") || strlen(uri) >= PATH_MAX) {
        return refuse_place(error);
    }
    const char *slash = strrchr(path, '/');
    char wanted[2 * PATH_MAX];
    char folder[PATH_MAX];
    char found[PATH_MAX];
    snprintf(wanted, PATH_MAX, "%.*s./", slash ? (int)(slash - path) + 1 : 0, path);
    bool has_folder = realpath(wanted, folder) != NULL;
    char *name = wanted + strlen(wanted);
    snprintf(name, PATH_MAX, "%s", uri);
    decode_percents(name);
    if (!has_folder || !realpath(wanted, found)) {
        return spi_fail(error, "cannot open it: %s", strerror(errno));
    }
    size_t size = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    struct stat status;
    if (strncmp(found, folder, size) != 0 || found[size] != '/' || stat(found, &status) != 0 ||
        !S_ISREG(status.st_mode)) {
        return refuse_place(error);
    }
    return spi_clip_file_read_bytes(found, body, error);
}

static bool place_buffers(const json_t *buffers, const char *path, spi_buffer *body, json_t *kept,
                          place *places, spi_error *error) {
    json_int_t chunk_size = (json_int_t)body->size;
    for (size_t i = 0; i < json_array_size(buffers); i++) {
        json_t *buffer = json_array_get(buffers, i);
        const char *uri = json_string_value(json_object_get(buffer, "uri"));
        if (!uri) {
            places[i] = (place){.size = i == 0 ? chunk_size : 0};
        } else if (strncmp(uri, "data:", strlen("data:")) == 0) {
            places[i] =
                (place){(json_int_t)json_array_size(kept), 0, integer(buffer, "byteLength")};
            json_array_append(kept, buffer);
        } else {
            size_t offset = body->size;
            if (!read_beside(path, uri, body, error)) {
                spi_error_locate(error, "buffer \"%.200s\"", uri);
                return false;
            }
            places[i] = (place){0, (json_int_t)offset, (json_int_t)(body->size - offset)};
        }
    }
    return true;
}

static bool move_views(const json_t *views, const place *places, size_t count, spi_error *error) {
    for (size_t i = 0; i < json_array_size(views); i++) {
        json_t *view = json_array_get(views, i);
        size_t buffer = (size_t)integer(view, "buffer");
        json_int_t offset = integer(view, "byteOffset");
        if (buffer >= count) {
            return spi_fail(error, "bufferViews[%zu] names a buffer that is not there", i);
        }
        const place *at = &places[buffer];
        if (offset < 0 || offset > at->size || integer(view, "byteLength") > at->size - offset) {
            return spi_fail(error,
                            "bufferViews[%zu] goes past the end of buffer %zu; was it cut off?", i,
                            buffer);
        }
        json_object_set_new(view, "buffer", json_integer(at->buffer));
        json_object_set_new(view, "byteOffset", json_integer(at->offset + offset));
    }
    return true;
}

bool spi_gltf_gather_buffers(json_t *document, const char *path, spi_buffer *body,
                             spi_error *error) {
    const json_t *buffers = json_object_get(document, "buffers");
    size_t count = json_array_size(buffers);
    place *places = spi_allocate_zeroed(NULL, count, sizeof *places);
    json_t *kept = json_pack("[{}]");
    bool gathered = places && kept ? place_buffers(buffers, path, body, kept, places, error) &&
                                         move_views(json_object_get(document, "bufferViews"),
                                                    places, count, error)
                                   : spi_fail(error, "there is no memory for the buffers");
    json_object_set_new(document, "buffers", kept);
    spi_release(NULL, places);
    return gathered;
}
